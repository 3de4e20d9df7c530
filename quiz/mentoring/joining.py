"""Coming into a group, and going."""

from django.db import transaction

from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.mentoring.assigning import extend
from quiz.mentoring.models import Group, Invitation, Membership, Role, Status
from quiz.mentoring.sharing import pass_on


@transaction.atomic
def found(user: User, title: str, name: str) -> Membership:
    """A new group, with this user as its mentor."""
    group = Group.objects.create(name=title)
    return group.members.create(user=user, name=name, role=Role.MENTOR)


@transaction.atomic
def admit(group: Group, user: User, name: str) -> Membership:
    """As a candidate, with the group's open assignments and any work from an earlier stay."""
    member = _seat(group, user, name, Role.CANDIDATE)
    for assignment in group.assignments.open_to_newcomers():
        extend(assignment, [member])
    return member


@transaction.atomic
def accept(invitation: Invitation, name: str) -> Membership:
    member = _seat(invitation.group, invitation.user, name, Role.MENTOR)
    invitation.delete()
    pass_on(Question.objects.written_by([member.user_id]))
    return member


@transaction.atomic
def part(member: Membership, status: Status) -> None:
    """Their work is kept out of sight, and whatever they were trusted with ends."""
    member.status, member.shares_study = status, False
    member.save(update_fields=["status", "shares_study"])
    member.invitations_sent.all().delete()
    member.group.invitations.filter(user=member.user_id).delete()


def _seat(group: Group, user: User, name: str, role: Role) -> Membership:
    group.lock()
    place = {"name": name, "role": role, "status": Status.ACTIVE}
    return group.members.update_or_create(user=user, defaults=place)[0]
