"""The server's page, and its buttons."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from basics.words import plural
from clubs import owners, passwords
from clubs.access import account_of, organised_club
from clubs.links import shareable
from clubs.models import Club
from flickroll import phones
from flickroll.backups import automatic, folders
from flickroll.models import Installation
from flickroll.owner import club_removal, forms
from flickroll.owner.workers import workers_health
from flickroll.verifying import record_verdict, verify
from web.forms import refusals_as_messages, refusals_on
from web.network import is_local, origin_for_phones, shuts_out_phones

View = Callable[[HttpRequest], HttpResponse]
_EMPTY_CLUBS_SHOWN = 500
_OVERDUE = timedelta(days=2)


def for_owners(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        owners.require_owner(request.user)
        return view(request)

    return never_cache(login_required(checked))


@for_owners
def server(request: HttpRequest) -> HttpResponse:
    return _page(request)


def _page(request: HttpRequest, **given: Any) -> HttpResponse:
    state, origin = Installation.read(), origin_for_phones(request)
    empty = club_removal.clubs_without_play().annotate(player_count=Count("players"))
    context = {
        "state": state,
        "overdue": state.backup_at and timezone.now() - state.backup_at > _OVERDUE,
        "default_folder": folders.default_folder(),
        "likely_folders": folders.likely_folders(),
        "folder_form": forms.FolderForm(initial={"folder": state.backup_folder}),
        "policy_form": forms.ClubPolicyForm(initial=model_to_dict(owners.club_policy())),
        "account_form": forms.AccountForm(),
        "owners": owners.owners(),
        "workers": workers_health(),
        "own_workers": bool(settings.REDIS_URL),
        "empty_clubs": empty.prefetch_related("memberships__user").order_by("-id")[
            :_EMPTY_CLUBS_SHOWN
        ],
        "phones_switch": phones.has_switch(),
        "shut_out": shuts_out_phones(request),
        "phones_address": "" if is_local(origin) else f"{origin}/",
    }
    return render(request, "owner/server.html", context | given)


@for_owners
@require_POST
def back_up_now(request: HttpRequest) -> HttpResponse:
    if not automatic.back_up().backup_problem:
        messages.success(request, "The backup is made, and has been read back.")
    return redirect("server")


@for_owners
@require_POST
def choose_folder(request: HttpRequest) -> HttpResponse:
    form = forms.FolderForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            typed = form.cleaned_data["folder"]
            Installation.store(backup_folder=str(folders.checked_folder(typed)) if typed else "")
            return back_up_now(request)
    return _page(request, folder_form=form)


@for_owners
@require_POST
def verify_now(request: HttpRequest) -> HttpResponse:
    record_verdict(verdict := verify())
    if not verdict.problems:
        messages.success(request, f"Every event is as it was recorded: {verdict.events:,} in all.")
    return redirect("server")


@for_owners
@require_POST
def switch_phones(request: HttpRequest) -> HttpResponse:
    let_in = request.POST.get("phones") == "in"
    with refusals_as_messages(request):
        phones.switch(let_in=let_in, asked_from=request.META.get("REMOTE_ADDR", ""))
        messages.success(request, "Phones are let in." if let_in else "Phones are shut out.")
    return redirect("server")


@for_owners
@require_POST
def set_club_policy(request: HttpRequest) -> HttpResponse:
    form = forms.ClubPolicyForm(request.POST)
    if not form.is_valid():
        return _page(request, policy_form=form)
    owners.set_club_policy(request.user, **form.cleaned_data)
    messages.success(request, "Who may start a club is saved.")
    return redirect("server")


@for_owners
@require_POST
def change_account(request: HttpRequest) -> HttpResponse:
    form, action = forms.AccountForm(request.POST), request.POST.get("action")
    if form.is_valid():
        account = form.cleaned_data["account"]
        with refusals_on(form):
            if action == "make-owner":
                owners.add_owner(account)
                messages.success(request, f"{account.username} is an owner.")
            elif action == "remove-owner":
                owners.remove_owner(request.user, account)
                messages.success(request, f"{account.username} is no longer an owner.")
            elif reason := passwords.why_not_reset(account_of(request), account):
                form.add_error("account", reason)
                return _page(request, account_form=form)
            else:
                _, secret = passwords.create_reset_link(account, made_by=account_of(request))
                link = shareable(request, "reset-password", secret)
                return _page(request, link=link, link_for=account, hours=passwords.RESET_HOURS)
            return redirect("server" if owners.is_owner(request.user) else "my-clubs")
    return _page(request, account_form=form)


@for_owners
@require_POST
def delete_empty_clubs(request: HttpRequest) -> HttpResponse:
    ticked, deleted = set(request.POST.getlist("club")), 0
    for club in Club.objects.all():
        if str(club.id) in ticked:
            with refusals_as_messages(request):
                club_removal.delete_club(request.user, club)
                deleted += 1
    if deleted:
        messages.success(request, f"Deleted {plural(deleted, 'club')}.")
    elif not ticked:
        messages.error(request, "Tick the clubs to delete.")
    return redirect("server")


@login_required
@require_POST
def delete_own_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    with refusals_as_messages(request):
        club_removal.delete_club(request.user, club)
        messages.success(request, f"{club.name} is deleted.")
        return redirect("my-clubs")
    return redirect("club-settings", pk)
