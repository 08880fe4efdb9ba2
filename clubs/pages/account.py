"""The pages for signing in, joining a club and managing an account."""

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import accounts, members, passwords, tokens
from clubs.access import account_of, address_of, get_visible
from clubs.models import Membership
from clubs.pages import forms
from web.forms import posted, refusals_as_messages, refusals_on


def _dead_link(request: HttpRequest, reason: Http404) -> HttpResponse:
    return render(request, "clubs/dead_link.html", {"reason": reason}, status=404)


@never_cache
def first_run(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        accounts.require_first_run(secret)
    except Http404 as reason:
        return _dead_link(request, reason)
    form = forms.FirstRunForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            user, club = accounts.first_run(
                secret, given["username"], given["password"], form.club()
            )
            login(request, user)
            messages.success(
                request,
                f"{club.name} is ready. To let phones in and choose a folder for backups, "
                "open Organise, then Server.",
            )
            return redirect(f"/organise/clubs/{club.id}/")
    return render(request, "clubs/first_run.html", {"form": form, "secret": secret})


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user = passwords.check_password(**form.cleaned_data, address=address_of(request))
            login(request, user)
            wanted = request.GET.get("next", "")
            ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
            return redirect(wanted if ours else "my-clubs")
    context = {"form": form, "empty": accounts.awaits_first_account()}
    return render(request, "clubs/sign_in.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "You have signed out.")
    return redirect("sign-in")


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        invite = members.find_invite(secret)
    except Http404 as reason:
        return _dead_link(request, reason)
    form = forms.NewAccountForm(posted(request))
    if request.user.is_authenticated:
        if request.method == "POST":
            with refusals_as_messages(request):
                return _welcome(request, members.accept_invite(account_of(request), secret))
    elif form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            member = members.accept_as_newcomer(secret, given["username"], given["password"])
            login(request, member.user)
            return _welcome(request, member)
    return render(request, "clubs/join.html", {"form": form, "invite": invite})


def _welcome(request: HttpRequest, member: Membership) -> HttpResponse:
    messages.success(request, f"Welcome to {member.club.name}.")
    return redirect("my-clubs")


@never_cache
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = passwords.find_reset_link(secret)
    except Http404 as reason:
        return _dead_link(request, reason)
    form = forms.NewPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            login(request, passwords.reset_password(secret, form.cleaned_data["password"]))
            messages.success(request, "Your new password is set.")
            return redirect("my-clubs")
    return render(request, "clubs/password.html", {"form": form, "account": link.user})


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = forms.ChangePasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            old, new = form.cleaned_data["old_password"], form.cleaned_data["password"]
            passwords.change_password(user, old, new, address_of(request))
            update_session_auth_hash(request, user)
            messages.success(request, "Your password is changed, and other devices signed out.")
            return redirect("account")
    return render(request, "clubs/password.html", {"form": form, "account": user})


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form, secret = forms.TokenForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            # Shown in this answer, as a redirect would mean storing it.
            name, access = form.cleaned_data["name"], form.cleaned_data["access"]
            _, secret = tokens.create_token(user, name, read_only=access == "read")
            form = forms.TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "tokens": tokens.live_tokens(user),
        "memberships": user.memberships.select_related("club", "player"),
    }
    return render(request, "clubs/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke_token(account_of(request), pk)
    messages.success(request, "The token is revoked.")
    return redirect("account")


@login_required
@require_POST
def remove_member(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_visible(Membership.objects.all(), request.user, pk)
    with refusals_as_messages(request):
        members.remove_member(request.user, member)
        messages.success(request, f"{member.user.username} is no longer in {member.club.name}.")
    if member.user_id == request.user.pk:
        return redirect("account")
    return redirect("club-members", member.club_id)
