from quiz.mentoring.models import Invitation, Membership
from tests.access.stating import (
    CANDIDATE,
    CANDIDATES,
    EVERYONE,
    MEMBERS,
    MENTOR,
    OUTSIDER,
    SIGNED_IN,
    Rule,
)


def group(w):
    return [w.group.pk]


def member(w):
    return [w.group.pk, w.member.pk]


def a_set(w):
    return [w.group.pk, w.set.pk]


def assignment(w):
    return [w.group.pk, w.assignment.pk]


def question(w):
    return [*assignment(w), 1]


def invited(w):
    sender = w.group.members.mentors().get()
    return Invitation.objects.create(group=w.group, user=w.outsider, sender=sender)


def changed(**fields):
    def args(w):
        Membership.objects.filter(pk=w.member.pk).update(**fields)
        return member(w)

    return args


def page(args, who=frozenset({MENTOR})):
    return Rule(get=who, args=args)


def form(args, who=frozenset({MENTOR}), **data):
    return Rule(get=who, post=who, args=args, data=lambda w: data)


def action(args, who=frozenset({MENTOR}), **data):
    return Rule(post=who, args=args, data=lambda w: data)


RULES = {
    "mentoring:groups": Rule(get=EVERYONE),
    "mentoring:new": form(lambda w: [], SIGNED_IN, title="Spring", name="Me"),
    "mentoring:enter-code": Rule(get=EVERYONE),
    "mentoring:join": form(lambda w: [w.group.code], EVERYONE, name="Newcomer"),
    "mentoring:invitation": form(lambda w: [invited(w).group_id], {OUTSIDER}, name="Olga"),
    "mentoring:group": page(group, MEMBERS),
    "mentoring:leave": form(group, MEMBERS),
    "mentoring:group-delete": form(group),
    "mentoring:sharing": action(group, CANDIDATES, share="yes"),
    "mentoring:rename": form(group, title="Winter"),
    "mentoring:course": form(group),
    "mentoring:mistakes": page(group),
    "mentoring:disputes": page(group),
    "mentoring:members": form(group, username="olga"),
    "mentoring:code": form(group),
    "mentoring:withdraw": action(lambda w: [w.group.pk, invited(w).pk]),
    "mentoring:member": page(member),
    "mentoring:remove": form(member),
    "mentoring:readmit": action(changed(status="removed")),
    "mentoring:study": page(changed(shares_study=True)),
    "mentoring:sets": form(group, title="Week two"),
    "mentoring:set": page(a_set),
    "mentoring:set-add": action(a_set, do="all"),
    "mentoring:set-arrange": action(a_set),
    "mentoring:set-rename": form(a_set, title="Week two"),
    "mentoring:set-copy": form(a_set),
    "mentoring:set-delete": form(a_set),
    "mentoring:preview": form(lambda w: [*a_set(w), 1]),
    "mentoring:consider": form(lambda w: [*a_set(w), w.question.slug]),
    "mentoring:print": page(a_set),
    "mentoring:key": page(a_set),
    "mentoring:assign": form(a_set, title="Again", mode="practice", for_everyone="on"),
    "mentoring:results": page(assignment),
    "mentoring:csv": page(assignment),
    "mentoring:settings": form(assignment, title="Renamed"),
    "mentoring:archive": action(assignment),
    "mentoring:delete": form(assignment),
    "mentoring:misses": action(assignment),
    "mentoring:item": form(question, do="drop"),
    "mentoring:extension": form(lambda w: [w.group.pk, w.task.paper_id]),
    "mentoring:cell": form(lambda w: [w.group.pk, w.task.pk], reply="Look again."),
    "mentoring:paper": page(assignment, {CANDIDATE}),
    "mentoring:start": action(assignment, {CANDIDATE}),
    "mentoring:resume": page(assignment, {CANDIDATE}),
    "mentoring:clock": page(assignment, {CANDIDATE}),
    "mentoring:submit": form(assignment, {CANDIDATE}),
    "mentoring:question": form(question, {CANDIDATE}, answer="1"),
    "mentoring:dispute": action(question, {CANDIDATE}, note="Surely not."),
}
