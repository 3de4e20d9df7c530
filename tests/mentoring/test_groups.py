from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from quiz.accounts.models import User
from quiz.mentoring.models import Answer, Group, Membership
from quiz.study.models import Attempt
from tests.groups import RIGHT, Person, assign, work
from tests.sites import PASSWORD

ACCOUNT = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}


def at(group, *parts):
    return "/".join(map(str, ["/groups", group.pk, *parts, ""]))


def join(client, code, **fields):
    return client.post(f"/groups/join/{code}/", {"name": "Zoë"} | fields, follow=True)


def study_alone(client):
    ticket = client.get("/questions/two/").context["form"].sitting.ticket.signed
    client.post("/questions/two/", {"ticket": ticket, "answer": RIGHT[2]})


def co_mentor(mentor, group, name):
    person = Person(name)
    mentor.post(at(group, "members"), {"username": name.upper()})
    person.post(at(group, "invitation"), {"name": name})
    person.member = person.user.memberships.get()
    return person


def test_a_guest_joins_in_one_form_and_keeps_their_progress(group, practice):
    guest = Client()
    study_alone(guest)
    page = join(guest, group.code, **ACCOUNT)
    assertContains(page, "Write down your recovery code")
    assertContains(page, "Week one")
    assert Attempt.objects.get().user == get_user(guest) == group.members.get(name="Zoë").user


def test_a_name_in_use_makes_no_account(group, ann):
    assertContains(join(Client(), group.code, name=" aNN ", **ACCOUNT), "has that name")
    assert not User.objects.filter(username="zoe").exists()


@pytest.mark.parametrize("typed", [" {} ", "https://judges.example/groups/join/{}/"])
def test_a_code_as_people_type_it(client, group, typed):
    code = typed.format(group.printed_code.lower().replace("-", " – "))
    assertContains(client.get("/groups/join/", {"code": code}, follow=True), "Join Autumn class")


@pytest.mark.parametrize("how", [{}, {"off": ""}])
def test_a_code_is_revocable(mentor, group, ann, how):
    mentor.post(at(group, "members", "code"), how)
    assertContains(join(Person("zoe"), group.code), "No group has that code", status_code=404)
    assert ann.get(at(group)).status_code == 200


def test_guessing_codes_is_slowed(group):
    guesser = Person("zoe")
    statuses = [guesser.get(f"/groups/join/AAAAAA{n}/").status_code for n in range(21)]
    assert (statuses[0], 429 in statuses) == (404, True)


def test_a_mentor_who_opens_their_own_link_stays_a_mentor(mentor, group):
    join(mentor, group.code)
    assert Membership.objects.get().is_mentor


def test_a_latecomer_gets_only_the_groups_open_assignments(group, week, ann, tomorrow, wait):
    assign(week, title="Undated")
    assign(week, title="Past", due_at=tomorrow)
    assign(week, [ann.member], title="Ann’s")
    assign(week, title="Archived", archived=True)
    wait(days=2)
    late = Person("zoe").joins(group)
    assert [paper.assignment.title for paper in late.member.papers.all()] == ["Undated"]


def test_one_who_is_removed_stays_out_until_allowed_back(mentor, group, ann, practice):
    ann.answer(practice, 1, RIGHT[1])
    mentor.post(at(group, "members", ann.member.pk, "remove"), follow=True)
    assert ann.get(work(practice)).status_code == 404
    assertNotContains(mentor.get(practice.get_absolute_url()), ">Ann<")
    assertContains(join(ann, group.code), "You were removed", status_code=403)
    mentor.post(at(group, "members", ann.member.pk, "readmit"))
    join(ann, group.code)
    assertContains(ann.get(work(practice)), "1 of 1 right")


def test_an_invitation_gives_nothing_until_it_is_accepted(mentor, group):
    max_ = Person("max")
    mentor.post(at(group, "members"), {"username": "max"})
    assertContains(max_.get("/groups/"), "invites you")
    assert max_.get(at(group, "sets")).status_code == 404
    max_.post(at(group, "invitation"), {"name": "Max"})
    assert max_.get(at(group, "sets")).status_code == 200


def test_a_declined_invitation_is_gone(mentor, group, ann):
    mentor.post(at(group, "members"), {"username": "ann"})
    ann.post(at(group, "invitation"), {"decline": ""})
    assert ann.post(at(group, "invitation"), {"name": "Ann"}).status_code == 404


def test_a_later_mentor_cannot_remove_an_earlier_one(mentor, group):
    max_ = co_mentor(mentor, group, "max")
    assert max_.post(at(group, "members", mentor.member.pk, "remove")).status_code == 403


def test_a_removed_mentors_invitations_lapse(mentor, group):
    max_, friend = co_mentor(mentor, group, "max"), Person("zoe")
    max_.post(at(group, "members"), {"username": "zoe"})
    mentor.post(at(group, "members", max_.member.pk, "remove"))
    assert friend.get(at(group, "invitation")).status_code == 404


def test_a_mentor_who_left_comes_back_by_the_code_only_as_a_candidate(mentor, group):
    max_ = co_mentor(mentor, group, "max")
    max_.post(at(group, "leave"))
    join(max_, group.code)
    assert not max_.user.memberships.get().is_mentor


def test_deleting_the_mentor_keeps_everyones_work_and_closes_the_door(mentor, group, ann, practice):
    ann.answer(practice, 1, RIGHT[1])
    mentor.user.delete()
    assertContains(ann.get(work(practice)), "1 of 1 right")
    assertContains(ann.get(at(group)), "no mentor now")
    assert join(Person("zoe"), group.code).status_code == 404


def test_deleting_a_candidate_deletes_their_work(group, ann, practice):
    ann.answer(practice, 1, RIGHT[1])
    ann.user.delete()
    assert (Answer.objects.count(), Group.objects.count()) == (0, 1)


def test_private_study_shows_only_while_it_is_shared(mentor, group, ann, practice):
    study_alone(ann)
    study = at(group, "members", ann.member.pk, "study")
    assert mentor.get(study).status_code == 404
    assertContains(mentor.get(practice.get_absolute_url()), "Nothing has been answered")
    ann.post(at(group, "sharing"), {"share": "yes"})
    assertContains(mentor.get(study), "1 of 1 answer right")
    ann.post(at(group, "sharing"), {"share": "no"})
    assert mentor.get(study).status_code == 404


def test_another_groups_things_cannot_be_reached_through_ones_own(group, ann, week, practice):
    olga = Person("olga")
    own, paper = olga.founds("Hers"), ann.member.papers.get()
    ann.post(at(group, "sharing"), {"share": "yes"})
    ann.joins(own)
    theirs = [
        ("sets", week.pk),
        ("sets", week.pk, "key"),
        ("assignments", practice.pk),
        ("assignments", practice.pk, "questions", 1),
        ("members", paper.member_id),
        ("members", paper.member_id, "study"),
        ("members", paper.member_id, "remove"),
        ("members", ann.member.pk, "study"),
        ("papers", paper.pk),
        ("answers", paper.tasks.first().pk),
    ]
    assert {olga.get(at(own, *parts)).status_code for parts in theirs} == {404}
    assertNotContains(olga.get(at(own, "members", ann.member.pk)), "Week one")
    assert ann.get(at(own, "work", practice.pk)).status_code == 404


def test_a_latecomer_gets_a_past_assignment_only_once_it_is_reopened(mentor, group, practice, wait):
    def change(due):
        form = {"title": "Renamed", "for_everyone": "on", "due_at": f"{due:%Y-%m-%dT%H:%M}"}
        mentor.post(f"{practice.get_absolute_url()}settings/", form)

    wait(days=2)
    late = Person("zoe").joins(group)
    change(practice.due_at)
    assert late.get(work(practice)).status_code == 404
    change(practice.due_at + timedelta(days=7))
    assert late.get(work(practice)).status_code == 200


def test_an_absurd_number_in_an_address_is_not_found(mentor, group, ann, week, practice):
    huge = 10**30
    pages = [("assignments", huge), ("assignments", practice.pk, "questions", huge)]
    pages += [("sets", week.pk, "preview", huge), ("papers", huge), ("answers", huge)]
    pages += [("work", huge), ("work", practice.pk, huge)]
    paths = [f"/groups/{huge}/", f"/groups/{huge}/invitation/", *(at(group, *p) for p in pages)]
    assert {who.get(path).status_code for who in (mentor, ann) for path in paths} == {404}


@pytest.mark.parametrize("query", ["", "?off"])
def test_giving_up_the_code_is_confirmed_first(mentor, group, query):
    members = f"{group.get_absolute_url()}members/"
    assertContains(mentor.get(members), f'href="{members}code/{query}"')
    page = mentor.get(f"{members}code/{query}")
    assertContains(page, "stop working for good")
    assert ('name="off"' in page.text) == bool(query)
    assert Group.objects.get().code == group.code


def test_its_first_mentor_deletes_a_group_once_nobody_is_sitting(mentor, group, ann, exam):
    later, path = Person("max").joins(group), f"{group.get_absolute_url()}delete/"
    group.members.filter(user=later.user).update(role="mentor")
    assert later.post(path).status_code == 403
    ann.start(exam), ann.answer(exam, 1, RIGHT[1])
    assertContains(mentor.post(path), "1 candidate is sitting an exam")
    ann.hand_in(exam)
    assertContains(mentor.get(path), "1 set, 1 assignment and 1 answer go for good")
    assertContains(mentor.post(path, follow=True), "Autumn class is deleted")
    assert not Group.objects.exists()
    assertNotContains(ann.get("/groups/"), "Autumn class")
