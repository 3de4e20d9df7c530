"""Installs Fizzle in a clean environment of this Python, serves it and follows its links.

python .ci/check-install.py dist/fizzle-0.1.0-py3-none-any.whl
python3.13 .ci/check-install.py git+file://$PWD
"""

import html
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import venv
from http.client import HTTPConnection
from pathlib import Path

MOST_ALIKE = 3  # of the addresses that start with the same folder and are as deep


def crawl(port: int) -> dict[str, int]:
    """The status of each address that it reached."""
    statuses: dict[str, int] = {}
    found = ["/", "/admin/", "/static/admin/css/base.css"]
    for path in found:
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("GET", path)
        response = connection.getresponse()
        statuses[path], text = response.status, response.read().decode(errors="replace")
        links = re.findall(r'(?:href|src)="(/[^/"#?][^"#?]*)', text)
        for link in map(html.unescape, links):
            alike = sum(kind(each) == kind(link) for each in found)
            if link not in found and (link.startswith("/static/") or alike < MOST_ALIKE):
                found.append(link)
    return statuses


def kind(path: str) -> tuple[str, int]:
    return path.split("/")[1], path.count("/")


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    bin = folder / "venv/bin"
    ours = ("FIZZLE_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    outside = {"cwd": folder, "env": env | {"FIZZLE_HOME": str(folder / "home")}}
    subprocess.run([bin / "pip", "install", "-qq", "--no-compile", source], check=True)
    subprocess.run([bin / "django-admin", "--version"], check=True, **outside)
    for command in ("selfcheck", "demo"):
        subprocess.run([bin / "fizzle", command], check=True, stdout=subprocess.DEVNULL, **outside)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([bin / "fizzle", "serve", "--port", str(port)], **outside) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if server.poll() is not None or not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            statuses = crawl(port)
        finally:
            server.terminate()
    if broken := {path: status for path, status in statuses.items() if status >= 400}:
        sys.exit(f"These failed: {broken}")
    if ("questions", 3) not in map(kind, statuses):
        sys.exit("No question was offered.")
    print(f"{len(statuses)} pages and files were served.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))
