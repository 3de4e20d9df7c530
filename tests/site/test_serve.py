from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from quiz.site import network
from quiz.site.management.commands.serve import _greeting
from tests.sites import eventually


@pytest.fixture
def server(new_site):
    with new_site().serving() as server:
        yield server


def test_it_serves_pages_and_static_files_and_stops_cleanly(server):
    assert server.greeting == f"Fizzle is at http://127.0.0.1:{server.port}/\n"
    assert "Never itself" in server.client.get("/rules/115.5/").text
    styles = server.client.get("/static/site/site.css")
    assert styles.headers["Content-Encoding"] == "gzip"
    again = server.client.get(styles.url, headers={"If-None-Match": styles.headers["ETag"]})
    assert again.status_code == 304
    server.process.terminate()
    assert server.process.wait(30) == 0


def test_its_port_is_refused_to_another_until_it_is_killed(server):
    with pytest.raises(CommandError, match="is in use"):
        call_command("serve", port=server.port)
    server.client.close()
    server.process.kill()
    assert eventually(lambda: network.listening_address("127.0.0.1", server.port), OSError)


@pytest.mark.parametrize(
    ("flags", "message"),
    [({"port": 70_000}, "from 1 to 65535"), ({"host": ""}, "needs an address")],
)
def test_bad_flags(flags, message):
    with pytest.raises(CommandError, match=message):
        call_command("serve", **flags)


def test_listening_everywhere_prints_the_addresses_that_a_phone_can_use(monkeypatch):
    own = ["127.0.0.1", "169.254.3.4", "192.0.2.7", ("2001:db8::7", 0, 0)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in own])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    everywhere = ip_address("0.0.0.0")
    assert list(_greeting(everywhere, network.outward_addresses(everywhere), 8000))[:-1] == [
        "Fizzle is at http://localhost:8000/",
        "From a phone on the same network: http://192.0.2.7:8000/",
    ]
