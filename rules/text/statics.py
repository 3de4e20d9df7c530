"""A static ability (CR 604), and the zone in which it works."""

import re
from collections.abc import Iterator

from rules.abilities.ability import Keyword, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import CantBeCountered, Effect, Gain
from rules.abilities.events import Does
from rules.abilities.game_rules import DeckRule, Enters, RuleEffect
from rules.abilities.instructions import If, Instruction, Steps
from rules.abilities.outline import effects_in, revised, steps_in
from rules.abilities.terms import ANYTHING, YOURS, Referent, Test, Unread, conjuncts, every
from rules.game.position import Zone
from rules.text import instructions, passages, signals
from rules.text.cursor import Context
from rules.text.words import subtype

# What unread words like these set up happened once, and the record may not show whether it did.
_ONCE = re.compile(r"^As ~ |\b(?:would|spent|[Ww]hen)\b")


def read(said: list[str], words: str, context: Context) -> Static:
    text = " ".join(said)
    context.static = True
    passage = passages.Passage(context)
    instructions.define_x(text, context)
    for sentence, following in zip(said, (*said[1:], ""), strict=True):
        if spared := re.fullmatch(r"This effect doesn't remove (.+)\.", sentence):
            steps = tuple(passage.steps)
            kept = revised(steps, lambda step: _sparing(step, spared[1]))
            passage.steps[:] = kept if kept != steps else (*steps, signals.unread(sentence))
        else:
            passage.add(sentence, passages.unmarked(sentence, context), following)
    steps = tuple(_continuous(_as_it_enters(tuple(passage.steps)), text))
    if _ONCE.search(text) and any(isinstance(each, Unread) for each in steps_in(steps)):
        steps = (If(Unread(text), steps),)
    return Static(words, steps, _zone(text, steps))


def _as_it_enters(steps: Steps) -> Steps:
    """After "As ~ enters, you may pay 2 life.", "If you don't" goes on about that moment."""
    match steps:
        case (RuleEffect(Enters(steps=(_, *_) as first) as rule), *more) if more:
            return (RuleEffect(rule.but(steps=(*first, *more))),)
    return steps


def _continuous(steps: Steps, text: str) -> Iterator[Instruction]:
    """A static ability does nothing just once, so such a reading is a misreading."""
    for step in steps:
        if isinstance(step, If):
            branches = (tuple(_continuous(each, text)) for each in (step.then, step.otherwise))
            yield If(step.condition, *branches)
        elif isinstance(step, Effect | RuleEffect | Unread):
            yield step
        else:
            yield signals.unread(text)
            yield from effects_in((step,), Unread(text))


def _about_itself(step: Instruction) -> bool:
    """It is about casting this card, or about its entering (CR 113.6d-h)."""
    if not isinstance(step, RuleEffect):
        return False
    rule = step.rule
    if isinstance(rule, Enters):
        return rule.what is Referent.SELF
    event = getattr(rule, "event", None)
    of_casting = isinstance(event, Does) and event.action in (Action.CAST, Action.PLAY)
    about = event.what if of_casting and isinstance(event, Does) else None
    return isinstance(rule, DeckRule) or Referent.SELF in conjuncts(about or ANYTHING)


def _zone(text: str, steps: Steps) -> Zone | None:
    """CR 113.6."""
    if ("as you cast it" in text and "target" in text) or re.search(
        "~ (is on|would leave) the stack|~ would resolve|~ has flash", text
    ):
        return Zone.STACK
    if re.search(r"~ is in (?:your|a) graveyard", text) and not text.startswith("Cast"):
        return Zone.GRAVEYARD
    effects = list(effects_in(steps))
    own = [effect for effect in effects if effect.subject is Referent.SELF]
    if own and all(isinstance(change, CantBeCountered) for e in own for change in e.changes):
        return Zone.STACK
    defining = re.match(r"~(?:'s (?:power|toughness)| is (?:all colors|every|also))", text)
    if own and ((defining and own[0].condition == ANYTHING) or "isn't on the battlefield" in text):
        return None
    anywhere = re.search(
        "~ would (?:be put into a graveyard from anywhere|enter)|would discard ~", text
    )
    if not effects and (anywhere or any(map(_about_itself, steps_in(steps)))):
        return None
    return Zone.BATTLEFIELD


def _sparing(step: Instruction, what: str) -> Instruction:
    """CR 702.16n, p."""
    if not isinstance(step, Effect):
        return step
    spares = _spared(what)
    changes = tuple(
        Gain(tuple(a.but(spares=spares) if isinstance(a, Keyword) else a for a in change.abilities))
        if isinstance(change, Gain)
        else change
        for change in step.changes
    )
    return step.but(changes=changes)


def _spared(what: str) -> Test:
    if what in ("~", "Auras"):
        return Referent.SELF if what == "~" else subtype("Aura")
    earlier = re.fullmatch(
        r"Auras(?: and Equipment)?( you control)? (?:that are )?already attached to \w+(?:"
        r" permanents)?",
        what,
    )
    if not earlier:
        return Unread(what)
    return every(YOURS if earlier[1] else ANYTHING, Referent.ATTACHED_EARLIER)
