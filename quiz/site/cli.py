"""The `fizzle` command: Django's commands, with first-use set-up and plain error messages."""

import gc
import io
import os
import sys
from difflib import get_close_matches
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand, CommandError, handle_default_options
from django.db import DatabaseError, connections

_HELP = {"-h", "--help"}
# These look at the schema or change it, so they must find it as it is.
_NO_SET_UP = {"backup", "check", "makemigrations", "migrate", "showmigrations", "sqlmigrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "quiz.site.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run(*sys.argv[1:])
        sys.stdout.flush()
    except CommandError as error:
        _fail(str(error), error.returncode)
    except ImproperlyConfigured as error:
        _fail(_configuration_fault(error))
    except DatabaseError as error:
        database = settings.DATABASES["default"]["NAME"]
        _fail(f"The database ({database}) can't be used: {str(error).strip()}")
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        if settings.configured:  # the last to close SQLite moves its log into the main file
            connections.close_all()


def _run(name: str = "help", *args: str) -> None:
    _load_django()
    if name == "help" and args:
        name, args = args[0], ("--help",)
    if name == "help" or name in _HELP:
        print(_overview())
        return
    if name == "--version":
        from importlib.metadata import version

        print(version("fizzle"))
        return
    command = _command(name)
    command._called_from_command_line = True  # type: ignore[attr-defined]
    parsed = command.create_parser("fizzle", name).parse_args(args)
    handle_default_options(parsed)
    _prepare(name)
    options = vars(parsed)
    command.execute(*options.pop("args", ()), **options)


def _load_django() -> None:
    """What it loads stays for good. Collecting it, then and at exit, took a quarter of a start."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()


def _command(name: str) -> BaseCommand:
    if name not in get_commands():
        likely = get_close_matches(name, _ours(), n=1) or get_close_matches(name, get_commands(), 1)
        hint = f'Did you mean "{likely[0]}"?' if likely else "`fizzle --help` lists them."
        raise CommandError(f'There is no command "{name}". {hint}', returncode=2)
    return load_command_class(get_commands()[name], name)


def _prepare(name: str) -> None:
    from quiz.site import home
    from quiz.site.setup import set_up

    try:
        home.create(settings.HOME)
        if name not in _NO_SET_UP:
            set_up(force=name == "serve")
    except OSError as error:
        raise CommandError(
            f"{error.filename or settings.HOME} can't be used ({error.strerror}). "
            "Set FIZZLE_HOME to a folder that you can write to."
        ) from error


def _ours() -> list[str]:
    return sorted(name for name, app in get_commands().items() if app.startswith("quiz."))


def _overview() -> str:
    summaries = {name: _command(name).help.partition("\n")[0] for name in _ours()}
    return "\n".join(
        [
            "usage: fizzle COMMAND [ARGUMENTS]",
            "",
            "A trainer for Magic judges, with a rules engine that shows its reasoning.",
            "",
            *(f"  {name:<10} {summary}" for name, summary in summaries.items()),
            "",
            "`fizzle COMMAND --help` says more. Django's commands, like changepassword, work too.",
            f"Your data is kept in {settings.HOME} (FIZZLE_HOME).",
        ]
    )


def _configuration_fault(error: ImproperlyConfigured) -> str:
    if "psycopg" in str(error):
        return 'PostgreSQL needs its driver: install Fizzle with `pip install ".[postgres]"`.'
    return str(error)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(f"fizzle: {message}", file=sys.stderr)
    sys.exit(status)
