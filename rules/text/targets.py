"""Find each instance of the word "target" in a sentence, and read its phrase whole."""

import re
from dataclasses import dataclass

from rules.abilities.ability import Requirement
from rules.abilities.terms import (
    PERMANENT,
    Amount,
    Aspect,
    Compare,
    InZone,
    IsTarget,
    Not,
    Referent,
    Related,
    Relation,
    Scaled,
    Sort,
    Test,
    Together,
    Trait,
    Unread,
    Unrecorded,
    conjuncts,
    controller_of,
    every,
    places,
    some,
)
from rules.abilities.value import parts
from rules.text import amounts, nouns, plain, qualifiers, references
from rules.text.cursor import LONGEST_SENTENCE, Context, Cursor
from rules.text.vocabulary import NUMBER, number
from rules.text.words import word

TARGET_WORD = re.compile(r"\b[Tt]argets?\b")
_ANY_TARGET = some(
    every(
        PERMANENT, some(*(Trait(Aspect.TYPE, t) for t in ("creature", "planeswalker", "battle")))
    ),
    Sort.PLAYER,
)

# The word as a verb, or speaking of targets chosen elsewhere.
_MENTION_BEFORE = re.compile(
    r"(?i)(?:'s|~) $|\b(?:new|the|single|legal|illegal|those|its|their|could|can|can't"
    r"|must|it|copy|spell"
    r"|ability|choosing|change a|change any|the number of|same|that's a|as a|with one or more"
    r"|has one or more|chooses one or more|target or|Changing|has any|first|still"
    r"|either|both|chosen|has only one|or ability,) $"
)
_MENTION_AFTER = re.compile(
    r" (?:beyond|only|an?|you|~|it|one or more|is|are|of|for the copy|can't be changed)(?![\w'])"
)
_COUNT = re.compile(
    rf"(?i)(?:(?P<up_to>up to )?(?P<n>{NUMBER}|X|that many)|(?P<any_number>any number of)"
    r"|(?P<one_or_more>one or more)|one or (?P<two>two)|one, two, or (?P<three>three)"
    r"|(?P<any>any))?"
    r" ?(?P<other>another|other|an additional|a second|a third|a fourth)? ?$"
)
_DIVIDED = re.compile(
    r"(?i)(?:(?:deals?|prevent the next|distribute) (?P<total>\w+)\b(?P<plus> plus| times)?.*)?"
    r"(?:divided (?P<how>as you choose|as its controller chooses|evenly)[^.]*|counters) among $"
)

_VERBS = (
    "gets?|gains?|loses?|has|have|deals?|fights?|becomes?|can't|can|may|must|doesn't|don't|do"
    "|draws?|discards?|mills?|sacrifices?|reveals?|exiles?|creates?|shuffles?|puts?|chooses?"
    "|returns?|searches|search|looks?|takes?|skips?|attacks?|blocks?|phases?|explores?|connives?"
    "|would|is|are|isn't|controls?|owns?|pays?|scries|untaps?|taps?|adds?|assigns?|dies|leaves"
    "|investigates|endures|exchanges?|plays?|casts?|copies|flips?|rolls?|surveils?|activates?"
    "|manifests?|amasses|removes?|cycles|guesses|names|separates|faces|blights|perpetually|gives"
    "|destroys|does|adapts|secretly|separate"
    "|destroy|exile|tap|untap|counter|attach|scry|regenerate|goad|prevent|investigate|surveil"
    "|transform|remove|copy|choose|repeat|turn|cloak|suspect|proliferate|switch|double|give"
)
# A phrase has been read whole only if what comes next can't be a part of it.
_END = (
    r"$|[.;:]|'s?|,(?! (?:except (?!it\b|that\b|the\b|they\b|its\b|it's|his|her|he's"
    r"|she's)|but not|each of which))"
    rf"|(?:each |both |also )?(?:{_VERBS})"
    r"|to|into|onto|until|instead|if|unless|then|for|as|equal|where|at|during|this (?:turn|combat)"
    r"|on (?:top|the (?:top|bottom)|their choice|your choice)|from (?:combat|the top)|rather"
    r"|without paying|face (?:up|down)|twice|again|except (?:it|its|it's|that|the)"
    r"|a number of|an amount of|instead|by|in any order|in a random order|three times|X times"
    r"|(?:and|(?:and/)?or(?! that(?:'s| is| has| was| are) ))"
    r" (?:(?:up to \w+ |any number of |\w+ )?(?:other |another )?target"
    rf"|{_VERBS}|any|~|you|it|its|it's|each|all|that|those|the|they|their|an? |an?|then|if|another"
    r"|\d+|X|half|twice|two|three|four|up to|until|there|any number|your|this|he|she|to|target)"
    r"|under (?:\S+ ){1,3}control|and (?=(?:other )?(?:creatures|permanents))"
)
_UNREAD_LIST = rf"(?:, (?!{_VERBS}|then|if|where)(?:(?! ?target)[\w' -]){{1,24}})+, (?:and/)?or"
_WIDENS = re.compile(r"^,? ?and\b|\bor (?!less|greater|more|fewer|equal)")
# "Target creature card and target land card from your graveyard" states the zone once.
_SHARED_ZONE = r"(?:,|and)[^.]*?\bcards?\b(?:(?!target)[^.,])*?(?= (?:from|in) [\w' ]+ graveyard)"
_MANNER = re.compile(r" with (?:an?|\w+) (?![+-])\S+ counters? on (?:it|them)")


@dataclass(frozen=True, slots=True)
class Found:
    requirements: list[Requirement]
    unread: list[Unread]
    marked: str  # the sentence with each target phrase replaced by @ and its index


def find(sentence: str, context: Context, earlier: list[Requirement]) -> Found:
    if len(sentence) > LONGEST_SENTENCE and TARGET_WORD.search(sentence):
        return Found([], [Unread(sentence)], sentence)
    requirements: list[Requirement] = []
    unread: list[Unread] = []
    marked, copied = "", 0
    it, that, player, players = context.it, context.that, context.player, dict(context.players)
    for match in TARGET_WORD.finditer(sentence):
        before, after = sentence[: match.start()], sentence[match.end() :]
        if _is_mention(before, match[0], after):
            continue
        read = _requirement(sentence, match, context, earlier + requirements)
        if not read:
            unread.append(Unread(sentence))
            continue
        requirement, start, end = read
        requirements.append(requirement)
        if start >= copied:  # otherwise it is inside the last phrase
            marked += f"{sentence[copied:start]}@{requirement.index}"
            copied = end
        if Sort.PLAYER in requirement.places:
            context.player = IsTarget(requirement.index)
        if requirement.places == {Sort.PLAYER}:
            context.player_targets |= {requirement.index}
        else:
            context.it = context.that = IsTarget(requirement.index)
        if requirement.per_player is None and _names_a_player(requirement):
            context.player = controller_of(IsTarget(requirement.index))
        if IsTarget(requirement.index) in parts(context.player):
            players[requirement.index] = context.player
        if Sort.ABILITY in conjuncts(requirement.test):
            context.ability_targets |= {requirement.index}
    context.it, context.that, context.player, context.players = it, that, player, players
    return Found(requirements, unread, marked + sentence[copied:])


def _names_a_player(requirement: Requirement) -> bool:
    """After "target creature an opponent controls", "that player" is its controller."""
    holders = (Related(Relation.CONTROLLER, who) for who in (Referent.OPPONENT, Sort.PLAYER))
    return requirement.most == 1 and any(each in conjuncts(requirement.test) for each in holders)


def has_instance(text: str) -> bool:
    found = TARGET_WORD.finditer(text)
    return any(not _is_mention(text[: m.start()], m[0], text[m.end() :]) for m in found)


def _is_mention(before: str, target: str, after: str) -> bool:
    following = word(Cursor(after, Context()))
    if re.search(r"\b(?:that|each|every|a|per) $", before, re.IGNORECASE):
        verb = re.search(r"(?:cast|activate|spells|abilities) that $", before)
        return bool(verb) or target.endswith("s") or not following or following.plural
    if following and not target.endswith("s") and not re.search(r"\b(?:the|new) $", before, re.I):
        return False
    if _MENTION_BEFORE.search(before):
        return True
    count = _COUNT.search(before[-40:])
    return bool(_MENTION_AFTER.match(after)) and not (count and count[0].strip())


def _requirement(
    sentence: str, match: re.Match[str], context: Context, earlier: list[Requirement]
) -> tuple[Requirement, int, int] | None:
    boundaries = re.finditer(r"(?<![\w/+{-])|$", sentence[: match.start()])
    counts = (_COUNT.match(sentence, each.start(), match.start()) for each in boundaries)
    count = next(filter(None, counts))
    start = count.start() + len(count[0]) - len(count[0].lstrip())
    before = sentence[:start]
    index = context.next_target
    context.next_target += 1

    cursor = Cursor(sentence, context, match.end())
    test = None if match[0].endswith("s") else _description(cursor, before)
    any_target = test is None and bool(count[0].strip()) and not cursor.peek(r"(?-i:[A-Z])\w+")
    if any_target:
        test = every(_ANY_TARGET, *_qualifiers(cursor))
    if test is None:
        if not cursor.peek(r"[\w-]+") or match[0].endswith("s"):
            context.next_target -= 1
            return None
        test = Unread(_leftover(cursor))
    elif cursor.peek(_UNREAD_LIST) or not (cursor.peek(_END) or _is_manner(cursor, before)):
        rest = _leftover(cursor)
        # Unread alternatives could widen the description; anything else only narrows it.
        test = Unread(rest) if _WIDENS.search(rest) else every(*_settled(test), Unread(rest))

    words = plain.readable(sentence[start : cursor.at])
    least, most = _numbers(count, context, before)
    requirement = Requirement(
        index=index,
        words=words if words.startswith("X") else words[0].lower() + words[1:],
        test=test,
        places=places(test),
        least=least,
        most=most,
        any_target=any_target,
        together=tuple(part for part in parts(test) if isinstance(part, Together)),
    )
    if cursor.peek("as you (?:activate this ability|cast ~)"):
        kept = (part for part in conjuncts(test) if isinstance(part, Referent | Sort | InZone))
        requirement = requirement.but(rechecked=every(*kept))
    if most == 1 and earlier:
        requirement = _like_the_last(requirement, earlier[-1])
    if count["other"]:
        requirement = _another(requirement, earlier, before, context)
    return _repeated(_divided(requirement, before, context), before, cursor), start, cursor.at


def _settled(test: Test) -> list[Test]:
    """What unread words can't undo. They may carry on a negation or a number, and so relax it."""
    found = conjuncts(test)
    open_ended = [any(isinstance(p, Not | Compare) for p in parts(each)) for each in found]
    if not any(open_ended[-1:]):
        return list(found)
    return [each for each, loose in zip(found, open_ended, strict=True) if not loose]


def _description(cursor: Cursor, before: str) -> Test | None:
    manner = _MANNER.search(cursor.text, cursor.at)
    if manner and re.search(r"(?i)\bexile $", before):
        # "Exile target spell with three time counters on it" says how it is exiled.
        short = Cursor(cursor.text[: manner.start()], cursor.context, cursor.at)
        test = nouns.noun_phrase(short)
        if test and short.done:
            cursor.at = short.at
            doubtful = PERMANENT in conjuncts(test) and manner[0].startswith(" with a")
            return every(test, Unread(manner[0].strip())) if doubtful else test
    # "Two target instant and sorcery cards" means either kind.
    plural = cursor.peek(r"\w+ and \w+ cards")
    test = nouns.noun_phrase(cursor, group=bool(plural))
    if test and nouns.NO_ZONE in conjuncts(test) and (shared := cursor.peek(_SHARED_ZONE)):
        after = Cursor(cursor.text, cursor.context, shared.end())
        zone = qualifiers.qualifier(after, "card")
        rest = [part for part in conjuncts(test) if part != nouns.NO_ZONE]
        if each := after.peek("each (?:with|that) [^,.]*"):
            rest.append(qualifiers.qualifier(after, "card") or Unread(each[0].strip()))
        return every(*rest, zone) if zone else test
    return test


def _is_manner(cursor: Cursor, before: str) -> bool:
    return bool(_MANNER.match(cursor.text, cursor.at) and re.search(r"(?i)\bexile $", before))


def _qualifiers(cursor: Cursor) -> list[Test]:
    found = []
    while test := qualifiers.qualifier(cursor, None):
        found.append(test)
    return found


def _leftover(cursor: Cursor) -> str:
    """The unread words, as far as the next verb or stop."""
    stop = re.compile(r"[.;]|$|, then | (?:gets?|gains?|becomes?|loses?|until|target) ")
    end = stop.search(cursor.text, min(cursor.at + 1, len(cursor.text)))
    start, cursor.at = cursor.at, end.start() if end else len(cursor.text)
    return cursor.text[start : cursor.at].strip()


def _numbers(count: re.Match[str], context: Context, before: str) -> tuple[Amount, Amount | None]:
    if count["n"]:
        word = count["n"].lower()
        value: Amount
        if before.endswith("twice "):
            return (0 if before.endswith("up to twice ") else Scaled(context.x, 2)), Scaled(
                context.x, 2
            )
        if re.search(r"\b(?:half|plus|minus|times|than|least) $", before):
            value = Unread(f"{before[-20:]}{count[0]}target")
        elif word == "that many":
            value = context.many
        else:
            value = context.x if word == "x" else number(word)
        return 0 if count["up_to"] else value, value
    if count["any_number"]:
        return 0, None  # CR 107.1c
    if count["one_or_more"]:
        return 1, None
    if re.search(r"\ba number of $", before):
        return (Unread("a number of targets"),) * 2
    return 1, 2 if count["two"] else 3 if count["three"] else 1


def _like_the_last(requirement: Requirement, last: Requirement) -> Requirement:
    """One target "with the same controller" is held to the target before it."""
    same = [each for each in requirement.together if each.feature is Relation.CONTROLLER]
    if not same:
        return requirement
    tie: Test = Related(Relation.CONTROLLER, controller_of(IsTarget(last.index)))
    rest = (part for part in conjuncts(requirement.test) if part not in same)
    return requirement.but(test=every(*rest, tie if same[0].same else Not(tie)), together=())


def _another(
    requirement: Requirement, earlier: list[Requirement], before: str, context: Context
) -> Requirement:
    """ "Another" than the earlier targets, or else than what the ability has been speaking of."""
    rivals = [each for each in earlier if each.places & requirement.places]
    if rivals:
        # If those had to be other than the source, so does this.
        shunned = [Not(Referent.SELF)] if Not(Referent.SELF) in conjuncts(rivals[-1].test) else []
        return requirement.but(
            test=every(requirement.test, *shunned),
            differs_from=tuple(each.index for each in rivals),
        )
    other: Test
    if requirement.places == {Sort.PLAYER}:
        other = context.player if "that player" in before else Referent.YOU
    elif re.search(r"(?i)\b(?:enchanted|equipped) creature (?:deals|fights?)\b", before):
        other = Referent.HOST
    elif context.spell or re.search(r"~ (?:deals|fights|and|gets)", before):
        other = Referent.SELF
    else:
        other = context.other
    return requirement.but(test=every(requirement.test, Not(other)))


def _divided(requirement: Requirement, before: str, context: Context) -> Requirement:
    divided = _DIVIDED.search(before) if before.endswith("among ") else None
    if not divided or divided["how"] == "evenly":
        return requirement
    total = None
    if divided["total"] and not divided["plus"]:
        total = amounts.amount(Cursor(divided["total"], context))
    return requirement.but(divides=Unrecorded("how much is divided") if total is None else total)


def _repeated(requirement: Requirement, before: str, cursor: Cursor) -> Requirement:
    """ "For each opponent, destroy target creature that player controls" is one for each."""
    each = re.search(r"(?i)\bfor (each|any number of) ([^,]+), ", before)
    if each and not TARGET_WORD.search(each[2]):
        who = references.player(Cursor(f"each {each[2].removesuffix('s')}", cursor.context))
        if who and re.fullmatch(r"(?:other )?(?:opponent|player)s?", each[2]):
            holder = Relation.CONTROLLER if PERMANENT.zone in requirement.places else Relation.OWNER
            one_each = Together(f"for each {each[2].removesuffix('s')}", holder, same=False)
            single = requirement.most == 1 and cursor.context.player in parts(requirement.test)
            if single or requirement.most is None:
                return requirement.but(
                    least=requirement.least if each[1] == "each" else 0,
                    per_player=who if single else None,
                    together=(*requirement.together, one_each) if single else requirement.together,
                )
        if not re.match("kind of counter|counter", each[2]):
            many = Unread(each[0].strip(" ,"))
            return requirement.but(least=many if requirement.least else 0, most=many)
    if re.search(r"(?i)\bchoose $", before) and (again := cursor.peek(r"for each [^.,]+")):
        many = Unread(again[0].strip())
        return requirement.but(least=many, most=many)
    return requirement
