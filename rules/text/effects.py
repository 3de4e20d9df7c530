"""One sentence as continuous effects: who, what changes, on what condition and for how long.

Whatever is left unread becomes a doubtful effect on everything that it might be about.
"""

import re
from dataclasses import dataclass, field

from rules.text import changes, conditions, nouns, references, signals, subjects
from rules.text.abilities import (
    Blur,
    CantBeTargeted,
    Change,
    Duration,
    Effect,
    Gain,
    GainControl,
    LeaveCombat,
    Lose,
    ModifyPT,
    MustTarget,
    SilenceWard,
    SwitchPT,
    TurnFace,
    Until,
    While,
)
from rules.text.changes import Changes
from rules.text.cursor import LONGEST_SENTENCE, Context, Cursor, Match, Table
from rules.text.subjects import VERB
from rules.text.terms import (
    ANYTHING,
    PERMANENT,
    Amount,
    Aspect,
    IsTarget,
    Measure,
    Not,
    Related,
    Relation,
    Role,
    Scaled,
    Sort,
    Stat,
    Status,
    Test,
    Unread,
    every,
    exists,
    some,
)

_BREAK = r"(?:,? ?and|,? ?then|, but|[,;])(?: then)?"
_NEXT_CLAUSE = re.compile(r"(?:,? and|,? then|, but|[,;]) (?:then )?")
_IF = r"(?:[Ii]f|[Aa]s long as|[Uu]nless)"
_AFTER_PREDICATE = rf"$|[.,;]|and|then|until|this (?:turn|combat)|for|during|{_IF}|except"
_HEDGE = re.compile(
    r"(?i)\b(?:if|unless|may|for each|as long as|during|otherwise|while|next time|except|or)\b"
)
_ONE_TARGET_EACH = re.compile(r"(?i)for each (?:opponent|player), (?:gain control of )?@")
_OTHER_SUBJECT = re.compile(
    r"(?:\b\w+s|control|~|@\d+) (?:gets?|gains?|have|loses?|becomes?|are)\b"
)

_DURATIONS: Table[Duration] = (
    ("[Uu]ntil end of turn(?!, or)|[Tt]his turn(?! and next)", lambda m, c: Until.END_OF_TURN),
    ("[Uu]ntil end of combat(?! on)|[Tt]his combat", lambda m, c: Until.END_OF_COMBAT),
    ("[Uu]ntil your next turn", lambda m, c: Until.YOUR_NEXT_TURN),
    ("[Uu]ntil the end of your next turn", lambda m, c: Until.END_OF_YOUR_NEXT_TURN),
    ("[Ff]or the rest of the game", lambda m, c: Until.FOREVER),
    (
        "until ~ leaves the battlefield",
        lambda m, c: While(exists(every(Role.SELF, PERMANENT)), until=True),
    ),
    ("[Ff]or as long as ([^,.]+)", lambda m, c: While(conditions.condition(m[1], c.context))),
    ("[Uu]ntil [^,.]+|This turn and next turn", lambda m, c: While(Unread(m[0].strip()))),
)


def _conditional(match: Match, cursor: Cursor) -> Test:
    test = conditions.condition(match[2], cursor.context)
    return Not(test) if match[1].lower() == "unless" else test


_CONDITIONS: Table[Test] = (
    ("[Dd]uring (?:each of )?your turns?", lambda m, c: conditions.YOUR_TURN),
    ("[Dd]uring turns other than yours", lambda m, c: Not(conditions.YOUR_TURN)),
    (rf"({_IF}) ({signals.CONDITION})", _conditional),
    ("Otherwise", lambda m, c: Not(c.context.condition or Unread("otherwise"))),
)

Command = tuple[Test, Change]


def _of_size(cursor: Cursor, which: str) -> tuple[Test, str] | None:
    """ "Its power", "target creature's power" or "the power of each creature you control"."""
    if match := cursor.take(f"the ({which}) of"):
        affected = subjects.single(cursor)
    else:
        affected = cursor.context.it if cursor.take("its") else references.particular(cursor)
        match = cursor.take(f"(?:'s )?({which})")
    return (affected, match[1]) if affected and match else None


def _switch(_: Match, cursor: Cursor) -> Command | None:
    found = _of_size(cursor, "power and toughness")
    return (found[0], SwitchPT()) if found else None


def _double(_: Match, cursor: Cursor) -> Command | None:
    """CR 701.10b: it gets +X/+0, where X is its power as the effect begins."""
    found = _of_size(cursor, "power and toughness|power|toughness")
    if not found:
        return None
    sizes = (Measure.POWER, Measure.TOUGHNESS)
    return found[0], ModifyPT(
        *(Stat(each, Role.EACH) if each.value in found[1] else 0 for each in sizes)
    )


def _must_target(_: Match, cursor: Cursor) -> Command | None:
    bound = some(every(Sort.SPELL, Status.CAST), Sort.ACTIVATED)
    words = cursor.rest.split(" on the battlefield")[0].strip()
    change = MustTarget(every(Related(Relation.CONTROLLER, Role.OPPONENT), bound), words)
    affected = nouns.noun_phrase(cursor)
    return (affected, change) if affected and cursor.take("if able") else None


def _cant_choose(match: Match, cursor: Cursor) -> Command | None:
    affected = references.one(cursor)
    if not affected or not cursor.take("as ~'s target as you cast it"):
        return None
    return affected, CantBeTargeted(Role.SELF, "can't be chosen as its target", only_as_cast=True)


def _silence(_: Match, cursor: Cursor) -> Command | None:
    affected = subjects.single(cursor)
    return (affected, SilenceWard()) if affected and cursor.take("don't trigger") else None


def _control(_: Match, cursor: Cursor) -> Command | None:
    affected = subjects.single(cursor)
    return (affected, GainControl()) if affected else None


def _out_of_combat(_: Match, cursor: Cursor) -> Command | None:
    affected = subjects.single(cursor)
    return (affected, LeaveCombat()) if affected and cursor.take("from combat") else None


def _turn(_: Match, cursor: Cursor) -> Command | None:
    affected = subjects.single(cursor)
    side = cursor.take("face (up|down)")
    return (affected, TurnFace(side[1] == "up")) if affected and side else None


def _defined_size(_: Match, cursor: Cursor) -> Command | None:
    size = changes.defined_size(cursor)
    return (Role.SELF, size) if size else None


# Effects that aren't worded as a subject and a predicate.
_COMMANDS: Table[Command] = (
    ("(?:[Yy]ou )?[Gg]ain control of|You control(?= enchanted)", _control),
    ("[Rr]emove", _out_of_combat),
    ("[Tt]urn", _turn),
    ("[Ss]witch", _switch),
    ("[Dd]ouble", _double),
    ("Ward abilities of", _silence),
    ("While an opponent is choosing targets as part of casting .* at least one", _must_target),
    ("You can't choose", _cant_choose),
    ("~'s", _defined_size),
)
_HAS_COMMAND = re.compile(r"(?i)control (?:of|enchanted)|While an opp|can't choose")


@dataclass(slots=True)
class _Clause:
    subject: Test
    changes: Changes
    condition: Test
    duration: Duration | None = None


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
            if not (self._opening() or self._command() or self._clause()):
                self._skip(None)
            cursor.take(_BREAK)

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

    def _command(self) -> bool:
        found = self.cursor.first(_COMMANDS)
        if found:
            context = self.cursor.context
            context.speak_of(found[0])
            if isinstance(found[1], GainControl) and not isinstance(found[0], Role | IsTarget):
                context.that = found[0]  # "Gain control of all creatures. They gain haste."
            self._add(found[0], (found[1],))
            self._trailing(found[0], len(self.clauses) - 1)
        return bool(found)

    def _clause(self) -> bool:
        cursor, start = self.cursor, self.cursor.at
        context = cursor.context
        optional = cursor.take("[Yy]ou may have")
        affected = subjects.subject(cursor)
        if not affected or not cursor.peek(VERB):
            cursor.at = start
            return False
        if optional:
            self.condition = every(self.condition, Unread("you may"))
        outer = context.it
        context.speak_of(affected)
        if not isinstance(affected, Role | IsTarget):
            context.it = Role.EACH
        first = len(self.clauses)
        while True:
            self._predicate(affected, first)
            if not cursor.take(rf"{_BREAK}(?= {VERB}(?![\w']))"):
                break
        if context.it is Role.EACH:
            context.it = context.that = affected
        if affected is Role.YOU:
            context.it = outer
        return True

    def _predicate(self, affected: Test, first: int) -> None:
        cursor = self.cursor
        cursor.take("each|all|both|also")
        start = cursor.at
        found = changes.predicate(cursor)
        if found is not None and cursor.peek(_AFTER_PREDICATE):
            self._add(affected, found)
            self._trailing(affected, first)
        else:
            cursor.at = start
            # "Gets +1/+1 and can't block as long as ..." puts the condition on both.
            words = self._skip(affected)
            if shared := re.search(r"\bas long as .*", words):
                test = conditions.condition(shared[0].removeprefix("as long as "), cursor.context)
                self._limit(first, test)

    def _add(self, affected: Test, found: Changes, condition: Test = ANYTHING) -> None:
        self.clauses.append(_Clause(affected, found, every(self.condition, condition)))

    def _limit(self, first: int, condition: Test) -> None:
        """A trailing condition reaches back as far as the last clause that has one of its own."""
        for clause in reversed(self.clauses[first:]):
            if clause is not self.clauses[-1] and clause.condition != self.condition:
                break
            clause.condition = every(clause.condition, condition)

    def _trailing(self, affected: Test, first: int) -> None:
        """Read what follows a predicate, which may reach back to the clause at `first`."""
        cursor = self.cursor
        own = self.clauses[-1]
        while not cursor.done and not _NEXT_CLAUSE.match(cursor.rest):
            if duration := cursor.first(_DURATIONS):
                self._last(duration)
            elif condition := cursor.first(_CONDITIONS):
                self._limit(first, condition)
            elif cursor.take("for each"):
                each = changes.any_amount(cursor, counting=True)
                own.changes = tuple(_times(change, each) for change in own.changes)
            else:
                words = self._skip(affected)
                own.condition = every(own.condition, Unread(words))
        while own.changes and isinstance(own.changes[0], Gain) and cursor.attempt(self._next_grant):
            pass
        # More of the same list: "protection from white if ..., from blue if ...".
        if more := cursor.take(rf",? ?(?:and |or )?(?!{VERB} )(?:from|(?:\w+ ){{1,2}}{_IF}) [^.]*"):
            if not subjects.starts_clause(
                more[0].strip(" ,").removeprefix("and "), 0, cursor.context
            ):
                found = _unread(cursor.text, cursor.context) + _unread(
                    f"has {more[0]}", cursor.context
                )
                self._add(affected, tuple(dict.fromkeys(found)), Unread(more[0].strip(" ,")))
            else:
                cursor.at = more.start()

    def _next_grant(self, cursor: Cursor) -> bool | None:
        """After "has vigilance if it's white": ", hexproof if it's blue"."""
        found = cursor.attempt(changes.grants, after=",? ?and|,")
        condition = cursor.first(_CONDITIONS) if found else None
        if not found or not condition:
            return None
        self._add(self.clauses[-1].subject, found, condition)
        return True

    def _last(self, duration: Duration) -> None:
        for clause in self.clauses:
            clause.duration = clause.duration or duration

    def _skip(self, affected: Test | None) -> str:
        """Pass over words as far as the next clause that can be read, blurring what they might."""
        cursor, start = self.cursor, self.cursor.at
        context, text = cursor.context, cursor.text
        cursor.at = len(text)
        for gap in _NEXT_CLAUSE.finditer(text, start + 1):
            describing = re.search(
                r"(?i)\bcreates? .*\bwith\b|, except\b", text[start : gap.end() + 7]
            )
            if describing and "then" not in gap[0]:
                continue
            probe = Cursor(text, context, gap.end())
            goes_on = affected is not None and probe.peek(VERB)
            if (
                goes_on
                or probe.peek("until|if|gain control|remove [^,]* from combat")
                or subjects.starts_clause(text, gap.end(), context)
            ):
                cursor.at = gap.start()
                break
        words = text[start : cursor.at].strip(" ,.")
        found = _unread(words, context)
        if found and affected and not _OTHER_SUBJECT.search(words):
            self._add(affected, found, Unread(words))
        elif found:
            self._add(subjects.possible_subject(words, context), found, Unread(words))
        if affected is None:
            subjects.note_mentions(words, context)
            if _HEDGE.search(words) and not _ONE_TARGET_EACH.match(text):
                self.condition = every(self.condition, Unread(words))
        if ending := re.search(r"until (?:end of turn|(your next turn))", words):
            self._last(Until.YOUR_NEXT_TURN if ending[1] else Until.END_OF_TURN)
        elif found and re.search(r"\bthis turn$", words):
            self.clauses[-1].duration = Until.END_OF_TURN
        return words


def _times(change: Change, each: Amount) -> Change:
    if not isinstance(change, ModifyPT):
        return change
    sizes = (change.power, change.toughness)
    unread = Unread("for each")
    return ModifyPT(*(n and Scaled(each, n) if isinstance(n, int) else unread for n in sizes))


def _unread(words: str, context: Context) -> Changes:
    def quoted(match: re.Match[str]) -> str:
        index = int(match[1])
        return f"{match[0]} {context.quotes[index] if index < len(context.quotes) else ''}"

    found = signals.possible_changes(words)
    return found and signals.possible_changes(re.sub(r"§(\d+)", quoted, words))


def read(sentence: str, context: Context, *, shown: str) -> list[Effect]:
    """`shown` is the sentence as a step should quote it."""
    if not signals.possible_changes(sentence) and not _HAS_COMMAND.search(sentence):
        subjects.note_mentions(sentence, context)
        context.condition = None
        return []
    if len(sentence) > LONGEST_SENTENCE:
        return [Effect(shown, ANYTHING, _unread(sentence, context), Unread(shown))]
    reading = _Sentence(Cursor(sentence, context))
    if re.search(r"\bnext [^,]*\bthis turn\b", sentence):
        reading.duration = Until.END_OF_TURN
    reading.read()
    stated = {clause.condition for clause in reading.clauses} - {ANYTHING}
    context.condition = stated.pop() if len(stated) == 1 else None
    # CR 613.6: the parts of one effect stay with the objects to which it first applied.
    repeated = re.search(r"(?i)\bfor each [^,]*, ", sentence) and not _ONE_TARGET_EACH.match(
        sentence
    )
    merged: dict[tuple[Test, Test, Duration], Changes] = {}
    for clause in reading.clauses:
        found = clause.changes
        if repeated:
            found = tuple(Blur(Aspect.PT, shown) if isinstance(c, ModifyPT) else c for c in found)
        duration = clause.duration or reading.duration or Until.FOREVER
        if found == (LeaveCombat(),):
            duration = Until.END_OF_COMBAT
        key = (clause.subject, clause.condition, duration)
        # "Has flying and loses all other abilities" keeps what it has just given.
        merged[key] = tuple(sorted(merged.get(key, ()) + found, key=lambda c: c != Lose()))
    return [
        Effect(shown, who, found, condition, duration, late=context.moved)
        for (who, condition, duration), found in merged.items()
        if found
    ]
