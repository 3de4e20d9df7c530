"""Every address and method, as five kinds of visitor, against the rule that is stated for it."""

import re
from http.cookies import SimpleCookie
from importlib import import_module
from itertools import cycle, product
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils.regex_helper import normalize

from tests.access.stating import CANDIDATE, EVERYONE, MENTOR, NOBODY

pytestmark = pytest.mark.django_db

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')
BOOKKEEPING = {"site_receipt", "site_tally", "django_session"}
RULES = {
    name: rule
    for file in sorted(Path(__file__).parent.glob("rules_*.py"))
    for name, rule in import_module(f"tests.access.{file.stem}").RULES.items()
}


def addresses(resolver, namespace="", regex=""):
    """The name and the regular expression of each."""
    for entry in resolver.url_patterns:
        whole = regex + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from addresses(entry, inner, whole)
        else:
            yield f"{namespace}{entry.name or whole}", whole


@pytest.fixture(scope="module")
def visit(world):
    client = Client()

    def visit(who, method, path, data=None):
        """The response, and the tables that it wrote to."""
        written = set()

        def note(execute, sql, *args):
            written.update(WRITE.findall(sql))
            return execute(sql, *args)

        client.cookies = SimpleCookie(world.cookies.get(who))
        with transaction.atomic(), connection.execute_wrapper(note):
            response = client.post(path, data) if method == "POST" else client.generic(method, path)
            transaction.set_rollback(True)
        return response, written - BOOKKEEPING

    return visit


def is_refusal(response):
    onward = response.get("Location", "")
    return response.status_code in (403, 404, 405) or onward.startswith("/accounts/login/")


def test_every_address_has_one_rule():
    names = [name for name, _ in addresses(get_resolver()) if not name.startswith("admin:")]
    assert [name for name in names if name not in RULES] == [], "state it in rules_<app>.py"
    assert [name for name in RULES if names.count(name) != 1] == []


@pytest.mark.parametrize("name", RULES)
def test_an_address_keeps_to_its_rule(world, visit, name):
    rule, faults = RULES[name], []
    path, data = reverse(name, args=rule.args(world)), rule.data(world)
    allowed = {"GET": rule.get, "HEAD": rule.get, "POST": rule.post}
    for method, who in product(METHODS, sorted(EVERYONE)):
        response, written = visit(who, method, path, data)
        body, said = response.getvalue(), f"{method} as {who}: {response.status_code}"
        if who in allowed.get(method, NOBODY):
            if is_refusal(response) or response.status_code >= 500:
                faults.append(f"{said}, but should be let in")
        elif written:
            faults.append(f"{said}, and wrote to {written}")
        elif not is_refusal(response) and (method != "OPTIONS" or body):
            faults.append(f"{said}, but should be refused")
        if who not in (CANDIDATE, MENTOR) and any(each.encode() in body for each in world.secrets):
            faults.append(f"{said}, and showed something private")
    assert not faults, "\n".join(faults)


def test_the_admin_is_closed_to_all_five(visit):
    """One guard stands before its hundreds of addresses, so visitors and methods take turns."""
    ours = [regex for name, regex in addresses(get_resolver()) if name.startswith("admin:")]
    visitors = cycle(sorted(EVERYONE))
    assert len(ours) > 100
    for regex, method in product(ours, METHODS):
        template, parameters = normalize(regex)[0]
        sample = dict.fromkeys(parameters, "1") | {"app_label": "accounts"}
        response, written = visit(next(visitors), method, f"/{template % sample}")
        bounced = response.get("Location", "").startswith("/admin/") and not response.content
        assert (is_refusal(response) or bounced) and not written, (method, template)
