from django import forms

from games.leagues import League
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES
from lessons.curriculum.path import LESSONS
from lessons.journey.assigned import games_for
from lessons.journey.maps import map_of
from lessons.journey.models import SittingKind
from lessons.journey.plans import Offer


class OfferForm(forms.Form):
    """What the button of an ``Offer`` sends."""

    league = forms.ChoiceField(choices=LEAGUE_NAMES)
    kind = forms.ChoiceField(choices=SittingKind, required=False)
    lesson = forms.ChoiceField(choices={slug: slug for slug in LESSONS}, required=False)
    game = forms.ChoiceField(choices=GAME_NAMES, required=False)

    def offer(self, pupil: Pupil | None, assignment: Assignment | None) -> Offer | None:
        """The offer that was sent, or ``None`` unless the map or the assignment has it open."""
        if not self.is_valid():
            return None
        league, kind, slug, game = (self.cleaned_data[name] for name in self.fields)
        if assignment and assignment.league != league:
            return None
        if game:
            is_open = game in games_for(pupil, assignment)
            return Offer(league, assignment, game=game) if is_open else None
        if kind != SittingKind.LESSON:
            return Offer(league, assignment, kind) if kind else None
        is_assigned = slug and assignment and assignment.lesson == slug
        is_open = is_assigned or map_of(pupil, League(league), assignment).is_open(slug)
        return Offer(league, assignment, kind, LESSONS[slug]) if is_open else None
