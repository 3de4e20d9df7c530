"""The sentences of a spell, an ability or a mode: its targets, effects and delayed triggers."""

import re
from dataclasses import replace

from rules.position import Zone
from rules.text import amounts, conditions, effects, references, repeats, subjects, targets
from rules.text.abilities import Effect, Instructions, Requirement, Stackable
from rules.text.cursor import DEEPEST, Context, Cursor, whole
from rules.text.terms import (
    ANYTHING,
    CREATURE,
    Aspect,
    Culprit,
    GivenUp,
    Instead,
    InZone,
    IsTarget,
    Not,
    Paid,
    Related,
    Relation,
    Role,
    SetOff,
    Sort,
    Test,
    Trait,
    Unread,
    Unrecorded,
    Victim,
    conjuncts,
    every,
    parts,
    some,
)

_TRIGGER = r"(?:When|Whenever|At the beginning of|At end of combat|At the end of)\b"
_DELAYED = re.compile(rf"(?:^|(?<=, )|(?<=^Then ))(?i:{_TRIGGER})")
# A comma ends a trigger condition unless it is inside a list.
_CONDITION_END = re.compile(
    r", (?!(?:non[\w-]+|[\w'/-]+(?: [\w'-]+){0,3}, (?:[\w' -]{1,24}, ){0,3}(?:and/or|or|and) "
    r"(?!then|you\b|it\b|draw|put)|(?:and/or|or|and) ))|, (?=(?:if|you|target|it|destroy|exile"
    r"|return|tap|untap|draw|put|create|choose|counter|~|each|another target|up to|scry|that)\b)"
    r"|(?:(?<= enters)|(?<= dies)|(?<= attacks)|(?<=turn)|(?<=step)|(?<=upkeep)), (?=non"
    r"|[A-Z]|search)"
)
_GOES_ON = re.compile(r"It |It's |That |Those |They |If |Then |Untap (?:it|that)")
_UNCLEAR = Unrecorded("which object “it” is")
_ACTIONS = (
    (r"^it enters with [^.,]* counters? on it and (?=gains)", "that spell "),
    (r"\b([Ss])upport (\d+|X)\b", r"put a counter on each of up to \2 other target creatures"),
    (
        r"\b(?:[Yy]ou )?[Ee]arthbend (?:\d+|X)\b",
        "target land you control becomes a 0/0 land creature with haste in addition to its other"
        " types",
    ),
)


def sentences(text: str) -> list[str]:
    """A quoted ability that ends with its own full stop ends the sentence too."""
    return [part for part in re.split(r"(?<=\.) (?=[A-Z~@§+{])|\n", text) if part.strip()]


def unmarked(text: str, context: Context) -> str:
    return re.sub(r"§(\d+)", lambda match: f"“{context.quotes[int(match[1])]}”", text)


def split_trigger(text: str, context: Context) -> tuple[str, str]:
    """The trigger condition, and the effect; the context learns what the condition is about."""
    comma = _CONDITION_END.search(text)
    event, effect = (text[: comma.start()], text[comma.end() :]) if comma else (text, "")
    cursor = Cursor(event, context)
    about = cursor.attempt(conditions.event_subject, after="[Ww]hen(?:ever)?")
    if about and Sort.PLAYER not in conjuncts(about):
        context.it = about
        if about is not Role.SELF and not re.search(r"\b(?:blocks|blocked|damage to) ", event):
            context.that = about
        if about is Role.HOST:
            context.other = about
        elif _could_be_creature(about):  # "another" may be other than the source, or than that
            context.other = some(
                about, every(Role.SELF, Unrecorded("what “another” is other than"))
            )
    elif re.search(r"\bcasts? (?!~)", event):
        only_cast = not re.search(
            r"\b(?:cop(?:y|ies)|activates?|plays?|cycles?|or (?:an?|when))\b", event
        )
        context.that = SetOff(every(InZone(Zone.STACK), Sort.SPELL), only_cast or None)
        context.it = some(context.that, every(Role.SELF, _UNCLEAR))
    elif re.search(r"\b(?:on|to|with|tap|untap|sacrifice) (?:an?|another|one or more) ", event):
        context.it = _UNCLEAR
    if context.it is not Role.SELF and re.match(r"(?:if [^,]*, )?(?:\w+ ){0,4}~", effect):
        context.other = Role.SELF
    if hit := re.search(r"deals? (combat )?damage to (?:a player|(an opponent))", event):
        by = about if isinstance(about, Role) else ANYTHING
        context.player = every(Sort.PLAYER, Victim(by, opponent=any(hit.groups())))
    elif about and re.search(r"becomes? the target of .* an opponent controls$", event):
        aimed_at = about.kind if isinstance(about, SetOff) else about
        context.player = every(Sort.PLAYER, Culprit(Related(Relation.TARGETS, aimed_at)))
    elif re.fullmatch(r"\w+ an opponent casts (?:(?! or (?:an?|when|\w+s) ).)*", event):
        context.player = every(Sort.PLAYER, Culprit(Sort.SPELL))
    elif re.search(
        r"\bopponent|combat damage to a player|attacks? (?:a|one or more) player", event
    ):
        context.player = every(Sort.PLAYER, Role.THE_OPPONENT)
    elif re.search(r"(?:each|that) player's", event):
        context.player = every(Sort.PLAYER, Role.ACTIVE)
    elif "enchanted player" in event:
        context.player = every(Sort.PLAYER, Role.HOST)
    return event, effect


def _could_be_creature(test: Test) -> bool:
    traits = [part for part in parts(test) if isinstance(part, Trait)]
    return not isinstance(test, Role) and (
        not traits or any(each == CREATURE or each.aspect is Aspect.SUBTYPE for each in traits)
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


def without_x(sentence: str) -> str:
    return re.sub(r", where X is [^.]*?(?=\.|$|, then|, and)", "", sentence)


def _each_player(sentence: str, context: Context) -> None:
    if each := re.search(
        r"(?i)\bfor (?:each|any number of) ((?:other )?(?:opponent|player))s?,", sentence
    ):
        who = references.player(Cursor(f"each {each[1].lower()}", context))
        context.player = every(Sort.PLAYER, who or ANYTHING)


def read(text: str, context: Context) -> Instructions:
    shown = unmarked(text, context)
    for pattern, meaning in _ACTIONS:
        text = re.sub(pattern, meaning, text)
    requirements: list[Requirement] = []
    found_effects: list[Effect] = []
    unread: list[Unread] = []
    delayed: list[Stackable] = []
    latest: list[int] = []  # the targets of the last sentence that had any
    previous_effects = 0
    define_x(text, context)
    remaining = sentences(text)
    openers = {first for line in text.split("\n") for first in sentences(line)[:1]}
    while remaining:
        sentence = remaining.pop(0)
        if given := re.search(r"\b(sacrifice|discard) (?:one or more|any number of) ", sentence):
            context.many = GivenUp(Zone.HAND if given[1] == "discard" else Zone.BATTLEFIELD)
        if (later := _DELAYED.search(sentence)) and context.depth >= DEEPEST:
            unread.append(Unread(sentence))
        elif later:
            sentence, trigger = _split_off(sentence, later.start(), remaining, openers, context)
            delayed.append(trigger)
        define_x(sentence, context)
        _each_player(sentence, context)
        cost = _cost_condition(sentence, context)
        instead = bool(re.search(r"\binstead\b", sentence)) and "would" not in sentence
        rivals = [each for each in requirements if not (instead and each.index in latest)]
        that = context.that
        found = targets.find(sentence, context, rivals)
        context.that = that
        unread += found.unread
        if found.requirements:
            if instead and latest:
                cost = cost or Unread(sentence)
                requirements = [
                    replace(each, only_if=Not(cost)) if each.index in latest else each
                    for each in requirements
                ]
            requirements += [replace(each, only_if=cost) for each in found.requirements]
            latest = [each.index for each in found.requirements]
        elif instead:
            requirements = [_redivided(each, sentence, context) for each in requirements]
        if re.search(
            r"(?i)can't target|can't choose[^.]*target|must target(?! a different)", sentence
        ):
            unread.append(Unread(sentence))

        context.after = remaining[0] if remaining else ""
        marked = without_x(found.marked.replace(" instead", "") if instead else found.marked)
        new = effects.read(marked, context, shown=unmarked(sentence, context))
        if found_effects and (again := repeats.same_again(sentence, found_effects[-1], shown)):
            new = again
        if instead and previous_effects:
            found_effects[-previous_effects:] = _replaced(
                found_effects[-previous_effects:], sentence, context
            )
        found_effects += new
        previous_effects = len(new)
        if len(found.requirements) == 1 and not subjects.ARRIVES.search(sentence):
            only = found.requirements[0]
            if only.index not in context.player_targets:
                context.it = context.that = IsTarget(only.index)
                context.other = context.it if context.spell else context.other
    return Instructions(
        shown,
        tuple(requirements),
        tuple(found_effects),
        tuple(unread),
        tuple(delayed),
        resolves_anyway="still resolves if its target" in text,
    )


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
    return replace(wanted, divides=Instead(_instead_if(sentence, context), then, wanted.divides))


def _replaced(earlier: list[Effect], sentence: str, context: Context) -> list[Effect]:
    test = _instead_if(sentence, context)
    return [replace(each, condition=every(each.condition, Not(test))) for each in earlier]


def _split_off(
    sentence: str, start: int, remaining: list[str], openers: set[str], context: Context
) -> tuple[str, Stackable]:
    """A delayed or reflexive trigger chooses its own targets, later (CR 603.7, 603.12)."""
    inner = Context(it=context.it, player=context.player, x=context.x, quotes=context.quotes)
    inner.depth, inner.many = context.depth + 1, context.many
    if not isinstance(inner.it, Role):
        inner.it = inner.that
    if any(isinstance(part, IsTarget) for part in parts(inner.player)):
        inner.player = Context().player
    event, effect = split_trigger(sentence[start:], inner)
    # Sentences that go on about its target, or that follow "when you do", are a part of it.
    # One that opens a paragraph isn't.
    while remaining and remaining[0] not in openers and _GOES_ON.match(remaining[0]):
        effect += f" {remaining.pop(0)}"
    words = unmarked(f"{event}, {effect}", context)
    return sentence[:start] + event, Stackable("triggered", words, read(effect, inner))
