"""Reading scores off a site's pages as its users would, whichever Fizzle serves them."""

import csv
import re
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from unittest.mock import patch

from django.contrib.auth import get_user_model
from django.test import Client
from django.utils.html import strip_tags

GUEST = "5eed" * 8
SETTINGS = {"FIZZLE_SECRET_KEY": "It decides the order of the options, so it is kept the same."}


@cache
def browser_of(who):
    client = Client(SERVER_NAME="localhost")
    if who == "guest":
        client.cookies["guest"] = GUEST
    else:
        client.force_login(get_user_model().objects.get(username=who))
    return client


@contextmanager
def clock_at(moment):
    with patch("django.utils.timezone.now", return_value=moment):
        yield


def shown(who, path):
    """A spreadsheet's rows; or a page's first score, its marks and the answers that are ticked."""
    response = browser_of(who).get(path, follow=True)
    assert response.status_code == 200, (who, path, response.status_code)
    if path.endswith(".csv"):
        rows = csv.DictReader(response.content.decode("utf-8-sig").splitlines())
        return {
            f"{row['Candidate']}: {heading}": cell for row in rows for heading, cell in row.items()
        }
    main = response.text.partition("<main")[2]
    if 'name="answer"' in main:
        return {"ticked": re.findall(r'name="answer" value="(\w+)"[^>]* checked', main)}
    words = " ".join(strip_tags(f"<main{main}").split())
    marks = "".join(re.findall("[✓✕]", words))
    if "/attempts/" in path:
        return {"mark": marks[:1]}
    score = re.search(r"\d+ of \d+", words)
    return {"score": score and score[0], "marks": marks}


def changes(seen):
    """Each (moment, who, path, what was shown then) that reads otherwise now."""
    for moment, who, path, then in seen:
        with clock_at(datetime.fromisoformat(moment)):
            now = shown(who, path)
        for name, value in then.items():
            if now.get(name) != value:
                yield f"{who} at {path} on {moment}: {name} was {value!r}, is {now.get(name)!r}"
