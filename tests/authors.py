"""A mentor at the editor, with a browser that runs no script."""

import re
from html.parser import HTMLParser

from django.test import Client

from quiz.accounts.models import User
from quiz.bank.models import Question
from quiz.mentoring.models import Group, Role

IN_RESPONSE = """\
turn 3 "Anya"
new card #1 "Grizzly Bears" owner "Nico" in battlefield
new card #2 "Murder" owner "Anya" in hand
#2 "Murder" cast from hand
#2 "Murder" target #1 "Grizzly Bears"
#1 "Grizzly Bears" move battlefield -> hand by ?
"""
UNHEARD_OF = """\
turn 3 "Anya"
new card #1 "Slippery Bogle of Lore" owner "Nico" in battlefield
new card #2 "Murder" owner "Anya" in hand
#2 "Murder" cast from hand
#2 "Murder" target #1
"""


class Fields(HTMLParser):
    """What a page's forms would send, untouched."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "input" and attrs.get("type") in ("radio", "checkbox"):
            self.values.setdefault(name, []).extend([attrs.get("value")] * ("checked" in attrs))
        elif tag == "input" and name:
            self.values[name] = attrs.get("value", "")
        elif tag == "textarea":
            self.open, self.values[name] = name, ""
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = attrs["value"]

    def handle_data(self, data):
        if self.open:
            self.values[self.open] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.open = None


class Author:
    def __init__(self, name=None):
        self.client = Client()
        self.user = name and User.objects.create_user(name)
        if self.user:
            self.client.force_login(self.user)

    def mentor(self, group=None, role=Role.MENTOR):
        group = group or Group.objects.create(name="Study group")
        group.members.create(user=self.user, name=self.user.username, role=role)
        return group

    def open(self, path):
        self.page = self.client.get(path, follow=True)
        return self.page

    def post(self, path, **fields):
        self.page = self.client.post(path, fields, follow=True)
        return self.page

    @property
    def path(self):
        return self.page.request["PATH_INFO"]

    @property
    def fields(self):
        return Fields(self.page).values

    def send(self, changes=None, **more):
        return self.post(self.path, **self.fields | (changes or {}) | more)

    def paste(self, source, **asking):
        """Each choice is made in turn, as it decides which others are offered."""
        self.post("/writing/new/")
        self.send(source=source)
        for name, value in asking.items():
            self.send({name: value})
        return self.page

    def word(self, source=IN_RESPONSE, **asking):
        self.paste(source, **asking)
        return self.send(go="on")

    def publish(self, changes=None, **override):
        """From the wording."""
        self.send(changes, go="on")
        assert self.path.endswith("/preview/"), re.findall(r"error.*", self.page.text)
        self.send(override)
        return Question.objects.get(slug=self.path.split("/")[3])

    def write(self, source=IN_RESPONSE, **changes):
        self.word(source)
        return self.publish(changes)

    def edit(self, question):
        return self.post(f"{question.get_absolute_url()}edit/")
