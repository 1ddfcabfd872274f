"""What the home page's buttons send. Each takes along the name and avatar as they stand."""

from typing import Any, get_args

from django import forms

from games.bots.levels import Level
from games.engine.errors import Refused
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.visitor import AVATARS
from lobby import profiles
from lobby.bodies import QuickSize
from lobby.refusals import explain
from lobby.requests import VisitorRequest


def _among(values: tuple[Any, ...]) -> list[tuple[Any, Any]]:
    return [(value, value) for value in values]


class ProfileForm(forms.Form):
    name = forms.CharField(required=False)
    avatar = forms.ChoiceField(required=False, choices=_among(AVATARS))

    def __init__(self, request: VisitorRequest, **from_address: str) -> None:
        super().__init__(request.POST.dict() | from_address)
        self._request = request

    def clean(self) -> None:
        name, avatar = self.cleaned_data.get("name", ""), self.cleaned_data.get("avatar")
        try:
            self.chosen = profiles.choose(self._request, name, avatar)
        except Refused as refusal:
            self.add_error("name", explain(refusal)[0])


class TableForm(ProfileForm):
    seats = forms.IntegerField(min_value=MIN_SEATS, max_value=MAX_SEATS)


class QuickMatchForm(ProfileForm):
    seats = forms.TypedChoiceField(coerce=int, choices=_among(get_args(QuickSize)))


class PracticeForm(TableForm):
    level = forms.ChoiceField(choices=_among(get_args(Level)))
