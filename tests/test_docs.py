"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.sites import ROOT

API = ROOT / "docs/api.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(language):
    return re.search(f"```{language}\n(.*?)```", API.read_text("utf-8"), re.DOTALL)[1]


def test_the_python_example():
    result = doctest.testfile(str(API), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_python_interface_leaves_django_alone():
    code = "import sys, rules, records; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.django_db
def test_the_http_example(client):
    _, url, _, body = shlex.split(block("sh"))
    as_curl_sends_it = "application/x-www-form-urlencoded"
    reply = client.post(urlsplit(url).path, body, content_type=as_curl_sends_it).json()
    assert reply.pop("steps")
    assert reply == json.loads(block("json"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        other = page.parent / name if name else page
        assert other.exists(), name
        assert not anchor or anchor in anchors(other), f"{name}#{anchor}"
