import json
import logging
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.boards import files
from quiz.boards.explanation import conclusion
from quiz.common.commands import FizzleCommand, wrapped
from quiz.reference.cards import card_source
from quiz.site.rulings import reply_to
from records.errors import RecordError
from records.requests import ASKS, RequestError, rule_on
from rules.ruling import REFERENCE_EDITION, Outcome, Ruling, Step
from rules.state.wording import listed

_USAGE = "%(prog)s FILE ASK OBJECT [options of that ask]\n       %(prog)s --jsonl"
_FIELDS = {field.name: (name, field) for name, ask in ASKS.items() for field in ask.fields}

logger = logging.getLogger(__name__)


class Command(FizzleCommand):
    help = "Rule on one object in a record, or on many requests from a program."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = _USAGE
        add = parser.add_argument
        add("file", nargs="?", metavar="FILE", help=files.HELP)
        add("ask", nargs="?", metavar="ASK", help=listed(ASKS, "or"))
        add("object", nargs="?", metavar="OBJECT", help="its id, as '#2' or 2")
        for name, (ask, field) in _FIELDS.items():
            what = listed(field.choices, "or") if field.choices else field.what.split(", such")[0]
            nargs = "+" if field.many else None
            kind = _answer if field.kind is object else field.kind
            add(f"--{name}", nargs=nargs, type=kind, help=f"for {ask}: {what}")
        add("--jsonl", action="store_true", help="a JSON request a line in, a reply a line out")

    def handle(self, *args: Any, file: str | None, jsonl: bool, **options: Any) -> str | None:
        fields = ("ask", "object", *_FIELDS)
        request = {name: options[name] for name in fields if options[name] is not None}
        if jsonl:
            if file or request:
                raise CommandError("--jsonl reads standard input, and takes nothing else.")
            self._answer_lines()
            return None
        question = ASKS.get(request.get("ask", ""))
        if file is None or ("object" not in request and (not question or question.takes_object)):
            raise CommandError(
                "Give a FILE, an ASK and an OBJECT, as in: fizzle judge game.mtgr resolution '#2'. "
                "Without the quotes, a shell drops everything from the # on."
            )
        if "object" in request:
            request["object"] = _id(request["object"])
        if "to" in request:
            request["to"] = [_id(target) for target in request["to"]]
        try:
            ruling = rule_on(request | {"record": files.text_of(file)}, card_source())
        except (RecordError, RequestError) as error:
            raise CommandError(error) from error
        return "\n".join(_for_people(ruling))

    def _answer_lines(self) -> None:
        failures = 0
        for line in sys.stdin.buffer:
            if not line.strip():
                continue
            try:
                reply = reply_to(line)
            except Exception:  # a defect of ours mustn't cost the later requests their replies
                logger.exception("A ruling failed")
                reply = {"error": "Fizzle failed on this request. Standard error has the details."}
                failures += 1
            self.stdout.write(json.dumps(reply))
            self.stdout.flush()
        if failures:
            raise CommandError(f"Fizzle failed on {failures} of the requests.")


def _answer(typed: str) -> object:
    """JSON, or a bare word."""
    try:
        return json.loads(typed)
    except ValueError:
        return typed


def _id(typed: str) -> str:
    """A bare number stands for an id, since # begins a comment in a shell."""
    return f"#{typed}" if typed.isdecimal() else typed


def _for_people(ruling: Ruling) -> Iterator[str]:
    yield f"Verdict: {ruling.verdict}"
    if ruling.otherwise:
        yield f"If what is unknown has no bearing: {ruling.otherwise}"
    if ruling.illegal:
        yield f"Illegal: {', '.join(ruling.illegal)}"
    for number, options in enumerate(ruling.options or (), 1):
        yield wrapped(f"Target {number} may be: {', '.join(options) or 'nothing'}", hang=2)
    for name, value in ruling.characteristics.as_reply().items() if ruling.characteristics else ():
        if value not in (None, []):
            shown = "; ".join(value) if isinstance(value, list) else value
            yield wrapped(f"{name.replace('_', ' ').capitalize()}: {shown}", hang=2)
    unknown = [step for step in ruling.steps if step.outcome is Outcome.UNKNOWN]
    if deciding := (unknown if ruling.otherwise else ruling.deciding):
        yield "\nBecause:"
        yield from map(_step, deciding)
    if ruling.layers:
        yield f"\nLayer by layer (Comprehensive Rules of {REFERENCE_EDITION}):"
        yield from _by_layer(ruling)
        return
    yield f"\nEvery check (Comprehensive Rules of {REFERENCE_EDITION}):"
    yield from map(_step, ruling.steps)


def _by_layer(ruling: Ruling) -> Iterator[str]:
    for layer, rows in groupby(ruling.layers, lambda row: row.layer):
        yield f"  {layer.number:<4}{layer.title} ({layer.rule})"
        for row in rows:
            after = {
                Outcome.FAIL: "doesn't apply",
                Outcome.UNKNOWN: f"in doubt: {row.result}",
            }.get(row.outcome, row.result)
            effect = ": ".join(filter(None, (row.label, row.words)))
            yield wrapped(f"      {effect} -> {after}", hang=8)
            yield wrapped(f"        {row.why} ({row.reason.rule})", hang=8)
    for step in conclusion(ruling):
        yield wrapped(f"  {step.text}", hang=2)


def _step(step: Step) -> str:
    label = f"  {step.outcome:<8}{step.rule:<9}"
    return wrapped(label + step.text, hang=len(label))
