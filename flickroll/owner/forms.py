from django import forms
from django.contrib.auth.models import User

from clubs.accounts import find_account
from clubs.models import ClubPolicy


class FolderForm(forms.Form):
    folder = forms.CharField(
        label="Folder for backups",
        required=False,
        max_length=1000,
        help_text="The whole path of a folder on a memory stick, a cloud drive or another disk.",
        widget=forms.TextInput({"list": "likely-folders", "spellcheck": "false"}),
    )


class ClubPolicyForm(forms.Form):
    who = forms.ChoiceField(
        label="Who may start a club", choices=ClubPolicy.Who, widget=forms.RadioSelect
    )
    most_each = forms.IntegerField(
        label="Most clubs for one account",
        min_value=1,
        max_value=10_000,
        help_text="Owners have no limit.",
    )


class AccountForm(forms.Form):
    account = forms.CharField(
        label="Username",
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_account(self) -> User:
        account = find_account(self.cleaned_data["account"])
        if account is None or not account.is_active:
            raise forms.ValidationError("There is no account with this username.")
        return account
