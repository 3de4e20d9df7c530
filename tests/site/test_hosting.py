"""Real servers and commands, side by side and killed."""

import json
import os
import re
import secrets
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from threading import Semaphore

import httpx
import pytest

from tests.samples import bulk_file, card, rules_text
from tests.sites import PASSWORD, Browser, Site

PUBLIC = {"FIZZLE_PUBLIC_URL": "https://judges.example"}
EXAM = """
from django.test import Client
from quiz.mentoring import joining
from tests.groups import assign, new_set, work
group = joining.found(User.objects.create_user("mia"), "Class", "Mia").group
clients = [Client() for _ in range(4)]
for name, client in enumerate(clients):
    client.force_login(joining.admit(group, User.objects.create_user(str(name)), str(name)).user)
slugs = Question.objects.for_study().values_list("slug", flat=True)[:25]
print(work(assign(new_set(group, *slugs), mode="exam")))
print(*(client.cookies["sessionid"].value for client in clients))
"""
ANSWERS = """
import json
answers = Answer.objects.values_list("task__paper__member__name", "task__item__number")
print(json.dumps(list(answers)))
"""
# The import stops for good once it has written everything, before it commits.
STALLED_IMPORT = """
import time
from django.core.management import call_command
from quiz.reference.signals import official_data_loaded
def stall(**kwargs):
    print(Card.objects.count(), flush=True)
    time.sleep(120)
official_data_loaded.connect(stall)
call_command("data", "import", *{files})
"""


def test_the_documented_settings_for_a_public_host_pass_djangos_checks(fizzle):
    strict = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in fizzle(*strict, **PUBLIC).stdout
    assert fizzle(*strict).returncode == 1


def test_behind_a_proxy_only_https_is_served(tmp_path):
    proxied = {"Host": "judges.example", "X-Forwarded-Proto": "https"}
    with Site(tmp_path, **PUBLIC).serving() as server:
        assert server.client.get("/rules/").headers["Location"] == "https://judges.example/rules/"
        page = server.client.get("/accounts/login/", headers=proxied)
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]


@pytest.mark.journey
def test_two_servers_start_at_once_and_take_a_users_requests_in_turn(new_site, tmp_path):
    one = new_site()
    one.env["FIZZLE_SECRET_KEY"] = secrets.token_urlsafe(50)
    shared = {
        name: one.env[name] for name in one.env.keys() & {"DATABASE_URL", "FIZZLE_SECRET_KEY"}
    }
    # On PostgreSQL they have no file in common, as on two machines.
    two = Site(tmp_path / "other" if "DATABASE_URL" in shared else one.home, **shared)
    with one.starting() as ready, two.starting() as also_ready:
        a, b = ready(), also_ready()
        ports, served = cycle([a.port, b.port]), []

        def balance(request):
            served.append(next(ports))
            request.url = request.url.copy_with(port=served[-1])

        client = a.client
        client.event_hooks["request"] = [balance]
        question = client.first_question()
        assert client.submit(question, answer="1").status_code == 302
        assert client.sign_up("ann").status_code == 302
        assert served[-1] != served[-2]
        result = client.submit(question, answer="2").headers["Location"]
        assert [client.get(result).status_code for _ in range(2)] == [200, 200]
        assert len(client.get("/accounts/download/").json()["study.attempt"]) == 2
        client.submit("/accounts/delete/", password=PASSWORD)
        assert [client.get("/accounts/").status_code for _ in range(2)] == [302, 302]
    assert one.python("print(Question.objects.count() == Version.objects.count())") == "True"


@pytest.mark.journey
def test_killing_the_server_in_mid_exam_loses_no_acknowledged_answer(new_site):
    site, acknowledged, progress = new_site(), [], Semaphore(0)
    exam, *sessions = site.python(EXAM).split()

    def sit(url, name):
        with Browser(url) as client, suppress(httpx.TransportError):
            client.cookies["sessionid"] = sessions[name]
            client.post(f"{exam}start/", data=client.hidden_fields(exam))
            for number in count(1):
                if (page := client.get(f"{exam}{number}/")).status_code == 404:
                    return
                form = dict(re.findall(r'name="(csrf\w+|answer)" value="(.*?)"', page.text))
                assert client.post(page.url, data=form | {"go": "stay"}).status_code == 204
                acknowledged.append([str(name), number])
                progress.release()

    with site.serving() as server, ThreadPoolExecutor(len(sessions)) as pool:
        sittings = [pool.submit(sit, server.url, name) for name in range(len(sessions))]
        assert all(progress.acquire(timeout=30) for _ in range(12))
        os.killpg(server.process.pid, signal.SIGKILL)
        for sitting in sittings:
            sitting.result()
    assert len(acknowledged) < 25 * len(sessions), "the exam was over before the kill"
    kept = json.loads(site.python(ANSWERS))
    assert [answer for answer in acknowledged if kept.count(answer) != 1] == []
    with site.serving() as server:
        name, number = acknowledged[-1]
        server.client.cookies["sessionid"] = sessions[int(name)]
        assert re.search('name="answer"[^>]* checked', server.client.get(f"{exam}{number}/").text)


@pytest.mark.journey
def test_killing_an_import_leaves_none_of_it(new_site, tmp_path):
    site, files = new_site(), [str(tmp_path / "rules"), str(tmp_path / "cards")]
    Path(files[0]).write_text(rules_text(), "utf-8")
    Path(files[1]).write_bytes(bulk_file(*(card(f"Zap {number}") for number in range(1200))))
    code = STALLED_IMPORT.format(files=files)
    with site.start("shell", "--verbosity=0", "--command", code) as process:
        written = process.stdout.readline()
        process.kill()
    assert written == "1200\n"
    # The rules in that file would have withheld every question.
    state = "Edition.objects.count(), Card.objects.count(), Question.objects.for_study().exists()"
    assert site.python(f"print({state})") == "0 0 True"
    assert "1,200 added" in site.output("data", "import", *files)
