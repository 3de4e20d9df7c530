import json
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.urls import reverse

from quiz.bank.answers import BETWEEN, in_full, wording
from quiz.bank.content import Form, Option
from quiz.common.commands import FizzleCommand, wrapped
from quiz.variations.concepts import CONCEPTS
from quiz.variations.drawing import is_offered
from quiz.variations.generating import Generated, search
from quiz.variations.shelves import pool, restock
from records.errors import did_you_mean
from records.log import title
from records.reading import read
from records.replaying import replay
from records.requests import rule_on


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError(f'"{text}" isn\'t a number from 1 to 1,000,000')
    return int(text)


class Command(FizzleCommand):
    help = "Generate questions, going round the concepts."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--count", type=_positive, default=5, metavar="N", help="how many (default: 5)")
        add("--seed", metavar="S", help="any word or number: the same one gives the same questions")
        add(
            "--concept",
            action="append",
            metavar="SLUG",
            help="only this one, by its question's address; may be repeated",
        )
        add("--jsonl", action="store_true", help="a JSON object a line, for programs")

    def handle(self, *args: Any, **options: Any) -> None:
        for slug in options["concept"] or ():
            if slug not in CONCEPTS:
                hint = did_you_mean(slug, CONCEPTS) or f"They are: {', '.join(CONCEPTS)}."
                raise CommandError(f'There is no concept "{slug}". {hint}')
        slugs = [slug for slug in dict.fromkeys(options["concept"] or CONCEPTS) if is_offered(slug)]
        if not slugs:
            raise CommandError("Those concepts are withheld. `fizzle selfcheck` says why.")
        restock()
        random = Random(options["seed"])
        for number, found in enumerate(islice(_rounds(slugs, random), options["count"]), 1):
            offers = random.sample(found.content.options, len(found.content.options))
            if options["jsonl"]:
                self.stdout.write(json.dumps(_as_json(found, offers), ensure_ascii=False))
            else:
                self.stdout.write("\n".join(_as_text(number, found, offers)))


def _rounds(slugs: Sequence[str], random: Random) -> Iterator[Generated]:
    """Each two rounds have both twins of every concept, and no cards come back needlessly."""
    cards = pool()
    met: dict[str, set[tuple[str, ...]]] = {slug: set() for slug in slugs}
    for _ in count():
        firsts = {slug: random.sample((True, False), 2) for slug in slugs}
        for turn in range(2):
            for slug in random.sample(slugs, len(slugs)):
                found = search(CONCEPTS[slug], cards, random, met[slug], first=firsts[slug][turn])
                if not found:
                    raise CommandError(f'No question of "{slug}" can be made from these cards.')
                met[slug].add(found.deciding)
                yield found


def _address(found: Generated) -> str:
    return reverse("variations:question", args=[found.concept.slug, found.seed])


def _words(found: Generated, offers: Sequence[Option]) -> list[str]:
    content = found.content
    objects = replay(read(content.record).games[0]).end.objects
    names = {id_: title(obj) for id_, obj in objects.items()}
    values = {id(option): value for value, option in content.by_value.items()}
    return [in_full(content, values[id(each)], names) for each in offers]


def _as_json(found: Generated, offers: Sequence[Option]) -> dict[str, Any]:
    content, request = found.content, found.asked.about(found.content.record)
    if content.tap:
        (name,) = content.requests
        request = content.request(f"{name} {content.expected[0]}").about(content.record)
    return {
        "concept": found.concept.slug,
        "request": request,
        "verdict": rule_on(request, pool().cards).verdict.value,
        "seed": found.seed,
        "address": _address(found),
        "deciding": found.deciding,
        "title": content.title,
        "prompt": content.prompt,
        "record": content.record,
        "form": content.form.value,
        "options": [
            {"text": text, "right": each.right, "why": each.why}
            for each, text in zip(offers, _words(found, offers), strict=True)
        ],
    }


def _as_text(number: int, found: Generated, offers: Sequence[Option]) -> Iterator[str]:
    content, lettered = found.content, dict(zip("abcdefghijkl", offers, strict=False))
    yield f"{number}. {content.title}  {_address(found)}\n"
    yield from (f"    {line}" for line in content.record.splitlines())
    yield f"\n{wrapped(content.prompt)}\n"
    if content.form.is_typed:  # its options would give it away
        (right,) = (each for each in offers if each.right)
        ids = sorted(content.expected[0].split(BETWEEN)) if content.form is Form.ORDER else ()
        yield wrapped(f"  {wording(content.form).on_screen} {' '.join(ids)}")
        yield "\nAnswer:"
        yield wrapped(f"  {_words(found, [right])[0]}. {right.why}", hang=2) + "\n"
        return
    for letter, text in zip(lettered, _words(found, offers), strict=True):
        yield wrapped(f"  {letter}) {text}", hang=5)
    yield "\nAnswer:"
    for letter, each in lettered.items():
        if each.right:
            yield wrapped(f"  {letter}) {each.why}", hang=5)
    yield ""
