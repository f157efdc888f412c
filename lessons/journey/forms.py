from django import forms

from games.leagues import League
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES
from lessons.curriculum.path import LESSONS
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.plan.record import Kind, Step
from lessons.curriculum.plan.steps import Offer


class OfferForm(forms.Form):
    """What the button of an ``Offer`` sends."""

    league = forms.ChoiceField(choices=LEAGUE_NAMES)
    step = forms.ChoiceField(choices={step: step for step in Step}, required=False)
    kind = forms.ChoiceField(choices={kind: kind for kind in Kind}, required=False)
    lesson = forms.ChoiceField(choices={slug: slug for slug in LESSONS}, required=False)
    game = forms.ChoiceField(choices=GAME_NAMES, required=False)

    def offer(self, plan: Plan) -> Offer | None:
        """The offer that was sent, or ``None`` unless the plan has it open now."""
        if not self.is_valid():
            return None
        name, step, kind, slug, game = (self.cleaned_data[name] for name in self.fields)
        league = League(name)
        if step or kind == Kind.REVIEW:
            sent = league, step, kind, slug
            return next(
                (e for e in plan.offers if (e.league, e.step, e.kind, e.slug) == sent), None
            )
        if kind == Kind.LESSON:
            return plan.lesson_offer(league, slug)
        if kind == Kind.PLACEMENT:
            return plan.placement_in(league)
        if kind == Kind.PRACTICE:
            return plan.practice_in(league)
        return next((e for e in plan.games if (e.league, e.game) == (league, game)), None)
