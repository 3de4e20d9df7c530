"""Whole sites in processes of their own, as an operator runs them."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from uuid import uuid4

import httpx

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "stack them high"


def eventually(attempt, failure):
    for _ in range(300):
        with suppress(failure):
            return attempt()
        time.sleep(0.1)
    return attempt()


@contextmanager
def new_database():
    """The settings for an empty database, of the kind that the suite is running on."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield {}
        return
    import psycopg

    name = f"test_site_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Site:
    def __init__(self, home, program=(sys.executable, ROOT / "manage.py"), **env):
        ours = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        self.home, self.program = home, program
        self.env = inherited | env | {"FIZZLE_HOME": str(home)}

    def run(self, *args, stdin="", **env):
        return subprocess.run(
            [*self.program, *map(str, args)],
            input=stdin,
            env=self.env | env,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=300,
            check=False,
        )

    def output(self, *args):
        """What a command that must succeed printed."""
        run = self.run(*args)
        assert run.returncode == 0, run.stderr
        return run.stdout

    def python(self, code):
        """What some code printed, run with the site's models at hand."""
        return self.output("shell", "--verbosity=0", "--command", code).strip()

    def start(self, *args):
        """In a process group of its own, so that a test can kill its workers with it."""
        command = [*self.program, *map(str, args)]
        return subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, text=True, process_group=0
        )

    @contextmanager
    def starting(self):
        """Gives what waits for the server, so that another can be started meanwhile."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        url = f"http://127.0.0.1:{port}"

        def ready():
            greeting = process.stdout.readline()
            assert greeting, "the server didn't start"
            eventually(lambda: client.get("/healthz"), httpx.ConnectError)
            return SimpleNamespace(
                process=process, port=port, url=url, client=client, greeting=greeting
            )

        with self.start("serve", "--port", port) as process, Browser(url) as client:
            try:
                yield ready
            finally:
                process.terminate()

    @contextmanager
    def serving(self):
        with self.starting() as ready:
            yield ready()


class Browser(httpx.Client):
    """Keeps cookies, and sends forms with their hidden fields."""

    def __init__(self, url):
        super().__init__(base_url=url, trust_env=False, timeout=60)

    def hidden_fields(self, path):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.get(path).text))

    def submit(self, path, **fields):
        return self.post(path, data=self.hidden_fields(path) | fields)

    def sign_up(self, name):
        return self.submit(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD
        )

    def log_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", username=name, password=password)

    def first_question(self):
        """The address of the first question that is answered by choosing from a list."""
        paths = re.findall(r'href="(/questions/[\w-]+/)"', self.get("/questions/").text)
        return next(path for path in paths if 'name="answer" value="1"' in self.get(path).text)
