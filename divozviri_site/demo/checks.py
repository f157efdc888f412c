"""The demo's checks before and after. Both were on paper, so they add nothing to the log."""

import math
from collections.abc import Mapping
from datetime import timedelta
from random import Random

from divozviri_site.demo.cast import Learner
from games.leagues import League
from lessons.checks import setting
from lessons.checks.models import Check
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.curriculum.check_terms import HIGHEST_IN, Terms
from lessons.curriculum.checks import item_of
from lessons.curriculum.items import difficulty

DAYS_AGO_BEFORE, DAYS_AGO_AFTER = 23, 2
# In logits: how much weaker everyone was at the first check.
LEARNT_SINCE = 1.8
TOPICS = {
    League.SUM: "Додаємо й віднімаємо",
    League.NUMBER: "Двоцифрові числа",
    League.PRODUCT: "Множимо й ділимо",
}


def add_checks(
    classroom: Classroom,
    learners: Mapping[Pupil, Learner],
    league: League = League.SUM,
    learnt: float = LEARNT_SINCE,
) -> None:
    pupils, terms = (
        in_register_order(learners),
        Terms(league, 20, highest=min(HIGHEST_IN[league], 10)),
    )
    before = setting.set_check(
        classroom, pupils, terms, f"{TOPICS[league]}: на початку", is_open=False
    )
    after = setting.repeat(before, f"{TOPICS[league]}: за три тижні", is_open=False)
    _mark(before, learners, DAYS_AGO_BEFORE, weaker_by=learnt)
    _mark(after, learners, DAYS_AGO_AFTER, weaker_by=0)


def _mark(check: Check, learners: Mapping[Pupil, Learner], days_ago: int, weaker_by: float) -> None:
    check.day -= timedelta(days_ago)
    check.created_at -= timedelta(days_ago)
    check.save()
    for copy in check.copies.select_related("pupil"):
        learner = learners[copy.pupil]
        copy.is_absent = learner.days_away > days_ago
        if not copy.is_absent:
            rng, ability = Random(f"{learner.name} {days_ago}"), learner.ability - weaker_by
            copy.paper_misses = [
                number
                for number, task in enumerate(copy.tasks, 1)
                if rng.random() > 1 / (1 + math.exp(difficulty(item_of(task)) - ability))
            ]
        copy.save()
