from typing import Any

from django import forms

from games.bots import CHARACTERS
from games.game import PLAYERS
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.labels import GAME_NAMES, LEAGUE_NAMES
from lessons.play.finding import leagues_open_to
from lessons.play.models import Kind


class NewGameForm(forms.Form):
    game = forms.ChoiceField(choices=GAME_NAMES)
    players = forms.TypedChoiceField(choices=[(count, count) for count in PLAYERS], coerce=int)
    character = forms.ChoiceField(choices=[(each, each) for each in CHARACTERS], required=False)
    assignment = forms.ModelChoiceField(Assignment.objects.none(), required=False)

    def __init__(self, data: Any, pupil: Pupil | None) -> None:
        super().__init__(data)
        self.leagues = leagues_open_to(pupil)
        kinds = [Kind.SOLO, Kind.ONE_DEVICE, Kind.LIVE if pupil else Kind.PROJECTOR]
        self.fields["league"] = forms.ChoiceField(
            choices=[(league.value, LEAGUE_NAMES[league]) for league in self.leagues]
        )
        self.fields["kind"] = forms.ChoiceField(choices=[(kind.value, kind) for kind in kinds])
        if pupil:
            self.fields["assignment"] = forms.ModelChoiceField(
                Assignment.objects.open_to(pupil), required=False
            )

    def clean(self) -> dict[str, Any]:
        """Within an assignment, the teacher's choice wins."""
        if assignment := self.cleaned_data.get("assignment"):
            self.cleaned_data["league"] = assignment.league
            self.cleaned_data["game"] = assignment.game or self.cleaned_data.get("game")
        return self.cleaned_data
