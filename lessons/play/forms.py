from typing import Any

from django import forms

from games.bots import CHARACTERS
from games.game import PLAYERS
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.wording import GAME_NAMES
from lessons.play.models import TableKind
from lessons.play.starting import leagues_open_to


class NewGameForm(forms.Form):
    game = forms.ChoiceField(choices=GAME_NAMES)
    players = forms.TypedChoiceField(choices=[(count, count) for count in PLAYERS], coerce=int)
    character = forms.ChoiceField(choices=[(each, each) for each in CHARACTERS], required=False)
    assignment = forms.IntegerField(required=False)

    def __init__(self, data: Any, pupil: Pupil | None) -> None:
        super().__init__(data)
        self.pupil = pupil
        self.leagues = leagues_open_to(pupil)
        self.kinds = [
            TableKind.SOLO,
            TableKind.ONE_DEVICE,
            TableKind.LIVE if pupil else TableKind.PROJECTOR,
        ]
        self.fields["league"] = forms.ChoiceField(choices={each: each for each in self.leagues})
        self.fields["kind"] = forms.ChoiceField(choices={each: each for each in self.kinds})

    def clean_assignment(self) -> Assignment | None:
        """An assignment that has ended meanwhile is no reason to refuse the game."""
        chosen = self.cleaned_data["assignment"]
        if not (self.pupil and chosen):
            return None
        return Assignment.objects.open_to(self.pupil).filter(pk=chosen).first()

    def clean(self) -> dict[str, Any]:
        """Within an assignment, the teacher's choice wins."""
        if assignment := self.cleaned_data.get("assignment"):
            self.cleaned_data["league"] = assignment.league
            self.cleaned_data["game"] = assignment.game or self.cleaned_data.get("game")
        return self.cleaned_data
