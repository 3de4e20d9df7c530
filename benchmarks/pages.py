"""What a question's pages cost beside a bare Django view, how much they weigh, and whether a
learner's pages slow down as the site fills up.

python benchmarks/pages.py

It starts the real server on loopback, in a throwaway FIZZLE_HOME on SQLite. One signed-in learner
asks for the bare view and each page in turn, over one connection, and the medians are compared.
"""

import gzip
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

import django

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 3  # through the written questions, after the first
OWN_ATTEMPTS = 500
SITE_SIZES = (20_000, 200_000)
ATTEMPTS_A_LEARNER, ATTEMPTS_A_VARIATION = 200, 20
LEARNERS_PAGES = ("/", "/study/", "/study/now/", "/progress/", "/questions/", "/mock-exams/")
SAMPLES = 9


class Reply(NamedTuple):
    ms: float  # as the visitor waited
    cpu: float  # the server's
    size: int  # as it was sent
    text: str
    location: str


class Visitor:
    """http.client, since a slower client would add to the bare view's time and flatter us."""

    def __init__(self, port: int, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        token = uuid4().hex
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={token}",
            "X-CSRFToken": token,
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def ask(self, path: str, form: dict[str, list[str]] | None = None, htmx: bool = False) -> Reply:
        method, body = ("GET", None) if form is None else ("POST", urlencode(form, True))
        headers = self.headers | ({"HX-Request": "true"} if htmx else {})
        started = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        data = response.read()
        ms = 1000 * (time.perf_counter() - started)
        assert response.status in (200, 302), (path, response.status)
        text = gzip.decompress(data) if response.getheader("Content-Encoding") else data
        cpu, location = response.getheader("Processor-Ms", 0), response.getheader("Location", "")
        return Reply(ms, float(cpu), len(data), text.decode(), location)


@contextmanager
def serving() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "django", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline(), "the server didn't start"
            for _ in range(300):
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def medians(rounds: list[list[Reply]]) -> tuple[float, float]:
    """Of the wait and of the processor time, each round's requests added together."""
    waits = (sum(each.ms for each in replies) for replies in rounds)
    return median(waits), median(sum(each.cpu for each in replies) for replies in rounds)


def compare(title: str, visitor: Visitor, paths: Iterable[str]) -> None:
    """Each answer is a random one, so most are wrong, which costs more."""
    from benchmarks.load import any_answer

    rounds, random = defaultdict(list), Random(1)
    for path in paths:
        rounds["bare view"].append([visitor.ask("/bare/")])
        shown = visitor.ask(path)
        if shown.location:
            rounds["generating"].append([shown])
            shown = visitor.ask(path := shown.location)
        rounds["showing"].append([shown])
        ticket = re.findall(r'name="ticket" value="(.*?)"', shown.text)
        fields = {"ticket": ticket, "answer": any_answer(shown.text, random)}
        rounds["bare view with an insert"].append([visitor.ask("/bare/", {})])
        graded = visitor.ask(path, fields, htmx=True)
        result = visitor.ask(graded.location, htmx=True)
        assert 'id="result"' in result.text
        rounds["grading"].append([graded])
        rounds["grading and fetching the result"].append([graded, result])
    print(f"{title:44}{'wait':>15}{'processor':>18}")
    for name, each in rounds.items():
        figures = medians(each)
        if name.startswith("bare"):
            bare = figures
        ratios = (f"{ms:9.1f} ms {ms / base:4.1f}x" for ms, base in zip(figures, bare, strict=True))
        print(f"  {name:39}", *ratios, sep="")


def weigh(visitor: Visitor, paths: list[str]) -> None:
    heaviest = max(map(visitor.ask, paths), key=lambda each: each.size)
    files = set(re.findall(r'"(/static/.*?)"', heaviest.text))
    total = heaviest.size + sum(visitor.ask(path).size for path in files)
    print(f"First visit to the heaviest question: {total / 1000:.0f} KB as sent", end=" ")
    print(f"({heaviest.size / 1000:.0f} KB of HTML, and {len(files)} files)")


def fill(total: int) -> None:
    """With other learners' answers. Their variations are empty rows, since nobody opens them."""
    from django.db import connection, transaction

    from quiz.accounts.models import User
    from quiz.bank.models import Origin, Question, Version
    from quiz.study.models import Attempt
    from quiz.variations.models import Variation

    count = total - Attempt.objects.count()
    written = list(Question.objects.for_study())
    with transaction.atomic():
        users = User.objects.bulk_create(
            User(username=uuid4().hex) for _ in range(count // ATTEMPTS_A_LEARNER)
        )
        generated = Question.objects.bulk_create(
            Question(slug=f"gen_{uuid4().hex}", origin=Origin.GENERATED)
            for _ in range(count // ATTEMPTS_A_VARIATION)
        )
        Variation.objects.bulk_create(
            Variation(question=each, concept=concept.slug, seed=each.pk, deciding=[])
            for each, concept in zip(generated, cycle(written))
        )
        varied = Version.objects.bulk_create(
            Version(question=each, number=1, data={}, level=1) for each in generated
        )
        versions = [each.version_id for each in written] * (len(varied) // 100)
        versions += (each.pk for each in varied)
        # In SQL, since making 200,000 models would take most of the run.
        connection.cursor().executemany(
            "INSERT INTO study_attempt (token, user_id, version_id, key_id, shown, answer, correct,"
            " guessed, answered_at) VALUES (%s, %s, %s, %s, '[]', '[]', 1, 0, datetime())",
            [
                (uuid4().hex, user.pk, version, written[0].key_id)
                for _, user, version in zip(range(count), cycle(users), cycle(versions))
            ],
        )


def scale(visitor: Visitor, pages: list[str]) -> None:
    columns = []
    for total in SITE_SIZES:
        fill(total)
        visitor.connection.close()  # the server may have given up on it meanwhile
        rounds = defaultdict(list)
        for page in ["/bare/", *pages] * SAMPLES:
            rounds[page].append([visitor.ask(page)])
        columns.append({page: medians(each) for page, each in rounds.items()})
    sizes = " and ".join(f"{size:,}" for size in SITE_SIZES)
    print(f"A learner with {OWN_ATTEMPTS} answers, on a site with {sizes}: wait (processor)")
    for page in columns[0]:
        print(f"  {page:36}", *("{:7.1f} ms ({:5.1f})".format(*each[page]) for each in columns))


def measure() -> None:
    from django.test import Client

    from quiz.accounts.models import User
    from quiz.bank.models import Question
    from quiz.site.setup import set_up
    from quiz.study.learners import Learner
    from quiz.study.sittings import Sitting, Ticket
    from quiz.variations.drawing import vary

    set_up()
    client, user = Client(), User.objects.create(username="learner")
    client.force_login(user)
    slugs = list(Question.objects.for_study().values_list("slug", flat=True))
    written = [f"/questions/{slug}/" for slug in slugs]
    with serving() as port:
        visitor = Visitor(port, client.cookies["sessionid"].value)
        compare("Written questions, on a server just started", visitor, written)
        compare("Written questions, from then on", visitor, written * ROUNDS)
        compare("Variations, each a new one", visitor, [f"/variations/{slug}/" for slug in slugs])
        weigh(visitor, written)
        keys = [key for slug in slugs if (key := vary(slug, 1))]
        learner = Learner(user.pk)
        for key, _ in zip(cycle(keys), range(OWN_ATTEMPTS - user.attempts.count())):
            Sitting(key, Ticket.issue(key, learner, 0)).record(learner, ["1"])
        spread_out(user.pk)
        scale(visitor, [*LEARNERS_PAGES, written[0]])


def spread_out(user: int) -> None:
    """Two hours apart, so that review counts every one of them."""
    from datetime import timedelta

    from quiz.study.models import Attempt

    attempts = list(Attempt.objects.filter(user=user).order_by("-pk"))
    for age, attempt in enumerate(attempts):
        attempt.answered_at -= timedelta(hours=2 * age)
    Attempt.objects.bulk_update(attempts, ["answered_at"])


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for name in ("DATABASE_URL", "FIZZLE_PUBLIC_URL"):
            os.environ.pop(name, None)
        os.environ |= {"FIZZLE_HOME": home, "DJANGO_SETTINGS_MODULE": "benchmarks.bare.settings"}
        sys.path[0] = str(ROOT)  # benchmarks/records.py would hide the package of that name
        django.setup()
        measure()


if __name__ == "__main__":
    main()
