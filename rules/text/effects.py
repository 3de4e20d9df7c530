"""One sentence as continuous effects: who, what changes, on what condition and for how long.

Whatever is left unread becomes a doubtful effect on everything that it might be about.
"""

import re
from dataclasses import dataclass, field, replace

from rules.text import changes, conditions, nouns, references, signals
from rules.text.abilities import (
    Change,
    Duration,
    Effect,
    GainControl,
    MustTarget,
    SilenceWard,
    SwitchPT,
    Until,
    While,
)
from rules.text.changes import Changes
from rules.text.cursor import Context, Cursor, Match, Table
from rules.text.terms import (
    ANYTHING,
    PERMANENT,
    IsTarget,
    Not,
    Related,
    Relation,
    Role,
    Sort,
    Status,
    Test,
    Unread,
    every,
    exists,
    some,
)

_EFFECT_VERB = (
    r"(?:each |all |both |also )?(?:gets?|gains?|has|have|loses?|becomes?|is|are|isn't|aren't|'s|'re"
    r"|can't|can|phases?)"
)
_CLAUSE_BREAK = re.compile(r"(?:,? and|,? then|[,;]|, but) (?:then )?")
_IF = r"(?:[Ii]f|[Aa]s long as|[Uu]nless)"
_HEDGE = re.compile(
    r"(?i)\b(?:if|unless|may|for each|as long as|during|instead|otherwise|while|next time|except)\b"
)


def _as_long_as(match: Match, cursor: Cursor) -> Duration:
    return While(conditions.condition(match[1], cursor.context))


_DURATIONS: Table[Duration] = (
    ("[Uu]ntil end of turn|[Tt]his turn(?! and)", lambda m, c: Until.END_OF_TURN),
    ("[Uu]ntil end of combat(?! on)|[Tt]his combat", lambda m, c: Until.END_OF_COMBAT),
    ("[Uu]ntil your next turn", lambda m, c: Until.YOUR_NEXT_TURN),
    ("[Uu]ntil the end of your next turn", lambda m, c: Until.END_OF_YOUR_NEXT_TURN),
    ("[Ff]or the rest of the game", lambda m, c: Until.FOREVER),
    (
        "until ~ leaves the battlefield",
        lambda m, c: While(exists(every(Role.SELF, PERMANENT))),
    ),
    ("[Ff]or as long as ([^,.]+)", _as_long_as),
    ("[Uu]ntil [^,.]+|This turn and next turn", lambda m, c: While(Unread(m[0].strip()))),
)


def _conditional(match: Match, cursor: Cursor) -> Test:
    test = conditions.condition(match[2], cursor.context)
    return Not(test) if match[1].lower() == "unless" else test


_CONDITIONS: Table[Test] = (
    ("[Dd]uring (?:each of )?your turns?", lambda m, c: conditions.YOUR_TURN),
    ("[Dd]uring turns other than yours", lambda m, c: Not(conditions.YOUR_TURN)),
    (rf"({_IF}) ((?:[^,.]|, (?=(?:\w+, )*(?:and/)?or ))+)", _conditional),
)


def _one_subject(cursor: Cursor) -> Test | None:
    context = cursor.context
    if cursor.take("[Tt]hey|(?:[Ee]ach of )?(?:[Tt]hose|[Tt]he chosen) [A-Za-z]+s|[Ee]ach of them"):
        return context.that
    if cursor.take("[Tt]he (?:tokens?|cop(?:y|ies))|[Tt]hat token"):
        return Role.ARRIVED
    start = cursor.at
    found = references.particular(cursor) or references.player(cursor)
    if found and not cursor.peek("controls?|owns?|cast"):
        return found
    cursor.at = start
    cursor.take("[Aa]ll|[Ee]ach")
    other = cursor.take("[Oo]ther")
    test = nouns.group(cursor)
    if not test or not other:
        return test
    # "Other" than the source or, after a target or an Aura's creature, than that.
    return every(test, Not(context.it if isinstance(context.it, Role | IsTarget) else Role.SELF))


def subject(cursor: Cursor) -> Test | None:
    found: list[Test] = []
    while test := cursor.attempt(_one_subject, after=",? ?and|," if found else ""):
        found.append(test)
        if cursor.peek(_EFFECT_VERB):
            break
        if len(found) == 1 and isinstance(test, IsTarget):
            cursor.context.it = test
    return some(*found) if found else None


@dataclass(slots=True)
class _Clause:
    subject: Test
    changes: Changes
    duration: Duration | None = None
    condition: Test = ANYTHING


@dataclass(slots=True)
class _Sentence:
    cursor: Cursor
    clauses: list[_Clause] = field(default_factory=list)
    duration: Duration | None = None
    condition: Test = ANYTHING

    def read(self) -> None:
        cursor = self.cursor
        while not cursor.done:
            cursor.take("[Tt]hen")
            if self._opening() or self._special() or self._clause():
                cursor.take(_CLAUSE_BREAK.pattern.replace(" (?:then )?", "(?: then)?"))
            else:
                self._skip(None)

    def _opening(self) -> bool:
        """A duration or a condition that governs the rest of the sentence."""
        cursor, start = self.cursor, self.cursor.at
        duration = cursor.first(_DURATIONS)
        condition = None if duration else cursor.first(_CONDITIONS)
        if not (duration or condition) or not cursor.peek(","):
            cursor.at = start
            return False
        self.duration = duration or self.duration
        self.condition = every(self.condition, condition or ANYTHING)
        return True

    def _special(self) -> bool:
        """Effects worded as commands."""
        cursor, start = self.cursor, self.cursor.at
        change: Change = GainControl()
        if cursor.take("(?:[Yy]ou )?[Gg]ain control of|You control(?= enchanted)"):
            affected = cursor.attempt(_one_subject)
        elif cursor.take("[Ss]witch"):
            change = SwitchPT()
            affected = cursor.context.it if cursor.take("its") else references.particular(cursor)
            affected = affected if cursor.take("(?:'s )?power and toughness") else None
        elif cursor.take("Ward abilities of"):
            change = SilenceWard()
            affected = cursor.attempt(_one_subject)
            affected = affected if cursor.take("don't trigger") else None
        elif cursor.take(
            "While an opponent is choosing targets as part of casting .* at least one"
        ):
            chosen_by = every(
                Related(Relation.CONTROLLER, Role.OPPONENT),
                some(every(Sort.SPELL, Status.CAST), Sort.ACTIVATED),
            )
            change, affected = MustTarget(chosen_by), nouns.noun_phrase(cursor)
            affected = affected if cursor.take("if able") else None
        else:
            return False
        if not affected:
            cursor.at = start
            return False
        self._add(affected, (change,))
        self._close(affected, len(self.clauses) - 1)
        return True

    def _clause(self) -> bool:
        cursor, start = self.cursor, self.cursor.at
        if cursor.take("~'s") and (size := cursor.attempt(changes.defined_size)):
            self._add(Role.SELF, size)
            self._close(Role.SELF, len(self.clauses) - 1)
            return True
        cursor.at = start
        optional = cursor.take("[Yy]ou may have")
        affected = subject(cursor)
        if not affected or not cursor.peek(_EFFECT_VERB):
            cursor.at = start
            return False
        if optional:
            self.condition = every(self.condition, Unread("you may"))
        context = cursor.context
        outer = context.it
        context.it = affected if isinstance(affected, Role | IsTarget) else Role.EACH
        if affected is Role.YOU:
            context.it = outer
        first = len(self.clauses)
        while True:
            cursor.take("each|all|both|also")
            begun = cursor.at
            found = changes.predicate(cursor)
            if found is not None and cursor.peek(
                rf"$|[.,;]|and|then|until|this (?:turn|combat)|for|during|{_IF}|instead|except"
            ):
                self._add(affected, found)
                self._close(affected, first)
            else:
                cursor.at = begun
                self._skip(affected)
                if cursor.done or not cursor.peek(_EFFECT_VERB):
                    break
                continue
            if not cursor.take(rf"(?:,? ?and|,|, then|, but)(?= {_EFFECT_VERB}(?![\w']))"):
                break
        if context.it is Role.EACH:
            context.it = context.that = affected
        return True

    def _add(self, affected: Test, found: Changes, condition: Test = ANYTHING) -> None:
        self.clauses.append(_Clause(affected, found, None, every(self.condition, condition)))

    def _close(self, affected: Test, first: int) -> None:
        """Read what trails a predicate; it reaches back to the clause at `first`."""
        cursor = self.cursor
        while not cursor.done and not _CLAUSE_BREAK.match(cursor.rest):
            condition = None
            if duration := cursor.first(_DURATIONS):
                for clause in self.clauses:
                    clause.duration = clause.duration or duration
            elif not (condition := cursor.first(_CONDITIONS)):
                start = cursor.at
                self._skip(affected)
                condition = Unread(cursor.text[start : cursor.at].strip(" ,."))
                cursor.at = self._end_of_skip
            for clause in self.clauses[first:] if condition else ():
                assert condition
                clause.condition = every(clause.condition, condition)
        if more := cursor.take(r",? ?(?:and |or )?(?:from|except|\w+ if|\w+ \w+ if) .*"):
            words = more[0].strip(" ,.")
            previous = self.clauses[-1].changes
            self._add(affected, _unread(cursor.text, cursor.context) or previous, Unread(words))

    _end_of_skip: int = 0

    def _skip(self, affected: Test | None) -> None:
        """Pass over words as far as the next clause that can be read, blurring what they might."""
        cursor, start = self.cursor, self.cursor.at
        end = resume = len(cursor.text)
        for gap in _CLAUSE_BREAK.finditer(cursor.text, start + 1):
            probe = Cursor(cursor.text, replace(cursor.context), gap.end())
            goes_on = affected is not None and probe.peek(_EFFECT_VERB)
            in_token = re.search(
                r"(?i)\bcreates? .*(?:except|with)\b", cursor.text[start : gap.end()]
            )
            if in_token and "then" not in gap[0]:
                continue
            if goes_on or probe.peek(r"(?:until|if|gain control)") or _starts_clause(probe):
                end, resume = gap.start(), gap.end()
                break
        words = cursor.text[start:end].strip(" ,.")
        cursor.at, self._end_of_skip = resume, end
        if affected is None:
            note_mentions(words, cursor.context)
        if found := _unread(words, cursor.context):
            own = affected is not None and not _OTHER_SUBJECT.search(words)
            self._add(
                affected if affected and own else _scope(words, cursor.context),
                found,
                Unread(words),
            )
        ending = re.search(r"until end of turn|until your next turn", words)
        if ending or (found and "this turn" in words):
            turn = Until.YOUR_NEXT_TURN if ending and "next" in ending[0] else Until.END_OF_TURN
            for clause in self.clauses:
                clause.duration = clause.duration or turn
        if affected is None and _HEDGE.search(words):
            self.condition = every(self.condition, Unread(words))


_OTHER_SUBJECT = re.compile(
    r"(?:\b\w+s|control|~|@\d+) (?:gets?|gains?|have|loses?|becomes?|are)\b"
)


def _starts_clause(probe: Cursor) -> bool:
    return bool(subject(probe) and probe.peek(_EFFECT_VERB))


def _unread(words: str, context: Context) -> tuple[Change, ...]:
    def quoted(match: re.Match[str]) -> str:
        index = int(match[1])
        return f"{match[0]} {context.quotes[index] if index < len(context.quotes) else ''}"

    found = signals.possible_changes(words)
    return found and signals.possible_changes(re.sub(r"§(\d+)", quoted, words))


def _scope(words: str, context: Context) -> Test:
    """What unread words could be about: the objects they name, if they name no others."""
    if re.match(r"(?i)(?:you may have |as )?~(?:'s)? (?!and\b)", words) and not re.search(
        r"\b(?:creatures|permanents|lands|artifacts|each|all|you (?:gain|have))\b.* "
        r"(?:gets?|gains?|have|has|loses?|becomes?|are)\b",
        words,
    ):
        return Role.SELF
    if re.search(r"\b(?:each|all|[Ee]ach|All|[Cc]reatures|[Pp]ermanents|[Ss]pells?|same)\b", words):
        return ANYTHING
    named: list[Test] = [IsTarget(int(index)) for index in re.findall(r"@(\d+)", words)]
    if re.search(r"(?i)\b(?:it|its|it's)\b", words):
        named.append(context.it)
    if re.search(r"(?i)\b(?:that|those|they|them)\b", words):
        named.append(context.that)
    if re.search(r"(?i)\b(?:enchanted|equipped) ", words):
        named.append(Role.HOST)
    if "~" in words:
        named.append(Role.SELF)
    if re.search(
        r"(?i)\b(?:an?|another|other|you) (?:[\w-]+ ){0,3}(?:you control|gains?|have)", words
    ):
        return ANYTHING
    return some(*named) if named else ANYTHING


ARRIVES = re.compile(
    r"(?i)\b(?:creates?|amass|manifest|cloak|populate|incubate)\b|(?:to|onto) the battlefield"
)


def note_mentions(words: str, context: Context) -> None:
    """Update what "it" and "that creature" mean, after words that were otherwise passed over."""
    if ARRIVES.search(words):
        context.it = context.that = Role.ARRIVED
        context.moved = True
        return
    found: list[Test] = [
        IsTarget(int(index))
        for index in dict.fromkeys(re.findall(r"@(\d+)", words))
        if int(index) not in context.player_targets
    ]
    if re.search(r"(?i)\b(?:enchanted|equipped) (?:creature|permanent|land)\b", words):
        found.append(Role.HOST)
    if not found and (
        phrase := re.search(r"\b(?:(all|each)|an?|another|up to \w+)(?: other)? ", words)
    ):
        kind = nouns.noun_phrase(Cursor(words, context, phrase.end()))
        if (
            kind
            and PERMANENT in getattr(kind, "tests", ())
            and "counter" not in words[phrase.end() :]
        ):
            sure = phrase[1] and "other" not in phrase[0]
            found.append(kind if sure else every(kind, some(Role.CHOSEN, Unread(words))))
    if not found and (phrase := re.search(r"\bon (each|an?|another) (?:other )?", words)):
        kind = nouns.noun_phrase(Cursor(words, context, phrase.end())) or PERMANENT
        found.append(kind if phrase[0] == "on each " else every(kind, Unread(words)))
    if found:
        meant = found[0] if len(found) == 1 else every(some(*found), Unread(words))
        context.it = context.that = meant
    elif re.search(r"(?:\b(?:on|[Uu]ntap|[Tt]ap|[Tt]ransform|[Rr]egenerate) |^)~", words):
        context.it = context.it if context.spell else Role.SELF


def read(sentence: str, context: Context, *, shown: str) -> list[Effect]:
    """`shown` is the sentence as a step should quote it."""
    if not _unread(sentence, context) and not re.search(
        r"(?i)control (?:of|enchanted)|While an", sentence
    ):
        note_mentions(sentence, context)
        return []
    reading = _Sentence(Cursor(sentence, context))
    reading.read()
    # CR 613.6: the parts of one effect stay with the objects to which it first applied.
    merged: dict[tuple[Test, Test, Duration], Changes] = {}
    for clause in reading.clauses:
        duration = clause.duration or reading.duration or Until.FOREVER
        key = (clause.subject, clause.condition, duration)
        merged[key] = merged.get(key, ()) + clause.changes
    return [
        Effect(shown, who, found, condition, duration, late=context.moved)
        for (who, condition, duration), found in merged.items()
        if found
    ]
