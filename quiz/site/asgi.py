"""What `serve` runs: the WSGI application, given a thread only once a request has wholly arrived.

A phone that loses its network in mid-upload then costs a socket, and the site never sees the part
that came. Django's own ASGI handler would open a database connection for every request.
"""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.signals import request_started
from django.db import connection

from quiz.site import wsgi

_THREADS = 2  # of each kind. More only contend for the interpreter, and slow a busy exam down.
_SILENCE = 60  # seconds in mid-upload, after which the sender is taken to have gone
_IN_MEMORY = 64_000  # bytes of an upload; a longer one waits on disk
_TRUSTED = 0.5  # seconds after a database connection was checked

_site: Any = wsgi.application
_thread = threading.local()
# Forms may all be waiting for the database's write lock, so pages have threads of their own.
_reading, _writing = ThreadPoolExecutor(_THREADS), ThreadPoolExecutor(_THREADS)
# A password takes half a second to check, for which no answer should wait.
_hashing, _WITH_PASSWORDS = ThreadPoolExecutor(1), ("/accounts/", "/groups/join/")

Reply = tuple[int, list[tuple[str, str]], bytes]

_CUT_OFF: Reply = (
    408,
    [("Content-Type", "text/plain"), ("Connection", "close")],
    b"Only part of that arrived, so nothing was saved. Send it again.",
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    length = int(dict(scope["headers"]).get(b"content-length", 0))
    with SpooledTemporaryFile(_IN_MEMORY) as body:
        # The site refuses one that is too large without reading it.
        if length > settings.LARGEST_UPLOAD or await _arrives(body, length, receive):
            reply = await asyncio.wrap_future(_threads_for(scope).submit(_reply, scope, body))
        else:
            reply = _CUT_OFF
    status, headers, content = reply
    raw = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": raw})
    await send({"type": "http.response.body", "body": content})


def _trust_a_busy_connection(**kwargs: object) -> None:
    """Django asks a kept connection whether it is still there, which costs as much as a query."""
    now = time.monotonic()
    if now - getattr(_thread, "checked", 0) < _TRUSTED:
        connection.health_check_done = True
    else:
        _thread.checked = now


request_started.connect(_trust_a_busy_connection)


def _threads_for(scope: Any) -> ThreadPoolExecutor:
    if scope["method"] != "POST" or scope["path"].startswith("/api/"):
        return _reading
    return _hashing if scope["path"].startswith(_WITH_PASSWORDS) else _writing


def _reply(scope: Any, body: Any) -> Reply:
    """Whole: handing each piece to the event loop, as a2wsgi would, doubles a small one's cost."""
    started: list[Any] = []

    def start(*status_and_headers: Any) -> None:
        started.extend(status_and_headers)

    scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
    body.seek(0)
    with closing(_site(build_environ(scope, body), start)) as response:
        status, headers = started
        return int(status[:3]), headers, b"".join(response)


async def _arrives(body: IO[bytes], length: int, receive: Any) -> bool:
    more = True
    while more and body.tell() < length:
        try:
            async with asyncio.timeout(_SILENCE):
                message = await receive()
        except TimeoutError:
            break
        body.write(message.get("body", b""))
        more = message.get("more_body", False)
    return body.tell() == length
