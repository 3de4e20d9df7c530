"""One sentence as instructions: who does what, on what condition, and for how long.

A clause is read whole or becomes `Unread`, with a doubtful effect on all that it might be about.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from rules.abilities.actions import Action
from rules.abilities.continuous import Effect, Lose, Until
from rules.abilities.game_rules import Enters, Rule, RuleEffect
from rules.abilities.instructions import (
    Either,
    If,
    Instruction,
    Repeat,
    Selection,
    Several,
    Some,
    Steps,
    Top,
)
from rules.abilities.terms import (
    ANYTHING,
    Count,
    IsTarget,
    Not,
    Referent,
    Remembered,
    Sort,
    Test,
    ThisWay,
    Triggering,
    Unread,
    every,
)
from rules.abilities.value import parts
from rules.text import (
    amounts,
    changes,
    instead,
    modifiers,
    pronouns,
    restrictions,
    selections,
    signals,
    statements,
    subjects,
    verbs,
)
from rules.text.cursor import DEEPEST, LONGEST_SENTENCE, Context, Cursor
from rules.text.vocabulary import MODIFIER, VERB

BREAK = r"(?:,? ?and|,? ?then|, but|[,;])(?: then)?"
_NEXT_CLAUSE = re.compile(r"(?:,? and|,? then|, but|[,;]) (?:then )?")
_ENDS = rf"$|[.;]|{BREAK}"
_AFTER_VERB = rf"{_ENDS}|or|{MODIFIER}"
_HEDGE = re.compile(
    r"(?i)\b(?:if|unless|may|for each|as long as|during|otherwise|while|next time|except|or)\b"
)
_OTHER_SUBJECT = re.compile(
    r"(?:\b\w+s|control|~|@\d+) (?:gets?|gains?|have|loses?|becomes?|are)\b"
)
_OPENERS = re.compile(
    r"(?:An?|The|All|Each|Other|Another|Any|That|Those|This|They|Their|Its?|You|Your|If|Then|As"
    r"|Otherwise|He|She|No|Until|Damage|Combat|For|During|Once|After|While|Rather|Activated|Up"
    r"|Players|Spells|Enchanted|Equipped|Defending|Unless|Instead|Do|One|Two|Three)\b"
)
Wrap = Callable[[Steps], Steps]


def lowered(sentence: str) -> str:
    """Only a subtype keeps its capital."""
    first = sentence.partition(" ")[0].rstrip(".,").lower()
    known = verbs.is_verb(first) or first in ("activate", "spend") or _OPENERS.match(sentence)
    return sentence[0].lower() + sentence[1:] if known else sentence


def for_now(rules: tuple[Rule, ...], this_turn: object) -> Steps:
    until = Until.END_OF_TURN if this_turn else Until.FOREVER
    return tuple(RuleEffect(each, until) for each in rules)


@dataclass(slots=True)
class Sentence:
    cursor: Cursor
    steps: list[Instruction] = field(default_factory=list)
    instead: bool = False  # it replaces something that was said before it
    stated: Test | None = None  # its last condition, for "otherwise"
    # What governs all the steps from an index on, outermost first.
    openings: list[tuple[int, Wrap]] = field(default_factory=list)

    def read(self) -> Steps:
        cursor = self.cursor
        while not cursor.done:
            cursor.take("then")
            if not (self._standing_alone() or self._opening() or self._clause()):
                self._skip_clause()
            cursor.take(BREAK)
        for first, wrap in reversed(self.openings):
            self.steps[first:] = wrap(tuple(self.steps[first:]))
        return tuple(self.steps)

    def _skip_clause(self) -> None:
        """An effect whose sentence goes on unread isn't known to be whole."""
        index = len(self.steps) - 1
        words = self.skip(None)
        if index >= 0 and isinstance(last := self.steps[index], Effect) and signals.goes_on(words):
            self.steps[index] = last.but(condition=every(last.condition, Unread(words)))

    def _govern(self, wrap: Wrap) -> bool:
        self.openings.append((len(self.steps), wrap))
        return True

    def _opening(self) -> bool:
        """Words up to a comma that govern the rest of the sentence."""
        cursor, start = self.cursor, self.cursor.at
        if cursor.take("instead"):
            self.instead = True
            return True
        for read in (self._duration, self._replacing, self._entering, self._if, self._for_each):
            if (wrap := read()) and cursor.peek(","):
                return self._govern(wrap)
            cursor.at = start
        return False

    def _duration(self) -> Wrap | None:
        start = self.cursor.at
        duration = modifiers.duration(self.cursor)
        unread = Unread(self.cursor.text[start : self.cursor.at].strip())
        return duration and (lambda steps: modifiers.lasting(steps, duration) or (unread, *steps))

    def _if(self) -> Wrap | None:
        context = self.cursor.context
        if self.cursor.take("otherwise"):
            test: Test | None = Not(context.condition or Unread("otherwise"))
        else:
            test = modifiers.condition(self.cursor)
            self.stated = test or self.stated
        return test and (lambda steps: (If(test, steps),))

    def _for_each(self) -> Wrap | None:
        cursor, context = self.cursor, self.cursor.context
        if not cursor.take("for (?:each|any number of)(?: of)?"):
            return None
        of_players = cursor.peek("(?:other )?(?:opponent|player)s?,")
        if of_players and "@" in cursor.rest:  # the targets are each player's already
            cursor.take("[^,]+")
            return lambda steps: steps
        plural = subjects.plural(cursor)
        times = Count(plural) if plural else amounts.counted(cursor)
        if times is None or not cursor.peek(","):
            return None
        if of_players:
            context.player = every(Sort.PLAYER, Referent.EACH)
        elif isinstance(times, Count):
            context.it = context.that = context.doer = context.card = Referent.EACH
        return lambda steps: (Repeat(times, steps),)

    def _entering(self) -> Wrap | None:
        if not self.cursor.take("as (?:~|it) enters(?: the battlefield)?"):
            return None
        return lambda steps: (RuleEffect(Enters(Referent.SELF, steps=steps)),)

    def _replacing(self) -> Wrap | None:
        make = instead.opening(self.cursor)

        def wrap(steps: Steps) -> Steps:
            self.instead = False
            return make(steps) if make else steps

        return make and wrap

    def _standing_alone(self) -> bool:
        cursor, start = self.cursor, self.cursor.at
        found = instead.clause(cursor) or statements.clause(cursor)
        if not found or not cursor.peek(_AFTER_VERB):
            cursor.at = start
            return False
        self._add(found, None, len(self.steps))
        return True

    def _add(self, found: Steps, subject: Test | None, first: int) -> None:
        """What a verb said, and what follows it, which may reach back as far as `first`."""
        context = self.cursor.context
        self.steps += found
        if subject is None:
            modifiers.read(self, len(found), subject, first, before_pronouns=True)
        for step in self.steps[-len(found) :] if found else ():
            if subject is None or not isinstance(step, Effect):
                pronouns.after_step(step, context)
        modifiers.read(self, len(found), subject, first)

    def _clause(self) -> bool:
        return self._actions(Referent.YOU, finite=False) or self._player() or self._subject()

    def _player(self) -> bool:
        cursor, context, start = self.cursor, self.cursor.context, self.cursor.at
        each = cursor.take("you and (?=.+ each )")
        who = selections.players(cursor)
        if who and each:
            who = selections.joined([Referent.YOU, who], "and")
        cursor.take("each|also")
        outer = context.player
        if who and who is not Referent.YOU:
            many = isinstance(who, Some | Top | Several) or not subjects.is_one_player(who)
            context.player = Referent.ACTOR if many else who  # type: ignore[assignment]
        if who and cursor.take("may(?: also)?"):
            if self._may(who):
                return True
        elif who and self._actions(
            who, finite=who is not Referent.YOU and cursor.text[start:].lstrip()[:4] != "they"
        ):
            return True
        cursor.at, context.player = start, outer
        return False

    def _may(self, who: Selection) -> bool:
        first = len(self.steps)
        self.instead |= bool(self.cursor.take("instead"))
        if not (
            self._subject() or self._player()
            if self.cursor.take("have")
            else self._actions(who, False)
        ):
            return False
        self.steps[first:] = modifiers.optional(who, tuple(self.steps[first:]), self.cursor.context)
        return True

    def _actions(self, who: Selection, finite: bool) -> bool:
        """One player's verbs, for as long as they go on."""
        cursor, first, link = self.cursor, len(self.steps), ""
        if cursor.depth >= DEEPEST:
            return False
        end = cursor.at
        while found := verbs.phrase(cursor, who):
            if not cursor.peek(_AFTER_VERB):
                break
            before = len(self.steps)
            self._add(found, None, first)
            if link == "or":
                options = (tuple(self.steps[first:before]), tuple(self.steps[before:]))
                self.steps[first:] = [Either(who, options)]
            end = cursor.at
            more = cursor.take(rf",? ?(or)|{BREAK}")
            link = (more and more[1]) or ""
            if more and finite and cursor.peek("may") and cursor.take("may") and self._may(who):
                return True
            if not more or not verbs.is_next(cursor, finite):
                break
        cursor.at = end
        return len(self.steps) > first

    def _subject(self) -> bool:
        cursor, context, start = self.cursor, self.cursor.context, self.cursor.at
        outer = context.it
        seen = isinstance(outer, ThisWay) and outer.action not in (Action.EXILE, Action.MOVE)
        if cursor.peek(
            "(?:it|he|she) (?:gets|gains|deals|fights|can't|explores|connives|becomes)"
        ) and (seen or pronouns.UNCLEAR in parts(outer)):
            context.it = context.doer
        elif cursor.peek("it deals") and outer == context.recipient:  # as it did a moment ago
            context.it = selections.as_test(context.dealer) or outer
        affected = subjects.subject(cursor)
        if not affected or not cursor.peek(VERB):
            cursor.at, context.it = start, outer
            return False
        context.speak_of(affected)
        pronouns.mention(affected, context)
        if not isinstance(affected, Referent | IsTarget | Triggering | Remembered):
            context.it = Referent.EACH
        first = len(self.steps)
        while True:
            context.subject, context.before_subject = affected, outer
            self._predicate(affected, first)
            if not cursor.take(rf"{BREAK}(?= {VERB}(?![\w']))"):
                break
            if affected is not Referent.YOU and cursor.peek(r"gain \w+ life|gain control"):
                break
        if context.it is Referent.EACH:
            context.it = context.that = context.doer = affected
        if affected is Referent.YOU:
            context.it = outer
        return True

    def _predicate(self, affected: Test, first: int) -> None:
        cursor = self.cursor
        cursor.take("each|all|both|also")
        start = cursor.at
        changed = changes.predicate(cursor)
        if changed is not None and cursor.peek(_AFTER_VERB):
            self.change(affected, changed)
            first = min(first, len(self.steps) - 1)
            modifiers.read(self, 1, affected, first)
            return
        cursor.at = start
        found = restrictions.predicate(cursor) or verbs.phrase(cursor, affected)
        if found and cursor.peek(_AFTER_VERB):
            self.steps += found
            modifiers.read(self, len(found), affected, first, before_pronouns=True)
            for step in found:
                pronouns.after_step(step, cursor.context)
            modifiers.read(self, len(found), affected, first)
            return
        cursor.at = start
        self.steps += (each for each in parts(affected) if isinstance(each, Unread))
        # "Gets +1/+1 and can't block as long as ..." puts the condition on both.
        if shared := re.search(r"\bas long as .*", self.skip(affected)):
            modifiers.limit(self, first, Unread(shared[0]), affected)

    def change(self, affected: Test, changed: changes.Changes) -> None:
        """CR 613.6: the parts of one effect stay with the objects to which it first applied."""
        for index in range(self.openings[-1][0] if self.openings else 0, len(self.steps)):
            last = self.steps[index]
            if isinstance(last, Effect) and last == last.but(
                subject=affected, condition=ANYTHING, duration=Until.FOREVER
            ):
                changed = last.changes + changed
                del self.steps[index]
                break
        if changed:
            # "Has flying and loses all other abilities" keeps what it has just given.
            ordered = tuple(sorted(changed, key=lambda each: each != Lose()))
            self.steps.append(self.cursor.effect(affected, ordered))

    def skip(self, affected: Test | None, trailing: bool = False) -> str:
        """Pass over words as far as the next clause that can be read, blurring what they might."""
        cursor, start = self.cursor, self.cursor.at
        context, text = cursor.context, cursor.text
        cursor.at = _next_clause(cursor, affected is not None)
        words = text[start : cursor.at].strip(" ,.")
        self.steps.append(signals.unread(words))
        if found := signals.changes_in(words, context.quotes):
            own = affected and not _OTHER_SUBJECT.search(words)
            about = affected if affected and own else subjects.possible_subject(words, context)
            doubtful = cursor.effect(about, found).but(condition=Unread(words))
            if re.search(r"\bthis turn$", words):
                doubtful = doubtful.but(duration=Until.END_OF_TURN)
            self.steps.append(doubtful)
        if affected is None:
            if not trailing or "@" in words:
                subjects.note_mentions(words, context)
            if _HEDGE.search(words):
                self._govern(lambda steps: (If(Unread(words), steps),) if steps else ())
        if ending := re.search(r"until (?:end of turn|(your next turn))", words):
            until = Until.YOUR_NEXT_TURN if ending[1] else Until.END_OF_TURN
            self.steps[:] = modifiers.lasting(tuple(self.steps), until) or self.steps
        return words


def _next_clause(cursor: Cursor, has_subject: bool) -> int:
    text, start = cursor.text, cursor.at
    for gap in _NEXT_CLAUSE.finditer(text, start + 1):
        describing = re.search(r"(?i)\bcreates? .*\bwith\b|, except\b", text[start : gap.end() + 7])
        if describing and "then" not in gap[0]:
            continue
        probe = Cursor(text, cursor.context, gap.end())
        if (
            (has_subject and probe.peek(VERB))
            or probe.peek("until|if|gain control|create|remove [^,]* from combat")
            or subjects.starts_clause(text, gap.end(), cursor.context)
        ):
            return gap.start()
    return len(text)


def read(words: str, context: Context) -> Sentence:
    sentence = Sentence(Cursor(lowered(words), context))
    if len(words) > LONGEST_SENTENCE:
        found = signals.changes_in(words, context.quotes)
        doubtful = Effect(context.shown, ANYTHING, found, Unread(context.shown))
        sentence.steps = [signals.unread(words), *[doubtful] * bool(found)]
        return sentence
    if re.search(r"\bnext [^,]*\bthis turn\b", words):
        sentence.openings.append((0, lambda s: modifiers.lasting(s, Until.END_OF_TURN) or s))
    sentence.read()
    return sentence


def command(words: str, context: Context) -> Steps | None:
    """Words that must be read whole, as in a cost."""
    if not words.strip(" .") or context.nesting >= DEEPEST:
        return None
    context.nesting += 1
    steps = tuple(read(words.strip(), context).steps)
    context.nesting -= 1
    return None if any(isinstance(each, Unread) for each in steps) else steps
