"""How the files beside this one were made. They are what a release stored, so they never change.

git worktree add ../release 85f9ba2
PYTHONPATH=../release python tests/site/released/make.py tests/site/released/85f9ba2
"""

import json
import lzma
import os
import re
import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment
from django.utils import timezone
from reading import SETTINGS, browser_of, clock_at, shown

CANDIDATE, MENTOR = "demo-candidate", "demo-mentor"


def answer(who, path, number, **more):
    """Rightly, two times in three. Gives where the form led."""
    page = browser_of(who).get(path)
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text))
    sitting = page.context["form"].sitting
    chosen = sitting.fields(sitting.key.marking.right) if number % 3 else sitting.offers[0].field
    return send(who, path, answer=chosen, **hidden, **more)


def send(who, path, **fields):
    response = browser_of(who).post(path, fields)
    assert response.status_code == 302, (path, response.status_code)
    return response["Location"]


def study(who):
    listed = browser_of(who).get("/questions/").text
    paths = list(dict.fromkeys(re.findall(r'href="(/questions/[\w-]+/)"', listed)))[:8]
    return [answer(who, path, place) for place, path in enumerate(paths)]


def sit_mock(who, answered, minutes=""):
    mock = send(who, "/mock-exams/", minutes=minutes).removesuffix("1/")
    for number in range(1, answered + 1):
        answer(who, f"{mock}{number}/", number, **({} if number % 7 else {"guessed": "on"}))
    return mock


def use():
    """The demo, and what it lacks. Gives the pages to read at once, and a month later."""
    call_command("demo")
    choosing, exam, varied = (each.get_absolute_url() for each in Assignment.objects.order_by("pk"))
    work = exam.replace("assignments", "work")
    send(CANDIDATE, f"{work}start/")
    for number in range(1, 7):
        answer(CANDIDATE, f"{work}{number}/", number)
    answer(CANDIDATE, f"{varied.replace('assignments', 'work')}1/", 0)
    send(MENTOR, f"{exam}questions/9/", do="drop")

    attempts = [(who, path) for who in (CANDIDATE, "guest") for path in study(who)]
    finished = [
        (who, sit_mock(who, 22, minutes)) for who, minutes in [(CANDIDATE, 40), ("guest", "")]
    ]
    for who, mock in finished:
        send(who, mock)
    timed, untimed = sit_mock(CANDIDATE, 12, 25), sit_mock("demo-bruno", 3)

    sheets = [(MENTOR, f"{each}results.csv") for each in (choosing, exam, varied)]
    papers = [
        (who, each.replace("assignments", "work"))
        for who in (CANDIDATE, "demo-bruno", "demo-dev")
        for each in (choosing, exam)
    ]
    lists = [(who, path) for who in (CANDIDATE, "guest") for path in ("/progress/", "/mock-exams/")]
    running = [(CANDIDATE, f"{each}{number}/") for each in (work, timed) for number in (1, 6, 10)]
    waiting = [("demo-bruno", f"{untimed}{number}/") for number in (1, 3, 4)]
    at_once = [*sheets, *attempts[::2], *finished, *lists, *running, *waiting]
    return at_once, [*sheets, *papers, (CANDIDATE, timed), (CANDIDATE, "/progress/"), *waiting]


with TemporaryDirectory() as home:
    os.environ |= SETTINGS | {"FIZZLE_HOME": home, "DJANGO_SETTINGS_MODULE": "quiz.site.settings"}
    django.setup()
    from quiz.mentoring.models import Assignment
    from quiz.site.setup import set_up

    set_up()
    setup_test_environment()  # for each page's context
    at_once, later = use()
    folder = Path(sys.argv[1])
    folder.mkdir()
    call_command("backup", folder / "backup.jsonl.gz")
    connection.cursor().execute("VACUUM INTO %s", [f"{home}/copy"])
    (folder / "fizzle.sqlite3.xz").write_bytes(lzma.compress(Path(home, "copy").read_bytes()))
    seen, now = [], timezone.now()
    for moment, pages in [(now, at_once), (now + timedelta(days=30), later)]:
        with clock_at(moment):
            seen += [(moment.isoformat(), who, path, shown(who, path)) for who, path in pages]
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in seen)
    (folder / "seen.json").write_text(f"[\n{lines}\n]\n", "utf-8")
