"""200 signed-in candidates sit one exam together, on the real server, on loopback.

python benchmarks/load.py [CARDS_FILE RULES_FILE...]
.ci/with-postgresql .venv/bin/python benchmarks/load.py ...

The questions come from every track. Each candidate does what the exam's page does: saves an
answer, then loads the next question. Their
mentor keeps reloading the results, and a few latecomers log in with their passwords meanwhile.
The files are imported first, so that the memory is that of a site with every card. The site is
a throwaway one, with a database of its own beside DATABASE_URL's if that is set. Needs Linux.
"""

import argparse
import gzip
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from uuid import uuid4

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.sites import PASSWORD, ROOT, Site, new_database

QUESTIONS, LATECOMERS = 10, 5
OTHER_PAGES = ("/changes/", "/rules/?q=target", "/selfcheck/", "/variations/{concept}/{seed}/")

SET_UP = """
import json
from django.contrib.auth.hashers import make_password
from django.test import Client
from quiz.mentoring import joining
from tests.groups import assign, new_set, work

password = make_password({password!r})
users = [User.objects.create(username=str(n), password=password) for n in range({candidates} + 1)]
group = joining.found(users[-1], "Region", "Mentor").group
sessions = []
for user in users:
    if user != users[-1]:
        joining.admit(group, user, user.username)
    (client := Client()).force_login(user)
    sessions.append(client.cookies["sessionid"].value)
slugs = list(Question.objects.for_study().values_list("slug", flat=True))
spread = slugs[:: len(slugs) // {questions}][:{questions}]
exam = assign(new_set(group, *spread, varied={varied}), mode="exam", minutes=30)
print(json.dumps([work(exam), exam.get_absolute_url(), sessions, slugs]))
"""
STORED = """
import json
from quiz.mentoring.answering import sitting_of
answers = Answer.objects.select_related("task__paper__member", "task__item", "task__key__version")
print(json.dumps([
    [int(a.task.paper.member.name), a.task.item.number, *sitting_of(a.task).fields(a.chosen)]
    for a in answers
]))
"""


class Visitor:
    def __init__(self, port: int, session: str, deadline: float) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=40)
        self.cookies = {"sessionid": session, "csrftoken": uuid4().hex}
        self.deadline = deadline
        self.times: list[float] = []
        self.work: list[tuple[str, float]] = []  # each kind of request, with its processor time

    def ask(self, path: str, form: Mapping[str, object] | None = None, expect: int = 200) -> str:
        assert time.monotonic() < self.deadline, "out of time"
        headers = {
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        started = time.perf_counter()
        method = "GET" if form is None else "POST"
        self.connection.request(method, path, urlencode(form, True) if form else None, headers)
        response = self.connection.getresponse()
        data = response.read()
        self.times.append(1000 * (time.perf_counter() - started))
        assert response.status == expect, f"{method} {path}: {response.status}"
        kind = f"{method} {re.sub('[0-9]+', 'N', path)}"
        self.work.append((kind, float(response.headers["Processor-Ms"])))
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        return (gzip.decompress(data) if response.getheader("Content-Encoding") else data).decode()


def any_answer(page: str, random: Random) -> list[str]:
    """Spelled as it will be stored."""
    if shares := page.count('class="place is-share"'):
        return [str(random.randint(1, 3)) for _ in range(shares)]
    if order := re.findall(r'<option value="(#\d+)"', page):
        return random.sample(sorted(set(order)), len(set(order)))
    if 'class="typed"' in page:
        shape = "{0}/{0}" if "power/toughness" in page else "{0}"
        return [("{{{0}}}" if "Type the cost" in page else shape).format(random.randint(1, 9))]
    return [random.choice(re.findall(r'name="answer" value="([#\w]+)"', page))]


def sit(visitor: Visitor, name: int, exam: str, pace: float) -> list[list[object]]:
    """The answers that the server acknowledged."""
    random, given = Random(name), []
    time.sleep(random.uniform(0, 1.5 * pace))
    if name < LATECOMERS:
        time.sleep(2 * name)
        del visitor.cookies["sessionid"]
        visitor.ask("/accounts/login/", {"username": str(name), "password": PASSWORD}, 302)
    visitor.ask(exam)
    visitor.ask(f"{exam}start/", {}, 302)
    for number in range(1, QUESTIONS + 1):
        path = f"{exam}{number}/"
        choice = any_answer(visitor.ask(path), random)
        time.sleep(random.uniform(0.5, 1.5) * pace - 0.5)
        visitor.ask(path, {"answer": choice, "go": "stay"}, 204)
        given.append([name, number, *choice])
        time.sleep(0.5)
    visitor.ask(f"{exam}submit/", {}, 302)
    return given


def processes(server: int) -> list[Path]:
    tasks = Path(f"/proc/{server}/task").iterdir()
    children = [pid for task in tasks for pid in (task / "children").read_text().split()]
    return [Path(f"/proc/{pid}") for pid in (server, *children)]


def peak_megabytes(process: Path) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) * 1024 / 1e6


def processor_seconds(process: Path) -> float:
    return sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13])) / 100


def measure(site: Site, candidates: int, varied: bool, pace: float) -> bool:
    longest = 30 * pace  # seconds, after which everyone gives up
    code = SET_UP.format(
        password=PASSWORD, candidates=candidates, questions=QUESTIONS, varied=varied
    )
    exam, results, sessions, slugs = json.loads(site.python(code))
    timed = Site(site.home, (sys.executable, "-m", "django"), **site.env)
    timed.env |= {"DJANGO_SETTINGS_MODULE": "benchmarks.bare.settings", "PYTHONPATH": str(ROOT)}
    with timed.serving() as server, ThreadPoolExecutor(candidates) as pool:
        running = processes(server.process.pid)
        started, idle = time.monotonic(), sum(map(processor_seconds, running))
        *visitors, mentor = (Visitor(server.port, each, started + longest) for each in sessions)
        sittings = [pool.submit(sit, each, name, exam, pace) for name, each in enumerate(visitors)]
        mentor.deadline += longest  # so that the candidates' errors are the ones reported
        while not all(sitting.done() for sitting in sittings):
            mentor.ask(results)
            for form in (None, {}) * 2:
                mentor.ask("/bare/", form)
            time.sleep(3)
        seconds = time.monotonic() - started
        busy = sum(map(processor_seconds, running)) - idle
        for seed, concept in enumerate(slugs):  # a connection each, to reach every worker
            for page in OTHER_PAGES if seed < 8 else OTHER_PAGES[-1:]:
                other = Visitor(server.port, sessions[seed % candidates], started + 2 * longest)
                other.ask(page.format(concept=concept, seed=seed))
        peak = max(map(peak_megabytes, running))
    errors = [repr(error) for sitting in sittings if (error := sitting.exception())]
    given = [answer for each in sittings if not each.exception() for answer in each.result()]
    exact = sorted(json.loads(site.python(STORED))) == sorted(given)
    times = [ms for visitor in visitors for ms in visitor.times]
    cuts = quantiles(times, n=100)
    print(f"{candidates} candidates, {len(times):,} requests in {seconds:.0f} s")
    print(f"Errors: {len(errors)}", *errors[:3])
    print(f"Answers: {len(given):,}, {'each' if exact else 'NOT each'} stored once, as given")
    print(f"Median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f} ms, 99% {cuts[98]:.0f} ms")
    print(f"The mentor's results page: at worst {max(mentor.times):.0f} ms")
    print(f"Processor time of the server: {1000 * busy / len(times):.1f} ms a request")
    work = defaultdict(list)
    for kind, ms in (each for visitor in (*visitors, mentor) for each in visitor.work):
        work[kind].append(ms)
    for kind, spent in sorted(work.items()):
        print(f"  {kind}: median {median(spent):.1f} ms of {len(spent):,}")
    print(f"Largest server process, after the heaviest other pages too: {peak:.0f} MB")
    return exact and not errors


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--candidates", type=int, default=200)
    parser.add_argument("--varied", action="store_true", help="other cards for each candidate")
    parser.add_argument("--pace", type=float, default=4, help="seconds a question, on average")
    options = parser.parse_args()
    with TemporaryDirectory() as home, new_database() as database:
        site = Site(Path(home), **database)
        if options.files:
            site.output("data", "import", *options.files)
        print("PostgreSQL" if database else "SQLite", flush=True)
        sys.exit(not measure(site, options.candidates, options.varied, options.pace))


if __name__ == "__main__":
    main()
