"""The text of a spell, an ability or a mode: its targets, its steps and its delayed triggers."""

from __future__ import annotations

import re
from dataclasses import replace

from rules.abilities.ability import Instructions, Requirement, Stackable
from rules.abilities.terms import (
    ANYTHING,
    GivenUp,
    Instead,
    IsTarget,
    Not,
    Paid,
    Referent,
    Remembered,
    Sort,
    Test,
    Unread,
    every,
)
from rules.abilities.value import parts, swapped
from rules.game.position import Zone
from rules.text import (
    amounts,
    conditions,
    passages,
    references,
    targets,
    triggers,
)
from rules.text.cursor import DEEPEST, Context, Cursor, whole

_TRIGGER = r"(?:When|Whenever|At the beginning of|At end of combat|At the end of)\b"
_DELAYED = re.compile(rf"(?:^|(?<=, )|(?<=^Then ))(?i:{_TRIGGER})")
_GOES_ON = re.compile(
    r"It |It's |That |Those |They |If |Then |Untap (?:it|that)|Otherwise|You may choose new"
    r"|You may (?:play|cast) (?:it|th(?:at|ose|em))\b"
)
_RESOLVES_ANYWAY = "This ability still resolves if its target becomes illegal."
# Keyword actions that have targets in them (CR 701.41a, 701.66a).
_ACTIONS = (
    (r"\b[Ss]upport (\d+|X)\b", r"put a +1/+1 counter on each of up to \1 other target creatures"),
    (
        r"\b(?:[Yy]ou )?[Ee]arthbend (\d+|X)\b(, where X is [^.]*)?(?:\. ?|, )?",
        r"target land you control becomes a 0/0 land creature with haste in addition to its other"
        r" types, then put \1 +1/+1 counters on it\2. When it dies or is exiled, return it to"
        r" the battlefield tapped under your control.\n",
    ),
)


def _cost_condition(sentence: str, context: Context) -> Test | None:
    """The optional cost on which a spell's sentence depends."""
    match = re.search(r"(?:^(?:Then )?[Ii]f|\bif) ([^,.]+)", sentence)
    if not match or not context.spell:
        return None
    test = conditions.condition(match[1], replace(context))
    if any(isinstance(part, Paid) for part in parts(test)):
        return test
    paying = re.search(r"additional cost|cost was|as you cast|was cast", match[1])
    return Unread(match[1]) if paying or "instead" in sentence else None


def define_x(text: str, context: Context) -> None:
    if defined := re.search(
        r"(?:, where|\.) X is (.+?)(?:\.|$|, then|, and| as you (?:cast|activate))", text
    ):
        value = whole(amounts.amount, defined[1], context)
        context.x = Unread(f"X is {defined[1]}") if value is None else value


def _each_player(sentence: str, context: Context) -> None:
    if each := re.search(
        r"(?i)\bfor (?:each|any number of) ((?:other )?(?:opponent|player))s?,", sentence
    ):
        who = references.player(Cursor(f"each {each[1].lower()}", context))
        context.player = every(Sort.PLAYER, who or ANYTHING)


def read(text: str, context: Context) -> Instructions:
    shown = passages.unmarked(text, context)
    for pattern, meaning in _ACTIONS:
        text = re.sub(pattern, meaning, text)
    passage, aims = passages.Passage(context), _Targets(context)
    define_x(text, context)
    remaining = [each for each in passages.split(text) if each != _RESOLVES_ANYWAY]
    openers = {first for line in text.split("\n") for first in passages.split(line)[:1]}
    while remaining:
        sentence = remaining.pop(0)
        if given := re.search(r"\b(sacrifice|discard) (?:one or more|any number of) ", sentence):
            context.many = GivenUp(Zone.HAND if given[1] == "discard" else Zone.BATTLEFIELD)
        later = _DELAYED.search(sentence)
        if later and context.depth >= DEEPEST:
            aims.unread.append(Unread(sentence))
        elif later:
            # Sentences that go on about its target are a part of it, unless they open a paragraph.
            while remaining and remaining[0] not in openers and _GOES_ON.match(remaining[0]):
                sentence += f" {remaining.pop(0)}"
            _add_delayed(sentence[: later.start()], sentence[later.start() :], passage, aims)
        else:
            found = aims.add(sentence)
            passage.add(
                found.marked, passages.unmarked(sentence, context), next(iter(remaining), "")
            )
            _after_sentence(found, sentence, context)
    steps = tuple(passage.steps)
    return Instructions(
        shown, tuple(aims.requirements), steps, tuple(aims.unread), _RESOLVES_ANYWAY in text
    )


def _after_sentence(found: targets.Found, sentence: str, context: Context) -> None:
    for each in found.requirements:
        context.player = context.players.get(each.index, context.player)
    if (
        len(found.requirements) == 1
        and context.spell
        and context.it == IsTarget(found.requirements[0].index)
    ):
        context.other = context.it


class _Targets:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.requirements: list[Requirement] = []
        self.unread: list[Unread] = []
        self.latest: list[int] = []  # those of the last sentence that had any

    def add(self, sentence: str) -> targets.Found:
        context, latest = self.context, self.latest
        define_x(sentence, context)
        _each_player(sentence, context)
        cost = _cost_condition(sentence, context)
        instead = bool(re.search(r"\binstead\b", sentence)) and "would" not in sentence
        rivals = [each for each in self.requirements if not (instead and each.index in latest)]
        found = targets.find(sentence, context, rivals)
        self.unread += found.unread
        if found.requirements:
            if instead and latest:
                cost = cost or Unread(sentence)
                self.requirements = [
                    each.but(only_if=Not(cost)) if each.index in latest else each
                    for each in self.requirements
                ]
            self.requirements += [each.but(only_if=cost) for each in found.requirements]
            self.latest = [each.index for each in found.requirements]
        elif instead:
            self.requirements = [_redivided(each, sentence, context) for each in self.requirements]
        if re.search(
            r"(?i)can't target|can't choose[^.]*target|must target(?! a different)", sentence
        ):
            self.unread.append(Unread(sentence))
        return found


def _instead_if(sentence: str, context: Context) -> Test:
    match = re.search(r"\b[Ii]f ([^,.]+)", sentence)
    return conditions.condition(match[1], replace(context)) if match else Unread(sentence)


def _redivided(wanted: Requirement, sentence: str, context: Context) -> Requirement:
    """ "If X is 6 or more, it deals twice X damage divided among them instead"."""
    if wanted.divides is None or not re.search("divide|distribute|among|this way", sentence):
        return wanted
    stated = re.search(r"(?:deals?|the next) (.+?) damage", sentence)
    total = whole(amounts.amount, stated[1], context) if stated else None
    then = Unread(sentence) if total is None else total
    return wanted.but(divides=Instead(_instead_if(sentence, context), then, wanted.divides))


def _remembered(test: Test) -> Test:
    stays = test in (Referent.SELF, Referent.HOST) or isinstance(test, Remembered)
    return test if stays else Remembered(test)


def _add_delayed(before: str, words: str, passage: passages.Passage, aims: _Targets) -> None:
    """A delayed or reflexive trigger chooses its own targets, later (CR 603.7, 603.12)."""
    context = passage.context
    event = triggers.split(words, replace(context))[1]
    marked = aims.add(before + event).marked if targets.has_instance(before + event) else None
    inner = Context(x=context.x, quotes=context.quotes, depth=context.depth + 1, many=context.many)
    inner.it, inner.that, inner.doer = map(_remembered, (context.it, context.that, context.doer))
    inner.card, inner.exiled = context.card and _remembered(context.card), context.exiled
    own = any(isinstance(part, IsTarget) for part in parts(context.player))
    inner.player = every(Sort.PLAYER, Remembered(context.player)) if own else context.player
    shown = passages.unmarked(words, context)
    if marked and (opens := _DELAYED.search(marked)):
        before, words = marked[: opens.start()], marked[opens.start() :] + words[len(event) :]
    trigger, _, effect = triggers.split(words, inner)
    for target in {each for each in parts(trigger) if isinstance(each, IsTarget)}:
        once = swapped(trigger, Remembered(target), target)
        trigger = swapped(once, target, Remembered(target))
        inner.it = inner.that = inner.doer = Remembered(target)
    delayed = Stackable("triggered", shown, read(effect, inner), trigger=trigger)
    passage.set_up(before, delayed)
