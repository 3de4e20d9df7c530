"""Loading official rules and cards from files: all of them, or nothing."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import IO, Annotated, Any, Self

import msgspec
from django.db import transaction

from quiz.reference import models
from quiz.reference.cards import loaded_cards
from quiz.reference.signals import official_data_loaded
from rules.cards import Card, name_key
from rules.comprehensive import Edition, RulesFileError, read_edition
from rules.scryfall import GZIP_MAGIC, CardFileError, as_card, read_objects
from rules.sources import face_claims, standing

_CARD_FILE_START = re.compile(re.escape(GZIP_MAGIC) + rb"|(?:\xef\xbb\xbf)?\s*[\[{]")
_LARGEST_RULES_FILE = 20_000_000  # bytes; an edition has about a million
_BATCH = 500

Advance = Callable[[int], None]


class LoadError(ValueError):
    """A file can't be loaded. The message names it and says why."""


_Text = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00\ud800-\udfff]*\Z")]  # any database takes it


class Ruling(msgspec.Struct):
    """A line of Scryfall's file of rulings."""

    oracle_id: _Text
    source: _Text
    published_at: date
    comment: _Text


@dataclass
class Delivery:
    """What some files hold. Reading them all first keeps the database's write lock short."""

    editions: list[Edition] = field(default_factory=list)
    cards: dict[str, Card] = field(default_factory=dict)  # by key, so reprints take no room
    address: str = ""  # where the cards were downloaded from
    listings: dict[str, tuple[str, int | None]] = field(default_factory=dict)  # likewise
    rulings: list[Ruling] = field(default_factory=list)

    @classmethod
    def of_database(cls) -> Self:
        """What is already loaded."""
        editions = [edition.in_full() for edition in models.Edition.objects.all()]
        cards = {name_key(card.name): card for card in loaded_cards()}
        rows = models.CardRuling.objects.order_by("pk")
        rulings = [Ruling(e.oracle_id, e.source, e.published, e.comment) for e in rows.iterator()]
        return cls(editions, cards, listings=_listings(), rulings=rulings)

    def read(
        self,
        path: Path,
        watch: Callable[[IO[bytes]], IO[bytes]] = lambda file: file,
        name: str = "",
    ) -> None:
        """Add a file of any kind. `watch` may wrap it, to show progress."""
        try:
            with path.open("rb") as file:
                if not file.seekable():
                    raise LoadError(f"{path} is a pipe. Save it to a file, and import that.")
                start = file.read(4096)
                file.seek(0)
                if _CARD_FILE_START.match(start):
                    self._add_objects(read_objects(watch(file)))
                else:
                    self._add_edition(read_edition(watch(file).read(_LARGEST_RULES_FILE)))
        except OSError as error:
            raise LoadError(f"{name or path} can't be read: {error.strerror}.") from error
        except (CardFileError, RulesFileError) as error:
            raise LoadError(f"{name or path} can't be loaded: {error}.") from error

    def _add_edition(self, edition: Edition) -> None:
        texts = [(n, text) for n, r in edition.rules.items() for text in (r.text, *r.examples)]
        for place, text in (*texts, *edition.glossary.items()):
            if "\0" in place + text:  # which PostgreSQL can't store
                raise RulesFileError(f"it is damaged: there is a null character in {place!r}")
        self.editions.append(edition)

    def _add_objects(self, objects: Iterable[tuple[str, Any]]) -> None:
        if not sum(self._add_object(data, place) for place, data in objects):
            raise CardFileError("it holds no cards")

    def _add_object(self, data: Any, place: str) -> bool:
        if isinstance(data, dict) and data.get("object") == "ruling":
            try:
                self.rulings.append(msgspec.convert(data, Ruling))
            except msgspec.ValidationError as error:
                raise CardFileError(f"{place} isn't a Scryfall ruling") from error
            return True
        if (card := as_card(data, place)) is None:
            return False
        key = name_key(card.name)
        if key not in self.cards or standing(card) >= standing(self.cards[key]):
            self.cards[key] = card
            id_, rank = data.get("oracle_id"), data.get("edhrec_rank")
            id_ = id_ if isinstance(id_, str) and id_.isprintable() else ""
            rank = rank if isinstance(rank, int) and 0 < rank < 2**31 else None
            if id_ or rank:
                self.listings[key] = (id_, rank)
        return True


def _listings() -> dict[str, tuple[str, int | None]]:
    rows = models.Listing.objects.values_list("key", "oracle_id", "rank")
    return {key: (id_, rank) for key, id_, rank in rows}


def save(delivery: Delivery, advance: Advance = lambda cards: None) -> list[str]:
    """Store a delivery in one transaction, and say what changed, a line for each part."""
    with transaction.atomic():
        results = [_save_edition(edition) for edition in delivery.editions]
        if delivery.cards:
            results.append(_save_cards(delivery, advance))
        if delivery.rulings:
            results.append((False, _save_rulings(delivery.rulings)))  # no answer hangs on them
        lines = [report for _, report in results]
        if any(changed for changed, _ in results):
            lines += (line for _, news in official_data_loaded.send(None) for line in news or ())
    return lines


def _save_edition(edition: Edition) -> tuple[bool, str]:
    title = f"Rules of {edition.effective}"
    same_date = models.Edition.objects.filter(effective=edition.effective)
    if same_date.filter(sha256=edition.sha256).exists():
        return False, f"{title}: already loaded."
    replaced, _ = same_date.delete()
    row = models.Edition.objects.create(effective=edition.effective, sha256=edition.sha256)
    models.Rule.objects.numbered(edition.rules)
    fingerprints = edition.fingerprints()
    models.RuleText.objects.bulk_create(
        models.RuleText(
            edition=row,
            rule_id=number,
            text=rule.text,
            examples=rule.examples,
            fingerprint=fingerprints[number],
        )
        for number, rule in edition.rules.items()
    )
    models.GlossaryEntry.objects.bulk_create(
        models.GlossaryEntry(edition=row, term=term, definition=definition)
        for term, definition in edition.glossary.items()
    )
    note = ", in place of another file of that date" if replaced else ""
    return True, f"{title}: {row.size()}{note}."


def _save_cards(delivery: Delivery, advance: Advance) -> tuple[bool, str]:
    """Add and update, never remove: a small file loaded after the whole pool loses nothing."""
    changed, listings = dict(delivery.cards), dict(delivery.listings)
    total = updated = 0
    for old in loaded_cards():
        total += 1
        key = name_key(old.name)
        if new := changed.get(key):
            if standing(new) < standing(old):
                listings.pop(key, None)
            if new == old or standing(new) < standing(old):
                del changed[key]
                advance(1)
            else:
                updated += 1
    cards = list(changed.values())
    for start in range(0, len(cards), _BATCH):
        batch = cards[start : start + _BATCH]
        _write(batch)
        advance(len(batch))
    relisted = listings.items() - _listings().items()
    models.Listing.objects.bulk_create(
        (models.Listing(key=key, oracle_id=id_, rank=rank) for key, (id_, rank) in relisted),
        _BATCH,
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["oracle_id", "rank"],
    )
    added = len(cards) - updated
    total += added
    if cards or relisted or delivery.address:
        models.CardImport.objects.create(total=total, address=delivery.address)
    report = f"Cards: {added:,} added, {updated:,} updated, {total:,} in all."
    return bool(cards or relisted), report


def _write(cards: Collection[Card]) -> None:
    rows = models.Card.objects.bulk_create(
        map(models.Card.of, cards),
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["name", "layout", "paper", "withdrawn", "faces"],
    )
    models.FaceName.objects.filter(card__in=rows).delete()
    models.FaceName.objects.bulk_create(
        models.FaceName(card=row, key=key, rank=rank)
        for row, card in zip(rows, cards, strict=True)
        for key, rank in face_claims(card)
    )


def _save_rulings(rulings: list[Ruling]) -> str:
    """They take the place of all the old ones, since rulings are also withdrawn."""
    models.CardRuling.objects.all().delete()
    for start in range(0, len(rulings), _BATCH):
        models.CardRuling.objects.bulk_create(
            models.CardRuling(None, e.oracle_id, e.source, e.published_at, e.comment)
            for e in rulings[start : start + _BATCH]
        )
    return f"Rulings: {len(rulings):,}."
