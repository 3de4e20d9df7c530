"""Downloading the rules from Wizards and the cards from Scryfall, on their terms."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from html.parser import HTMLParser
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

import httpx

LOCKOUT = 30  # seconds for which Scryfall refuses a client after a 429
_LONGEST_WAIT = 120
_TRIES = 3
_RULES_FILE = re.compile(r"comp[^/]*rules[^/]*\.txt$", re.IGNORECASE)


class SyncError(Exception):
    """A publisher can't be reached, or didn't give what was asked for."""


class Publisher:
    """One service, reached from its starting address. `tell` gets news of any wait."""

    def __init__(self, start: str, tell: Callable[[str], None]) -> None:
        self.start = start
        self._tell = tell

    def rules_address(self) -> str:
        """The current edition's text file. Its name can't be guessed, so the page is read."""
        links = _Links()
        with self._get(self.start, "text/html") as page:
            page.read()
            links.feed(page.text)
            for link in links.found:
                if _RULES_FILE.search(unquote(re.split(r"[?#]", link)[0])):
                    return str(page.url.join(link))
        raise SyncError(f"{self.start} has no link to the Comprehensive Rules as a .txt file.")

    def bulk_address(self, what: str) -> str:
        """The current bulk file, whose address changes each time it is rebuilt."""
        with self._get(self.start, "application/json") as reply:
            reply.read()
            try:
                return str(reply.url.join(reply.json()["jsonl_download_uri"]))
            except (ValueError, KeyError, TypeError):
                raise SyncError(f"{self.start} didn't name a file of {what}.") from None

    def download(self, address: str, to: Path, progress: Callable[[int, int | None], None]) -> None:
        """`progress` gets the bytes so far and, if it is known, the total."""
        with self._get(address, "*/*") as reply, to.open("wb") as file:
            length = reply.headers.get("Content-Length", "")
            for chunk in reply.iter_bytes():
                file.write(chunk)
                progress(reply.num_bytes_downloaded, int(length) if length.isdecimal() else None)

    @contextmanager
    def _get(self, address: str, accept: str) -> Iterator[httpx.Response]:
        client = httpx.Client(
            headers={"User-Agent": f"Fizzle/{version('fizzle')}", "Accept": accept},
            timeout=httpx.Timeout(60, connect=10),
            follow_redirects=True,
            event_hooks={"request": [self._keep_to_https]},
        )
        try:
            with client, closing(self._send(client, address)) as reply:
                if not reply.is_success:
                    status = f"{reply.status_code} {reply.reason_phrase}".strip()
                    raise SyncError(f"{address} answered {status}.")
                yield reply
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            message = f"{address} can't be reached ({error}). Is there a network connection?"
            raise SyncError(message) from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SyncError(f"Fetching {address} failed ({error}).") from error

    def _send(self, client: httpx.Client, address: str) -> httpx.Response:
        for tries_left in reversed(range(_TRIES)):
            reply = client.send(client.build_request("GET", address), stream=True)
            if reply.status_code != httpx.codes.TOO_MANY_REQUESTS:
                return reply
            reply.close()
            asked = reply.headers.get("Retry-After", "")
            wait = max(LOCKOUT, int(asked) if asked.isdecimal() else 0)
            if not tries_left or wait > _LONGEST_WAIT:
                break
            self._tell(f"{reply.url.host} asks for fewer requests. Waiting {wait} seconds.")
            time.sleep(wait)
        raise SyncError(f"{address} is refusing requests for now (429). Try again later.")

    def _keep_to_https(self, request: httpx.Request) -> None:
        if self.start.startswith("https:") and request.url.scheme != "https":
            raise SyncError(f"{self.start} led to {request.url}, which isn't HTTPS.")


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a" and (link := dict(attrs).get("href")):
            self.found.append(link.strip())
