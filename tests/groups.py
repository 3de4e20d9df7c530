"""A mentor's group, and people who use it through its pages."""

import html
import re

from django.test import Client

from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.mentoring import assigning, joining
from quiz.mentoring.models import Assignment

_OFFER = re.compile(r'name="answer" value="(\d+)"[^>]*> <span>(.*?)</span></label>')

# Answers to the two questions of tests.questions: "one" is a verdict, and "two" a pick.
RIGHT = {1: ["It doesn’t resolve: the Bears left."], 2: ["#1", "#3"]}
WRONG = {1: ["It resolves."], 2: ["#1"]}


class Person(Client):
    def __init__(self, username):
        super().__init__()
        self.user = User.objects.create_user(username)
        self.force_login(self.user)

    def founds(self, title="Autumn class"):
        self.member = joining.found(self.user, title, self.user.username.title())
        return self.member.group

    def joins(self, group, name=None):
        self.member = joining.admit(group, self.user, name or self.user.username.title())
        return self

    def fields(self, path, choices):
        offers = {html.unescape(text): field for field, text in _OFFER.findall(self.get(path).text)}
        return [offers.get(each, each) for each in choices]

    def start(self, assignment):
        return self.post(work(assignment, "start"))

    def answer(self, assignment, number, choices, query="", **more):
        path = work(assignment, number) + query
        how = {"go": "stay"} if assignment.is_exam else {}
        return self.post(path, {"answer": self.fields(path, choices)} | how | more)

    def hand_in(self, assignment):
        return self.post(work(assignment, "submit"), follow=True)


def work(assignment, *parts):
    return "/".join(map(str, ["/groups", assignment.group_id, "work", assignment.pk, *parts, ""]))


def new_set(group, *slugs, title="Week one", varied=False):
    questions = group.sets.create(title=title)
    questions.append([Question.objects.get(slug=slug) for slug in slugs], varied=varied)
    return questions


def assign(questions, members=(), **options):
    options = {"title": questions.title, "for_everyone": not members} | options
    options.setdefault("release", "submission")
    return assigning.assign(Assignment(group=questions.group, **options), questions, members)
