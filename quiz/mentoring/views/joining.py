"""The pages of those who aren't in a group yet."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from quiz.accounts import codes
from quiz.accounts.forms import SignUpForm
from quiz.accounts.guessing import remember_browser
from quiz.accounts.models import User
from quiz.accounts.views import register
from quiz.common.throttles import GUESSES
from quiz.mentoring import joining
from quiz.mentoring.forms import sent
from quiz.mentoring.forms.groups import NameForm
from quiz.mentoring.models import Group, Status
from quiz.mentoring.views import require_form


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    """A whole link pasted in place of its code will do."""
    typed = request.GET.get("code", "").strip().rstrip("/").rpartition("/")[2]
    if code := codes.as_typed(typed)[:40]:
        return redirect("mentoring:join", codes.printed(code))
    return redirect("mentoring:groups")


@require_form
@sensitive_post_parameters()
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    GUESSES.check(request)
    group = Group.objects.joinable().filter(code=codes.as_typed(code)).first()
    if group is None:
        GUESSES.spend_on(request, codes.as_typed(code))
        return render(request, "mentoring/no_group.html", {"code": code[:40]}, status=404)
    before = group.members.filter(user=request.user.pk).first()
    if before and before.status == Status.ACTIVE:
        return redirect(group)
    if before and before.status == Status.REMOVED:
        return render(request, "mentoring/no_group.html", {"removed_from": group}, status=403)

    user = request.user if isinstance(request.user, User) else None
    account = None if user else SignUpForm(sent(request))
    initial = {"name": before.name if before else request.user.get_username()}
    form = NameForm(group, request.user, sent(request), initial=initial)
    if account:
        account.fields["username"].widget.attrs.pop("autofocus", None)
    if form.is_valid() and (user := register(request, account) if account else user):
        joining.admit(group, user, form.cleaned_data["name"])
        messages.success(request, f"You have joined {group}.")
        return remember_browser(redirect(group), user.username) if account else redirect(group)
    context = {"joining": group, "form": form, "account": account}
    return render(request, "mentoring/join.html", context)


@require_form
@login_required
@never_cache
def invitation(request: HttpRequest, group: int) -> HttpResponse:
    invitations = get_object_or_404(Group, pk=group).invitations
    invitation = get_object_or_404(invitations, user=request.user.pk)
    if "decline" in request.POST:
        invitation.delete()
        return redirect("mentoring:groups")
    initial = {"name": request.user.get_username()}
    form = NameForm(invitation.group, request.user, sent(request), initial=initial)
    form.fields["name"].help_text = "As the group will see it."
    if form.is_valid():
        return redirect(joining.accept(invitation, form.cleaned_data["name"]).group)
    return render(request, "mentoring/invitation.html", {"invitation": invitation, "form": form})
