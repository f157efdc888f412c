"""Pupils' maps: for the pupil's own page, and for reports that name the next lesson."""

from collections.abc import Sequence
from typing import NamedTuple

from games.leagues import League
from lessons.answers.mastery import masteries_of
from lessons.answers.totals import progress_on
from lessons.classrooms.models import Assignment, Group, Pupil
from lessons.journey.fitting import asks_for_a_game
from lessons.journey.route import Route, records_of, route_from
from lessons.journey.standings import Standing, passes_on


class Map(NamedTuple):
    route: Route
    # The assignment that lessons chosen on the map count toward.
    assignment: Assignment | None


class Maps:
    """Any of these pupils' maps, in a fixed number of queries."""

    def __init__(self, pupils: Sequence[Pupil]) -> None:
        classes = {pupil.classroom_id for pupil in pupils}
        given = Assignment.objects.filter(classroom__in=classes, ended_at=None).by_precedence()
        self.assignments = [each for each in given if not asks_for_a_game(each)]
        self.answers, self.passes = progress_on(self.assignments), passes_on(self.assignments)
        memberships = Group.pupils.through.objects.filter(pupil__in=pupils)
        self.members = set(memberships.values_list("group", "pupil"))
        self.masteries, self.records = masteries_of(pupils), records_of(pupils)

    def of(self, pupil: Pupil, league: League) -> Map:
        in_league = (each for each in self.assignments if each.league == league)
        assignment = next((each for each in in_league if self._awaits(each, pupil)), None)
        mastery, record = self.masteries[pupil.pk, league], self.records[pupil.pk]
        return Map(route_from(pupil, mastery, record, assignment), assignment)

    def _awaits(self, assignment: Assignment, pupil: Pupil) -> bool:
        key = assignment.pk, pupil.pk
        return (
            assignment.classroom_id == pupil.classroom_id
            and assignment.pupil_id in (None, pupil.pk)
            and (not assignment.group_id or (assignment.group_id, pupil.pk) in self.members)
            and not Standing(assignment, self.answers[key], key in self.passes).is_done
        )
