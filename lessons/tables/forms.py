from collections.abc import Sequence
from typing import Any

from django import forms

from games.bots import CHARACTERS
from games.game import PLAYERS
from lessons.classrooms.models import Pupil
from lessons.common.wording import GAME_NAMES
from lessons.play.models import TableKind
from lessons.play.rivals import RIVALS
from lessons.tables.seating import leagues_open_to, plan_if_any


class NewGameForm(forms.Form):
    game = forms.ChoiceField(choices=GAME_NAMES)
    players = forms.TypedChoiceField(choices=[(count, count) for count in PLAYERS], coerce=int)
    character = forms.ChoiceField(choices=[(each, each) for each in CHARACTERS], required=False)
    rival = forms.ChoiceField(choices={slug: slug for slug in RIVALS}, required=False)
    assignment = forms.IntegerField(required=False)

    def __init__(self, data: Any, pupil: Pupil | None, shared: Sequence[TableKind]) -> None:
        """``shared`` are the kinds of table, beside one with bots, that this player may open."""
        super().__init__(data)
        self.pupil, self.plan = pupil, plan_if_any(pupil)
        self.leagues = leagues_open_to(self.plan)
        self.kinds = [TableKind.SOLO, *shared]
        self.fields["league"] = forms.ChoiceField(choices={each: each for each in self.leagues})
        self.fields["kind"] = forms.ChoiceField(choices={each: each for each in self.kinds})

    def clean(self) -> dict[str, Any]:
        """Within an assignment, the teacher's choice wins. One that has ended since is ignored."""
        errands = self.plan.errands if self.plan else []
        for errand in (e for e in errands if e.number == self.cleaned_data.get("assignment")):
            self.cleaned_data["game"] = errand.work.game or self.cleaned_data.get("game")
        return self.cleaned_data
