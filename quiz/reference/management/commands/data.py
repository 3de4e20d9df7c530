import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Any
from urllib.parse import urljoin

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from quiz.common.commands import FizzleCommand
from quiz.common.database import one_at_a_time
from quiz.reference.cards import loaded_cards
from quiz.reference.levels import data_level
from quiz.reference.loading import Delivery, LoadError, save
from quiz.reference.models import CardImport, CardRuling, Edition
from rules.digests import digests
from rules.sources import starter_pool

if TYPE_CHECKING:
    from rich.progress import Progress

    from quiz.reference.publishers import Publisher

_UNCHANGED = "Nothing was changed."


class Command(FizzleCommand):
    help = "Load the official rules and cards, or see what is loaded."

    def add_arguments(self, parser: CommandParser) -> None:
        action = parser.add_subparsers(dest="action", required=True).add_parser
        action("sync", help="download the current rules, cards and rulings from their publishers")
        action("import", help="load rules and cards from files").add_argument(
            "files",
            nargs="+",
            type=Path,
            metavar="FILE",
            help="the Comprehensive Rules as .txt, or Scryfall cards or rulings as JSON",
        )
        action("status", help="say what is loaded")
        coverage = action("coverage", help="say how much of the loaded card text is read whole")
        coverage.add_argument("--json", action="store_true", help="for programs")

    def handle(self, *args: Any, action: str, **options: Any) -> str:
        match action:
            case "sync":
                return _sync()
            case "import":
                return _import(options["files"])
            case "status":
                return _status()
            case _:
                return _coverage(options["json"])


def _import(files: list[Path]) -> str:
    delivery = Delivery()
    with _loading() as progress:
        for path in files:
            delivery.read(path, _watcher(progress, path))
        return _save(delivery, progress)


def _sync() -> str:
    from quiz.reference.publishers import Publisher, SyncError

    delivery = Delivery()
    with _loading() as progress:
        wizards = Publisher(settings.RULES_PAGE_URL, progress.console.print)
        scryfall = Publisher(settings.BULK_CARDS_URL, progress.console.print)
        try:
            _fetch(delivery, progress, wizards, wizards.rules_address(), "rules")
            address = scryfall.bulk_address("cards")
            if address == CardImport.objects.values_list("address", flat=True).last():
                saved = f"{_save(delivery, progress)}\nCards: already up to date."
                missing = not CardRuling.objects.exists()
                return f"{saved}\n{_sync_rulings(progress)}" if missing else saved
            delivery.address = address
            _fetch(delivery, progress, scryfall, address, "cards")
        except SyncError as error:
            way_round = "`fizzle data import FILE` loads files fetched some other way."
            raise CommandError(f"{error} {_UNCHANGED} {way_round}") from error
        return f"{_save(delivery, progress)}\n{_sync_rulings(progress)}"


def _sync_rulings(progress: "Progress") -> str:
    """Apart from the rest, which a mirror may have without them."""
    from quiz.reference.publishers import Publisher, SyncError

    delivery = Delivery()
    scryfall = Publisher(urljoin(settings.BULK_CARDS_URL, "rulings"), progress.console.print)
    try:
        _fetch(delivery, progress, scryfall, scryfall.bulk_address("rulings"), "rulings")
    except (SyncError, LoadError) as error:
        return f"Rulings: not loaded. {error}"
    return _save(delivery, progress)


def _fetch(
    delivery: Delivery, progress: "Progress", publisher: "Publisher", address: str, what: str
) -> None:
    task = progress.add_task(f"Downloading {what}", total=None)
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder, what)
            publisher.download(
                address, path, lambda done, size: progress.update(task, completed=done, total=size)
            )
            delivery.read(path, _watcher(progress, path), name=address)
    except OSError as error:
        raise LoadError(f"{address} can't be saved: {error.strerror}.") from error
    if not {"rules": delivery.editions, "cards": delivery.cards, "rulings": delivery.rulings}[what]:
        raise LoadError(f"{address} isn't a file of {what}.")


@contextmanager
def _loading() -> Iterator["Progress"]:
    """Progress bars, which show on a terminal only, for work that a bad file stops."""
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    console = Console(stderr=True, markup=False, highlight=False)
    label = TextColumn("{task.description}", markup=False)
    columns = (label, *Progress.get_default_columns()[1:])
    try:
        with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
            yield progress
    except LoadError as error:
        raise CommandError(f"{error} {_UNCHANGED}") from error


def _watcher(progress: "Progress", path: Path) -> Callable[[IO[bytes]], IO[bytes]]:
    def watch(file: Any) -> IO[bytes]:
        return progress.wrap_file(file, path.stat().st_size, description=f"Reading {path.name}")

    return watch


def _save(delivery: Delivery, progress: "Progress") -> str:
    task = progress.add_task("Saving", total=len(delivery.cards), visible=bool(delivery.cards))
    with one_at_a_time():
        return "\n".join(save(delivery, lambda cards: progress.advance(task, cards)))


def _status() -> str:
    level = data_level()
    lines = [
        f"Rules of {edition}: {edition.size()}"
        + (" (the reference edition)." if edition.effective == level.reference else ".")
        for edition in Edition.objects.all()
    ] or [f"Rules: {len(digests())} built-in digests of {level.reference}; no official text."]
    if latest := CardImport.objects.last():
        rest = "" if level.all_cards else " That isn't the whole pool; starter cards fill in."
        lines.append(
            f"Cards: {latest.total:,} with Oracle text, loaded {latest.loaded_at:%Y-%m-%d}.{rest}"
        )
    else:
        lines.append(f"Cards: {len(list(starter_pool().names()))} starter cards; no Oracle text.")
    if rulings := CardRuling.objects.count():
        lines.append(f"Rulings: {rulings:,}.")
    lines.append(f"Home: {settings.HOME}")
    if not (level.editions and level.all_cards):
        lines.append("`fizzle data sync` loads the official rules and every card.")
    return "\n".join(lines)


def _coverage(as_json: bool) -> str:
    if not data_level().cards:
        raise CommandError("No cards are loaded. `fizzle data sync` or `data import` loads them.")
    from rules.coverage import measure

    found = measure(loaded_cards())
    return json.dumps(found.as_json(), ensure_ascii=False) if as_json else str(found)
