"""What `serve` runs: the WSGI application, given a thread only once a request has wholly arrived.

A phone that loses its network in mid-upload then costs a socket, and the site never sees the part
that came. Django's own ASGI handler would open a database connection for every request.
"""

import asyncio
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings

from quiz.site import wsgi

_THREADS = 2  # of each kind. More only contend for the interpreter, and slow a busy exam down.
_SILENCE = 60  # seconds in mid-upload, after which the sender is taken to have gone
_IN_MEMORY = 64_000  # bytes of an upload; a longer one waits on disk

# Forms may all be waiting for the database's write lock, so pages have threads of their own.
# Their replies queue without limit, or a slow reader would hold a thread.
_site: Any = wsgi.application
_reading, _writing = (WSGIMiddleware(_site, _THREADS, send_queue_size=0) for _ in range(2))


async def application(scope: Any, receive: Any, send: Any) -> None:
    scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
    length = int(dict(scope["headers"]).get(b"content-length", 0))
    with SpooledTemporaryFile(_IN_MEMORY) as body:

        async def replay() -> Any:
            body.seek(0)
            return {"type": "http.request", "body": body.read()}

        # The site refuses one that is too large without reading it.
        if length > settings.LARGEST_UPLOAD or await _arrives(body, length, receive):
            writes = scope["method"] == "POST" and not scope["path"].startswith("/api/")
            await (_writing if writes else _reading)(scope, replay, send)
        else:
            headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 408, "headers": headers})
            words = b"Only part of that arrived, so nothing was saved. Send it again."
            await send({"type": "http.response.body", "body": words})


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
