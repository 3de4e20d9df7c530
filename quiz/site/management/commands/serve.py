import errno
import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connections

from quiz.common import database
from quiz.common.commands import FizzleCommand
from quiz.site import network

_GRACE = 5  # seconds for a stopping worker to finish its requests
_MOST_WORKERS = 4
_YOUNG_OBJECTS = 10_000  # before a collection: at the usual 700 each request has several


class Command(FizzleCommand):
    help = "Serve the site, on this machine only unless --host says otherwise."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            metavar="H",
            help="the address to listen on; 0.0.0.0 lets phones on your network in",
        )
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from granian import Granian
        from granian.constants import Interfaces
        from granian.log import LogLevels

        from quiz.variations.shelves import restock

        if len(settings.SECRET_KEY) < 50:
            raise CommandError("FIZZLE_SECRET_KEY must be at least 50 random characters.")
        listening = _claim(host.strip("[]"), port)
        restock(
            lambda: self.stderr.write("Sorting the cards for variations, once for this release.")
        )
        outward = network.outward_addresses(listening)
        names = [host, *map(network.url_host, [listening, *outward])]
        if outward:
            names += socket.gethostname(), f"{socket.gethostname()}.local"
        # A worker either inherits these settings or reads the environment afresh.
        settings.ALLOWED_HOSTS += names
        os.environ["FIZZLE_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        connections.close_all()  # a connection mustn't be shared with a forked worker

        server = Granian(
            "quiz.site.asgi:application",
            address=str(listening),
            port=port,
            interface=Interfaces.ASGINL,
            workers=min(os.cpu_count() or 1, _MOST_WORKERS),
            websockets=False,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=_GRACE,
        )
        greeting = "\n".join(_greeting(listening, outward, port))
        server.on_startup(lambda: print(greeting, flush=True))
        try:
            server.serve(target_loader=_load_in_worker, wrap_loader=False)
        finally:
            database.checkpoint()


def _claim(host: str, port: int) -> network.Address:
    if not 0 < port < 2**16:
        raise CommandError("--port must be from 1 to 65535.")
    if not host:
        raise CommandError("--host needs an address, such as 0.0.0.0.")
    try:
        return network.listening_address(host, port)
    except (OSError, TypeError) as error:  # TypeError: a name that can't be encoded
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            state = "is in use" if code == errno.EADDRINUSE else "is reserved"
            raise CommandError(f"Port {port} {state}. Choose another with --port.") from error
        raise CommandError(
            f"{host} isn't an address of this machine. --host 0.0.0.0 listens on all of them."
        ) from error


def _greeting(
    listening: network.Address, outward: list[network.Address], port: int
) -> Iterator[str]:
    here = "localhost" if listening.is_unspecified else network.url_host(listening)
    if settings.PUBLIC_URL:
        yield f"Fizzle is at {settings.PUBLIC_URL}/, through your proxy to http://{here}:{port}/"
        return
    yield f"Fizzle is at http://{here}:{port}/"
    for address in outward:
        yield f"From a phone on the same network: http://{network.url_host(address)}:{port}/"
    if listening.is_unspecified and not outward:
        yield "This machine has no network address, so no other device can reach it."
    yield "Ctrl+C stops it."


def _load_in_worker() -> Callable[..., Any]:
    from quiz.site.asgi import application

    # Not sooner: a worker that was spawned has no models until the application has loaded.
    from quiz.site.upkeep import keep_up  # isort: skip
    from quiz.site.warming import warm_up

    warm_up()
    gc.freeze()  # all that stays, so no later collection need hold requests up to look at it
    gc.set_threshold(_YOUNG_OBJECTS)
    threading.Thread(target=keep_up, daemon=True).start()
    if parent := multiprocessing.parent_process():

        def stop_with_parent() -> None:
            """If the main process is killed, a worker left running would keep the port."""
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(_GRACE)  # a worker that is still starting misses that signal
            os._exit(1)

        threading.Thread(target=stop_with_parent, daemon=True).start()
    return application
