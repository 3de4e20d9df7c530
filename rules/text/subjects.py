"""What a clause is about, and what its pronouns go on to mean."""

import re
from dataclasses import replace

from rules.abilities.terms import (
    ANYTHING,
    CREATURE,
    PERMANENT,
    YOURS,
    AnyOf,
    Aspect,
    Compare,
    IsTarget,
    Itself,
    NextSpell,
    Not,
    NthSpell,
    Referent,
    Related,
    Relation,
    Sort,
    Status,
    Test,
    Trait,
    Unread,
    Unrecorded,
    conjuncts,
    every,
    some,
)
from rules.text import nouns, references, selections
from rules.text.cursor import LONGEST_LIST, Context, Cursor, Match, Table
from rules.text.vocabulary import ORDINAL, VERB, ordinal

ARRIVES = re.compile(
    r"(?i)\b(?:creates?|amass|manifest|cloak|populate|incubate)\b|(?:to|onto) the battlefield"
)
# Words between a noun and its verb that can only narrow the noun.
_NARROWING = (
    r"(?:of|with|that|attacking|controlled|attached|from|in|(?:you|they) cast|each turn|this turn)"
    rf"(?:(?! or | and/or )[^,.§])*?(?= {VERB}\b)(?<!that)"
)


def _next_spell(_: Match, cursor: Cursor) -> Test | None:
    kind = nouns.noun_phrase(cursor)
    if not kind or Status.CAST not in conjuncts(kind) or not cursor.take("this turn"):
        return None
    return NextSpell(kind)


def _nth_spell(match: Match, cursor: Cursor) -> Test | None:
    """ "The first creature spell you cast each turn"."""
    kind = nouns.noun_phrase(cursor)
    if not kind or Status.CAST not in conjuncts(kind) or not cursor.take("each turn"):
        return None
    return NthSpell(kind, ordinal(match[1]))


_PAIRED = Related(Relation.PAIRED_WITH, Referent.SELF)
_BOTH = some(Referent.SELF, every(PERMANENT, CREATURE, YOURS, _PAIRED))


def _its_abilities(cursor: Cursor) -> Test | None:
    source = references.particular(cursor)
    return (
        selections.abilities_of(source)
        if source and cursor.take("'s activated abilities")
        else None
    )


_SUBJECTS: Table[Test] = (
    ("each of those creatures(?= has| gets)", lambda m, c: _BOTH if "paired" in c.text else None),
    (
        "both creatures",
        lambda m, c: _BOTH,
    ),
    (
        "[Tt]hey|(?:[Ee]ach of )?(?:[Tt]hose|[Tt]he chosen) [A-Za-z]+s|[Ee]ach of them",
        lambda m, c: c.context.that,
    ),
    (r"(?=\S+ \S+'s activated)", lambda m, c: _its_abilities(c)),
    ("each of(?= @)", lambda m, c: references.particular(c)),
    ("[Tt]he tokens?(?: created this way)?|[Tt]hat token", lambda m, c: Referent.ARRIVED),
    ("[Tt]he next", _next_spell),
    (f"the ({ORDINAL})", _nth_spell),
    ("(?:its|their) activated abilities", lambda m, c: selections.abilities_of(c.context.subject)),
    (
        "activated abilities of",
        lambda m, c: (source := single(c)) and selections.abilities_of(source),
    ),
    (
        "([Ee]quip|[Cc]ycling|[Nn]injutsu|[Ll]oyalty) abilities you activate",
        lambda m, c: every(
            Sort.ACTIVATED,
            YOURS,
            Sort.LOYALTY if m[1].lower() == "loyalty" else Trait(Aspect.KEYWORD, m[1].lower()),
        ),
    ),
    (
        "[Tt]he (first|next)",
        lambda m, c: (kind := _group(c)) and every(kind, Unrecorded(f"which is the {m[1]} one")),
    ),
)


def _group(cursor: Cursor) -> Test | None:
    start = cursor.at
    test = nouns.group(cursor)
    # A capital at the start may be a verb, so only a common noun is trusted with unread words.
    common = re.search(
        r"(?i)\b(?:creature|permanent|spell|land|card)s?\b", cursor.text[start : cursor.at]
    )
    if test and common and not cursor.peek(VERB) and (rest := cursor.take(_NARROWING)):
        return every(test, Unread(rest[0].strip()))
    return test


def single(cursor: Cursor) -> Test | None:
    if found := cursor.first(_SUBJECTS):
        return found
    start = cursor.at
    found = references.particular(cursor) or references.player(cursor)
    if found and not cursor.peek("controls?|owns?|cast"):
        return found
    cursor.at = start
    cursor.take("[Aa]ll|[Ee]ach")
    other = cursor.take("[Oo]ther")
    test = _group(cursor)
    return every(test, Not(cursor.context.other)) if test and other else test


def subject(cursor: Cursor) -> Test | None:
    found: list[Test] = []
    while test := cursor.attempt(single, after=",? ?and|," if found else ""):
        found.append(test)
        if cursor.peek(VERB) or len(found) == LONGEST_LIST:
            break
        if len(found) == 1:  # "target creature and each other creature that shares a color with it"
            cursor.context.speak_of(test)
    return some(*found) if found else None


def plural(cursor: Cursor) -> Test | None:
    return references.plural(cursor) or (
        references.particular(cursor) if cursor.peek(r"@\d+") else None
    )


def is_one_player(who: Test) -> bool:
    """Rather than each of those who fit."""

    def names_one(part: Test) -> bool:
        if isinstance(part, Related):
            return part.relation in (Relation.CONTROLS, Relation.OWNS)
        return not isinstance(part, Not | AnyOf | Compare | Itself) and part not in _ANYONE

    return any(map(names_one, conjuncts(who)))


_ANYONE = (Sort.PLAYER, Referent.OPPONENT)


def starts_clause(text: str, at: int, context: Context) -> bool:
    probe = Cursor(text, replace(context), at)
    return bool(subject(probe) and probe.peek(VERB))


_SELF_ONLY = re.compile(r"(?i)(?:you may have |as )?~(?:'s)? (?!and\b)|its (?:power|toughness)")
_OTHERS_CHANGE = re.compile(
    r"\b(?:creatures|permanents|lands|artifacts|each|all|you (?:gain|have))\b.* "
    r"(?:gets?|gains?|have|has|loses?|becomes?|are|face down)\b"
)
_OPEN_ENDED = re.compile(
    r"(?i)\b(?:each(?! equal)|all(?! instances| other \w*\s?(?:abilities|types)| abilities)"
    r"|creatures|permanents|spells?|same|the (?:creature|permanent|land|artifact|other))\b"
    r"|\b(?:an?|another|other|you) (?:[\w-]+ ){0,3}(?:you control|gains?|have)"
)


def possible_subject(words: str, context: Context) -> Test:
    """What unread words could be about: the objects that they name, if they name no others."""
    if _SELF_ONLY.match(words) and not _OTHERS_CHANGE.search(words):
        return context.it if words.lower().startswith("its") else Referent.SELF
    if _OPEN_ENDED.search(words):
        return ANYTHING
    named: list[Test] = [IsTarget(int(index)) for index in re.findall(r"@(\d+)", words)]
    for pattern, meant in (
        (r"(?i)\b(?:it|its|it's|he|she|his|her)\b", context.it),
        (r"(?i)\b(?:that|those|they|them)\b", context.that),
        (r"(?i)\b(?:enchanted|equipped) ", Referent.HOST),
        ("~", Referent.SELF),
    ):
        if re.search(pattern, words):
            named.append(meant)
    return some(*named) if named else ANYTHING


def _described(words: str, context: Context) -> Test | None:
    """The permanents that a command acts on: "untap all creatures you control"."""
    for phrase in re.finditer(r"\b(?:(all|each)|an?|another|up to \w+)( other)? ", words):
        kind = nouns.noun_phrase(cursor := Cursor(words, context, phrase.end()))
        if kind and PERMANENT in conjuncts(kind):
            if re.search(r"\b[Cc]hoose $", words[: phrase.start()]):
                return every(kind, Referent.CHOSEN)
            if (
                phrase[1]
                and cursor.peek(r"$|[.,]|and|to")
                and not words[: phrase.start()].endswith("for ")
            ):
                return every(kind, Not(context.other)) if phrase[2] else kind
            # "It" may be that one, or still whatever it was before.
            return every(some(kind, context.it), Unread(words))
    return None


def note_mentions(words: str, context: Context) -> None:
    """Update what "it" and "that creature" mean, after words that were otherwise passed over."""
    if ARRIVES.search(words):
        context.it = context.that = context.doer = Referent.ARRIVED
        context.moved = True
        return
    words = re.sub(r"(?i)\b(?:if|unless|where X is|equal to|for each) [^,]*", "", words)
    indexes = dict.fromkeys(map(int, re.findall(r"@(\d+)", words)))
    found: list[Test] = [IsTarget(each) for each in indexes if each not in context.player_targets]
    if re.search(r"(?i)\b(?:enchanted|equipped) (?:creature|permanent|land)\b", words):
        found.append(Referent.HOST)
    if not found and (kind := _described(words, context)):
        found.append(kind)
    if found:
        meant = found[0] if len(found) == 1 else every(some(*found), Unread(words))
        context.it = context.that = context.doer = meant
    elif re.search(r"(?:\b(?:on|[Uu]ntap|[Tt]ap|[Tt]ransform|[Rr]egenerate) |^)~", words):
        context.it = context.it if context.spell else Referent.SELF
    elif re.search(
        r"(?i)\b(?:exile|reveal|cast|copy|mill|discard|search)\b.*\b(?:cards?|spell)\b", words
    ):
        card = every(Not(PERMANENT), Not(Sort.PLAYER))
        context.it = every(some(card, context.it), Unread(words))
        context.that = every(some(card, context.that), Unread(words))
    context.card = context.pile = None
