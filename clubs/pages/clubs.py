"""Your clubs, their settings and their members."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import members, owners, passwords, services
from clubs.access import account_of, get_organised, is_organiser, organised_club
from clubs.links import shareable
from clubs.models import Club, Invite, Membership
from clubs.pages import forms
from web.forms import posted, refusals_on


@login_required
def my_clubs(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    roles = {member.club_id: member for member in user.memberships.select_related("player")}
    clubs = Club.objects.all() if user.is_superuser else Club.objects.filter(id__in=roles)
    cards = [(club, roles.get(club.id)) for club in clubs]
    context = {
        "cards": cards,
        "is_owner": owners.is_owner(user),
        "why_not_start": owners.why_not_start_club(user),
    }
    return render(request, "clubs/my_clubs.html", context)


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    form, why_not = forms.ClubForm(posted(request)), owners.why_not_start_club(account_of(request))
    if not why_not and form.is_valid():
        with refusals_on(form):
            club = services.create_club(account_of(request), **form.cleaned_data)
            return redirect(f"/organise/clubs/{club.id}/")
    return render(request, "clubs/new_club.html", {"form": form, "why_not": why_not})


@login_required
def club_settings(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    form = forms.ClubForm(posted(request), initial=model_to_dict(club))
    if form.is_valid():
        with refusals_on(form):
            services.change_club(request.user, club, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect("club-settings", pk)
    context = {
        "club": club,
        "tab": "settings",
        "form": form,
        "is_owner": owners.is_owner(request.user),
        "has_play": club.matches.filter(version__gt=0).exists(),
    }
    return render(request, "clubs/settings.html", context)


@never_cache
@login_required
def club_members(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    form, link = forms.InviteForm(club, posted(request)), None
    form.initial = {"player": request.GET.get("player")}
    if form.is_valid():
        with refusals_on(form):
            _, secret = members.create_invite(account_of(request), club, **form.cleaned_data)
            form, link = forms.InviteForm(club), shareable(request, "join", secret)
    context = {
        "club": club,
        "tab": "members",
        "form": form,
        "link": link,
        "members": members.members_of(club),
        "invites": members.open_invites().filter(club=club),
    }
    return render(request, "clubs/members.html", context)


@login_required
@require_POST
def revoke_invite(request: HttpRequest, pk: int) -> HttpResponse:
    invite = get_organised(Invite.objects.all(), request.user, pk)
    members.revoke_invite(request.user, invite)
    messages.success(request, "The invitation is revoked.")
    return redirect("club-members", invite.club_id)


@login_required
def member(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_organised(Membership.objects.all(), request.user, pk)
    form = forms.MemberForm(member.club, posted(request), member=member)
    if form.is_valid():
        with refusals_on(form):
            members.change_member(request.user, member, **form.cleaned_data)
            messages.success(request, f"The changes to {member.user.username} are saved.")
            if is_organiser(request.user, member.club_id):
                return redirect("club-members", member.club_id)
            return redirect("my-clubs")
    return _member_page(request, member, form)


@never_cache
@login_required
@require_POST
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_organised(Membership.objects.all(), request.user, pk)
    _, secret = passwords.reset_link_for_member(account_of(request), member)
    form = forms.MemberForm(member.club, member=member)
    return _member_page(request, member, form, shareable(request, "reset-password", secret))


def _member_page(
    request: HttpRequest,
    member: Membership,
    form: forms.MemberForm,
    link: dict[str, str] | None = None,
) -> HttpResponse:
    context = {
        "club": member.club,
        "member": member,
        "form": form,
        "link": link,
        "hours": passwords.RESET_HOURS,
        "why_not_reset": passwords.why_not_reset(account_of(request), member.user),
    }
    return render(request, "clubs/member.html", context)
