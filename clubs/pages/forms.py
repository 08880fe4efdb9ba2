from typing import Any

from django import forms
from django.db.models import Q
from django.db.models.functions import Lower

from basics import limits
from clubs.accounts import LONGEST_PASSWORD, SHORTEST_PASSWORD, USERNAME_LENGTH
from clubs.members import INVITE_DAYS, LONGEST_INVITE_DAYS
from clubs.models import Club, Membership, Player
from clubs.services import players_of, time_zones

_USERNAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
_PASSWORD_HELP = f"At least {SHORTEST_PASSWORD} characters."
_ROLES = [
    (Membership.Role.PLAYER, "Player: records their own matches"),
    (Membership.Role.ORGANISER, "Organiser: can change anything in the club"),
]


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, help_text=help_text, max_length=LONGEST_PASSWORD, strip=False, widget=widget
    )


class SignInForm(forms.Form):
    username = forms.CharField(max_length=150, widget=forms.TextInput(_USERNAME_INPUT))
    password = _password("Password", "current-password")


class NewPasswordForm(forms.Form):
    password = _password("New password", "new-password", _PASSWORD_HELP)
    again = _password("The same password again", "new-password")

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError("The two passwords differ.")
        return again


class ChangePasswordForm(NewPasswordForm):
    old_password = _password("Present password", "current-password")
    field_order = ["old_password"]


class NewAccountForm(NewPasswordForm):
    username = forms.CharField(
        max_length=USERNAME_LENGTH,
        help_text="What you will sign in with. No spaces.",
        widget=forms.TextInput(_USERNAME_INPUT),
    )
    password = _password("Password", "new-password", _PASSWORD_HELP)
    field_order = ["username"]


class ClubForm(forms.Form):
    name = forms.CharField(label="Club's name", max_length=limits.NAME_LENGTH)
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        help_text="For match times and calendars.",
    )
    date_order = forms.ChoiceField(
        label="How your spreadsheets write dates",
        choices=Club.DateOrder,
        initial=Club.DateOrder.DAY_FIRST,
        widget=forms.RadioSelect,
    )
    public = forms.TypedChoiceField(
        label="Who can see tables and results",
        choices=[
            (True, "Public: anyone who can reach this site"),
            (False, "Private: members only"),
        ],
        coerce=lambda chosen: chosen == "True",
        initial=True,
        widget=forms.RadioSelect,
    )


class FirstRunForm(NewAccountForm, ClubForm):
    def club(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ClubForm.base_fields}


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What is it for?",
        max_length=limits.NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Results script"}),
    )
    access = forms.ChoiceField(
        label="It can", choices=[("", "Do anything"), ("read", "Only read")], required=False
    )


class AddPlayersForm(forms.Form):
    names = forms.CharField(
        help_text="One on each line. You can paste a column from a spreadsheet.",
        strip=False,
        widget=forms.Textarea({"rows": 5}),
    )


class RenameForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH)


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(
        Player.objects.none(), label="The record to keep", empty_label="Choose a player"
    )

    def __init__(self, duplicate: Player, data: Any = None) -> None:
        super().__init__(data)
        alike = players_of(duplicate.club, teams=duplicate.is_team)
        others = alike.exclude(pk=duplicate.pk).filter(anonymised=False)
        self.fields["into"].queryset = others.order_by(Lower("name"))  # type: ignore[attr-defined]
        if duplicate.is_team:
            self.fields["into"].empty_label = "Choose a team"  # type: ignore[attr-defined]


class MemberForm(forms.Form):
    role = forms.ChoiceField(choices=_ROLES, initial=_ROLES[0][0], widget=forms.RadioSelect)
    player = forms.ModelChoiceField(
        Player.objects.none(),
        label="Plays as",
        required=False,
        empty_label="No player",
        help_text="A member can record the matches of the player that they are tied to.",
    )

    def __init__(self, club: Club, data: Any = None, member: Membership | None = None) -> None:
        initial = {"role": member.role, "player": member.player_id} if member else None
        super().__init__(data, initial=initial)
        free = players_of(club).filter(Q(membership=None) | Q(membership=member), anonymised=False)
        self.fields["player"].queryset = free.order_by(Lower("name"))  # type: ignore[attr-defined]


class InviteForm(MemberForm):
    days = forms.IntegerField(
        label="Days until it expires",
        initial=INVITE_DAYS,
        min_value=1,
        max_value=LONGEST_INVITE_DAYS,
    )
    single_use = forms.BooleanField(
        label="For one person only",
        initial=True,
        required=False,
        help_text="Untick it for a link to post in the club's group chat.",
    )
