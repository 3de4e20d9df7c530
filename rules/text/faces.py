"""A whole text box as a list of abilities."""

import re
from dataclasses import dataclass, replace

from rules.abilities.ability import Ability, Instructions, Keyword, Stackable, Static
from rules.abilities.actions import Action
from rules.abilities.continuous import Effect, Gain, SetPT, Until
from rules.abilities.events import Chapter, Trigger
from rules.abilities.instructions import Cost, Do, If
from rules.abilities.terms import (
    ANYTHING,
    Circumstance,
    Compare,
    Counters,
    Designated,
    Designation,
    IsTarget,
    Measure,
    Not,
    Paid,
    Referent,
    Stat,
    Test,
    Unread,
    every,
    exists,
)
from rules.abilities.value import parts, swapped
from rules.caching import bounded
from rules.text import (
    activating,
    costs,
    instructions,
    keywords,
    modes,
    passages,
    plain,
    sentences,
    signals,
    statics,
    targets,
    triggers,
)
from rules.text.cursor import Context

_CHAPTER = re.compile(r"([IVX]+(?:, [IVX]+)*|Visit|Prize) — ")
_CHAPTERS = ("I", "II", "III", "IV", "V", "VI")
_DIE_RESULT = re.compile(r"(\d+)(?:[—–-](\d+)|(\+)|( or \w+))? [|—] ")
_OF_THE_SPELL = re.compile(
    r"~ (?:can't be countered|costs|has flash)|^Cast ~|^As an additional cost to cast ~"
    r"|[Rr]ather than pay ~'s|[Yy]ou may cast ~ (?!from exile)"
)
_MODAL_REFLEXIVE = re.compile(r"(?<=\. )When [^.]*, choose [^.]*—$")
_ON_ENTERING = re.compile(r"As ~ (?:enters|is turned face up|transforms|becomes attached)")
# Labels that are keywords, and what an ability needs under each (CR 702.169, 702.178, 702.186).
_ONLY_WHILE: dict[str, Test] = {
    "Solved": exists(every(Referent.SELF, Designation.SOLVED)),
    "Max speed": Compare(Stat(Measure.SPEED, Referent.YOU), "=", 4),
    "∞": exists(every(Referent.SELF, Designation.HARNESSED)),
}


@dataclass(frozen=True, slots=True)
class Text:
    abilities: tuple[Ability, ...]

    @property
    def stackables(self) -> list[Stackable]:
        return [each for each in self.abilities if isinstance(each, Stackable)]


def bears(words: str) -> bool:
    """Whether the words could matter to any ruling."""
    return bool(targets.TARGET_WORD.search(words) or signals.possible_changes(words))


@bounded(16384, size=2_000_000)
def read(text: str, spell: bool = False) -> Text:
    """Read text that `plain.simplify` has prepared. `spell` is for an instant or a sorcery."""
    quotes: list[str] = []
    text = plain.set_quotes_aside(text, quotes)
    reader = _Reader(tuple(quotes), spell)
    for paragraph, bullets in _paragraphs(text):
        reader.add(paragraph, bullets)
    abilities = reader.finish()
    for part in parts(abilities) if quotes else ():
        if isinstance(part, Unread) and "§" in part.words:
            whole = part.but(words=passages.unmarked(part.words, Context(quotes=reader.quotes)))
            abilities = swapped(abilities, part, whole)
    return Text(abilities)


def _paragraphs(text: str) -> list[tuple[str, list[str]]]:
    """Each paragraph with the modes under it. A table of die results stays with its roll."""
    found: list[tuple[str, list[str]]] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if found and modes.BULLET.match(line):
            found[-1][1].append(line)
        elif found and (row := _DIE_RESULT.match(line)) and re.search(r"\b[Rr]oll", found[-1][0]):
            shown = f"{row[1]}{row[4] or ''} to {row[2] or (999 if row[3] else row[1])}"
            results = (
                f"If the result is {shown}, {sentences.lowered(e)}"
                for e in passages.split(modes.label_removed(line[row.end() :]))
            )
            found[-1] = (" ".join((found[-1][0], *results)), found[-1][1])
        else:
            found.append((line, []))
    return found


class _Reader:
    def __init__(self, quotes: tuple[str, ...], spell: bool) -> None:
        self.quotes = quotes
        self.spell = spell
        self.abilities: list[Ability] = []
        self.spell_text: list[str] = []
        self.spell_modes: list[str] = []
        self.level: Test | None = None  # what the paragraphs from here on depend on
        self.band = ""  # the level symbol that they stand under

    def _context(self) -> Context:
        return Context(quotes=self.quotes)

    def _keywords(self) -> frozenset[str]:
        return frozenset(each.name for each in self.abilities if isinstance(each, Keyword))

    def add(self, paragraph: str, bullets: list[str]) -> None:
        only_if = self.level
        if level := re.fullmatch(r"LEVEL (\d+)(?:-(\d+)|\+)", paragraph):  # CR 711.2
            count = Counters("level", Referent.SELF)
            upper = Compare(count, "<=", int(level[2])) if level[2] else ANYTHING
            self.level = every(Compare(count, ">=", int(level[1])), upper)
            self.band = f"{paragraph.capitalize()}: "
            return
        if level := re.fullmatch(r"((?:\{\w\})+): Level (\d)", paragraph):  # CR 716.2a
            self.abilities.append(_next_level(paragraph, level[1], int(level[2])))
            self.level = exists(every(Referent.SELF, Designated(f"level {level[2]}")))
            return
        if station := re.match(r"(\d+)\+ \| ", paragraph):  # CR 721.2
            only_if = self.level = Compare(Counters("charge", Referent.SELF), ">=", int(station[1]))
            paragraph = paragraph[station.end() :]
        elif label := re.match(r"(Solved|Max speed|∞) — ", paragraph):
            only_if = _ONLY_WHILE[label[1]]
        elif paragraph.startswith("To solve — "):  # CR 719.3a
            unsolved = f"if ~ isn't solved and {sentences.lowered(paragraph[11:]).rstrip('.')}"
            paragraph = f"At the beginning of your end step, {unsolved}, ~ becomes solved."
        if bullets and _ON_ENTERING.match(paragraph):  # CR 614.12c: anchor words
            self._keep(self._paragraph(paragraph, []), only_if)
            for bullet in bullets:
                anchor = Paid(bullet[1:].split("—")[0].strip().lower())
                self._keep(self._paragraph(bullet[1:].strip(), []), anchor)
        elif only_if and (size := re.fullmatch(r"(\d+)/(\d+)", paragraph)):
            effect = Effect(paragraph, Referent.SELF, (SetPT(int(size[1]), int(size[2])),), only_if)
            self.abilities.append(Static(self.band + paragraph, (effect,)))
        else:
            self._keep(self._paragraph(paragraph, bullets), only_if)

    def _keep(self, found: tuple[Ability, ...], only_if: Test | None) -> None:
        for ability in found:
            if only_if is None:
                self.abilities.append(ability)
            elif isinstance(ability, Stackable):
                self.abilities.append(ability.but(only_if=every(only_if, ability.only_if)))
            elif isinstance(ability, Static):
                self.abilities.append(ability.but(steps=(If(only_if, ability.steps),)))
            else:
                effect = Effect(ability.words, Referent.SELF, (Gain((ability,)),), only_if)
                self.abilities.append(Static(self.band + ability.words, (effect,)))

    def _paragraph(self, whole: str, bullets: list[str]) -> tuple[Ability, ...]:
        context = self._context()
        words = passages.unmarked("\n".join((whole, *bullets)), context)
        text = whole if whole.startswith("Prototype") else modes.label_removed(whole)
        label = whole.removesuffix(text).rstrip(" —")
        if label == "Companion":
            return (Static(words, (Unread(words, frozenset()),), None),)
        if (found := keywords.line(text, context)) is not None:
            self.spell_modes += bullets
            return found
        if chapter := _CHAPTER.match(whole):
            ability = self._stackable("triggered", words, text, bullets, context)
            return (ability.but(trigger=_chapters(chapter[1])),)
        if re.match(r"When|Whenever|At ", text) and not (self.spell and not _of_the_card(text)):
            trigger, _, effect = triggers.split(text, context)
            if effect != (
                effect := effect.replace(" This ability triggers only once each turn.", "")
            ):
                trigger = trigger.but(once_each_turn=True)
            ability = self._stackable("triggered", words, effect, bullets, context)
            return (ability.but(trigger=trigger),)
        if cost := re.match(r"[^:.§]+: ", text):
            loyalty = costs.LOYALTY.match(text)
            paid = costs.loyalty(loyalty) if loyalty else costs.read(cost[0][:-2], context)
            effect, terms = activating.terms_apart(text[cost.end() :], label, context)
            kind = "loyalty" if loyalty else "activated"
            ability = self._stackable(kind, words, effect, bullets, context)
            return (ability.but(cost=paid, **terms),)
        if self.spell:
            said = passages.split(text)
            standing = [
                each
                for each in said
                if _OF_THE_SPELL.search(each) and not targets.has_instance(each)
            ]
            if rest := [each for each in said if each not in standing]:
                self.spell_text.append(" ".join(rest))
            self.spell_modes += bullets
            return self._static(" ".join(standing), words, context) if standing else ()
        if bullets or (targets.has_instance(text) and not re.search(r"\. When", text)):
            # Only a spell or an ability on the stack has targets or modes, however it is worded.
            ability = self._stackable("triggered", words, text, bullets, context)
            return (ability.but(trigger=Trigger((Unread(text),))),)
        return self._static(text, words, context)

    def _stackable(
        self, kind: str, words: str, effect: str, bullets: list[str], context: Context
    ) -> Stackable:
        if not bullets:
            return Stackable(kind, words, instructions.read(effect, context))
        main, options = modes.read(effect, bullets, context, self._keywords())
        if main.delayed and (own := _MODAL_REFLEXIVE.search(effect)):  # CR 603.12
            shown = passages.unmarked("\n".join((own[0], *bullets)), context)
            later = main.delayed[-1]
            return Stackable(
                kind, words, swapped(main, later, later.but(words=shown, modes=options))
            )
        return Stackable(kind, words, main, options)

    def _static(self, text: str, words: str, context: Context) -> tuple[Ability, ...]:
        said = passages.split(text)
        # As after "You may exert ~ as it attacks."
        end = next(
            (n for n, e in enumerate(said) if n and e.startswith(("When", "At the"))), len(said)
        )
        exerted = "When you exert ~," if "exert ~ as it attacks" in text else "When you do,"
        trigger = (
            self._paragraph(" ".join(said[end:]).replace("When you do,", exerted), [])
            if said[end:]
            else ()
        )
        return (statics.read(said[:end], words, context), *trigger)

    def finish(self) -> tuple[Ability, ...]:
        if self.spell:
            context = replace(self._context(), spell=True)
            for each in self.abilities:
                if isinstance(each, Keyword) and each.name == "awaken":  # CR 702.113a
                    self.spell_text.append(
                        f"If its awaken cost was paid, put {each.number} +1/+1 counters on target"
                        " land you control and it becomes a 0/0 Elemental creature with haste"
                        " that's still a land."
                    )
            text = "\n".join(self.spell_text)
            self.abilities.append(self._stackable("spell", text, text, self.spell_modes, context))
        return tuple(_with_backup(self.abilities))


def _of_the_card(text: str) -> bool:
    """On an instant or sorcery, whether a trigger is the card's own rather than a delayed one."""
    event = text.split(", ")[0]
    return "~" in event or bool(
        re.search(r"~ (?:from|is in) your graveyard|~ is (?:exiled|susp)", text)
    )


def _chapters(numerals: str) -> Trigger:
    listed = numerals.split(", ")
    return Trigger(
        tuple(Chapter(_CHAPTERS.index(e) + 1) if e in _CHAPTERS else Unread(e) for e in listed)
    )


def _next_level(words: str, mana: str, level: int) -> Stackable:
    main = Instructions(steps=(Do(Action.GAIN_LEVEL, what=Referent.SELF, amount=level),))
    reached = [exists(every(Referent.SELF, Designated(f"level {n}"))) for n in (level - 1, level)]
    ready = every(
        Circumstance.SORCERY_TIMING, reached[0] if level > 2 else ANYTHING, Not(reached[1])
    )
    return Stackable("activated", words, main, cost=Cost(mana), only_if=ready)


def _with_backup(abilities: list[Ability]) -> list[Ability]:
    """CR 702.165a: backup lends another creature the abilities printed below it."""
    for index, ability in enumerate(abilities):
        if isinstance(ability, Keyword) and ability.name == "backup" and ability.number:
            trigger = ability.means[0]
            assert isinstance(trigger, Stackable)
            below = tuple(a for a in abilities[index + 1 :] if getattr(a, "name", "") != "backup")
            other = every(IsTarget(0), Not(Referent.SELF))
            loan = Effect(ability.words, other, (Gain(below),), duration=Until.END_OF_TURN)
            trigger = trigger.but(main=trigger.main.but(steps=(*trigger.main.steps, loan)))
            abilities[index] = ability.but(means=(trigger,))
    return abilities
