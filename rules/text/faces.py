"""A whole text box as a list of abilities."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.position import Zone
from rules.text import effects, instructions, keywords, modes, plain, repeats, signals, targets
from rules.text.abilities import (
    Ability,
    CantBeCountered,
    Effect,
    Gain,
    Keyword,
    SetPT,
    Stackable,
    Static,
    Until,
)
from rules.text.cursor import Context
from rules.text.terms import (
    ANYTHING,
    Compare,
    Counters,
    Designated,
    IsTarget,
    Not,
    Paid,
    Related,
    Relation,
    Role,
    Test,
    Unread,
    Unrecorded,
    every,
    exists,
)
from rules.text.words import subtype

_CHAPTER = re.compile(r"(?:[IVX]+(?:, [IVX]+)*|Visit|Prize) — ")
LOYALTY_COST = re.compile(r"\[?(?:([+−-])(\d+|X)|0)\]?: ")
_DIE_RESULT = re.compile(r"\d+(?:[—–-]\d+|\+| or \w+)? \| ")
_OF_THE_SPELL = re.compile(r"~ (?:can't be countered|costs|has flash)|^Cast ~")
_MODAL_REFLEXIVE = re.compile(r"(?<=\. )When [^.]*, choose [^.]*—$")
_ON_ENTERING = re.compile(r"As ~ (?:enters|is turned face up|transforms|becomes attached)")


@dataclass(frozen=True, slots=True)
class Text:
    abilities: tuple[Ability, ...]

    @property
    def stackables(self) -> list[Stackable]:
        return [each for each in self.abilities if isinstance(each, Stackable)]


def bears(words: str) -> bool:
    """Whether the words could matter to any ruling."""
    return bool(targets.TARGET_WORD.search(words) or signals.possible_changes(words))


@lru_cache(maxsize=16384)
def read(text: str, spell: bool = False) -> Text:
    """Read text that `plain.simplify` has prepared. `spell` is for an instant or a sorcery."""
    quotes: list[str] = []
    text = plain.set_quotes_aside(text, quotes)
    reader = _Reader(tuple(quotes), spell)
    for paragraph, bullets in _paragraphs(text):
        reader.add(paragraph, bullets)
    return Text(reader.finish())


def _paragraphs(text: str) -> list[tuple[str, list[str]]]:
    """Each paragraph with the modes under it. A table of die results stays with its roll."""
    found: list[tuple[str, list[str]]] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if found and modes.BULLET.match(line):
            found[-1][1].append(line)
        elif found and (row := _DIE_RESULT.match(line)) and re.search(r"\b[Rr]oll", found[-1][0]):
            found[-1] = (f"{found[-1][0]} If the die shows it, {line[row.end() :]}", found[-1][1])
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

    def _context(self) -> Context:
        return Context(quotes=self.quotes)

    def _keywords(self) -> frozenset[str]:
        return frozenset(each.name for each in self.abilities if isinstance(each, Keyword))

    def add(self, paragraph: str, bullets: list[str]) -> None:
        only_if = self.level
        if level := re.fullmatch(r"LEVEL (\d+)(?:-(\d+)|\+)", paragraph):  # CR 711.2
            count = Counters("level", Role.SELF)
            upper = Compare(count, "<=", int(level[2])) if level[2] else ANYTHING
            self.level = every(Compare(count, ">=", int(level[1])), upper)
            return
        if level := re.fullmatch(r"(?:\{[^}]+\})+: (Level \d+)", paragraph):  # CR 716.2a
            self.abilities.append(Stackable("activated", paragraph))
            self.level = exists(every(Role.SELF, Designated(level[1].lower())))
            return
        if station := re.match(r"(\d+)\+ \| ", paragraph):  # CR 721.2
            only_if = self.level = Compare(Counters("charge", Role.SELF), ">=", int(station[1]))
            paragraph = paragraph[station.end() :]
        elif label := re.match(r"(Solved|Max speed|∞) — ", paragraph):
            only_if = Unrecorded(f"whether “{label[1]}” applies")
        if bullets and _ON_ENTERING.match(paragraph):  # CR 614.12c: anchor words
            for bullet in bullets:
                anchor = Paid(bullet[1:].split("—")[0].strip().lower())
                self._keep(self._paragraph(bullet[1:].strip(), []), anchor)
        elif only_if and (size := re.fullmatch(r"(\d+)/(\d+)", paragraph)):
            effect = Effect(paragraph, Role.SELF, (SetPT(int(size[1]), int(size[2])),), only_if)
            self.abilities.append(Static(paragraph, (effect,)))
        else:
            self._keep(self._paragraph(paragraph, bullets), only_if)

    def _keep(self, found: tuple[Ability, ...], only_if: Test | None) -> None:
        for ability in found:
            if only_if is None or isinstance(ability, Stackable):
                self.abilities.append(ability)
            elif isinstance(ability, Static):
                limited = (
                    replace(e, condition=every(only_if, e.condition)) for e in ability.effects
                )
                self.abilities.append(replace(ability, effects=tuple(limited)))
            else:
                effect = Effect(ability.words, Role.SELF, (Gain((ability,)),), only_if)
                self.abilities.append(Static(ability.words, (effect,)))

    def _paragraph(self, whole: str, bullets: list[str]) -> tuple[Ability, ...]:
        context = self._context()
        words = instructions.unmarked("\n".join((whole, *bullets)), context)
        chapter = _CHAPTER.match(whole)
        text = whole if whole.startswith("Prototype") else modes.label_removed(whole)
        if (found := keywords.line(text, context)) is not None:
            self.spell_modes += bullets
            return found
        if chapter:
            return (self._stackable("triggered", words, text, bullets, context),)
        if loyalty := LOYALTY_COST.match(text):
            return (self._stackable("loyalty", words, text[loyalty.end() :], bullets, context),)
        if re.match(r"When|Whenever|At ", text) and not (self.spell and not _of_the_card(text)):
            _, effect = instructions.split_trigger(text, context)
            return (self._stackable("triggered", words, effect, bullets, context),)
        if cost := re.match(r"[^:.§]+: ", text):
            return (self._stackable("activated", words, text[cost.end() :], bullets, context),)
        if self.spell:
            found_sentences = instructions.sentences(text)
            standing = [each for each in found_sentences if _OF_THE_SPELL.search(each)]
            if rest := [each for each in found_sentences if each not in standing]:
                self.spell_text.append(" ".join(rest))
            self.spell_modes += bullets
            return self._static(" ".join(standing), words, context) if standing else ()
        if bullets or (targets.has_instance(text) and not re.search(r"\. When", text)):
            # Only a spell or an ability on the stack has targets or modes, however it is worded.
            return (self._stackable("triggered", words, text, bullets, context),)
        return self._static(text, words, context)

    def _stackable(
        self, kind: str, words: str, effect: str, bullets: list[str], context: Context
    ) -> Stackable:
        # It wouldn't have resolved if its intervening "if" were false (CR 603.4).
        clause = re.match(rf"if {signals.CONDITION}, ", effect) if kind == "triggered" else None
        if clause and not targets.has_instance(clause[0]):
            if clause[0].startswith("if ~ "):
                context.speak_of(Role.SELF)
            effect = effect[clause.end() :]
        if bullets:
            main, options = modes.read(effect, bullets, context, self._keywords())
            if main.delayed and (own := _MODAL_REFLEXIVE.search(effect)):  # CR 603.12
                shown = instructions.unmarked("\n".join((own[0], *bullets)), context)
                later = replace(main.delayed[-1], words=shown, modes=options)
                return Stackable(kind, words, replace(main, delayed=(*main.delayed[:-1], later)))
            return Stackable(kind, words, main, options)
        return Stackable(kind, words, instructions.read(effect, context))

    def _static(self, text: str, words: str, context: Context) -> tuple[Ability, ...]:
        found: list[Effect] = []
        triggers: list[Ability] = []
        remaining = instructions.sentences(text)
        instructions.define_x(text, context)
        while remaining:
            sentence = remaining.pop(0)
            if sentence.startswith(("When", "At the")):  # as after "You may exert ~ as it attacks."
                triggers += self._paragraph(" ".join((sentence, *remaining)), [])
                break
            if spared := re.match(r"This effect doesn't remove (.+)\.", sentence):
                found = [_sparing(effect, spared[1]) for effect in found]
                continue
            context.after = remaining[0] if remaining else ""
            shown = instructions.unmarked(sentence, context)
            new = effects.read(instructions.without_x(sentence), context, shown=shown)
            again = repeats.same_again(sentence, found[-1], shown) if found else None
            found += again or new
        if _ON_ENTERING.match(text) or re.search(r"\b(?:would|spent|[Ww]hen)\b", text):
            # What these set up happened once, and the record may not show whether it did.
            found = [replace(e, condition=every(e.condition, Unread(e.words))) for e in found]
        return (Static(words, tuple(found), _zone(text, found)), *triggers)

    def finish(self) -> tuple[Ability, ...]:
        if self.spell:
            context = replace(self._context(), spell=True)
            for each in self.abilities:
                if isinstance(each, Keyword) and each.name == "awaken":  # CR 702.113a
                    self.spell_text.append(
                        "If its awaken cost was paid, target land you control becomes a 0/0"
                        " Elemental creature with haste that's still a land."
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


def _zone(text: str, found: list[Effect]) -> Zone | None:
    """CR 113.6."""
    if "as you cast it" in text and "target" in text:
        return Zone.STACK
    if re.search(r"~ is in (?:your|a) graveyard", text):
        return Zone.GRAVEYARD
    own = [effect for effect in found if effect.subject is Role.SELF]
    if own and all(isinstance(change, CantBeCountered) for e in own for change in e.changes):
        return Zone.STACK
    defining = re.match(r"~(?:'s (?:power|toughness)| is (?:all colors|every|also))", text)
    if own and ((defining and own[0].condition == ANYTHING) or "isn't on the battlefield" in text):
        return None
    return Zone.BATTLEFIELD


def _sparing(effect: Effect, what: str) -> Effect:
    """CR 702.16n, p."""
    spares = _spared(what)
    changes = tuple(
        Gain(
            tuple(
                replace(a, spares=spares) if isinstance(a, Keyword) else a for a in change.abilities
            )
        )
        if isinstance(change, Gain)
        else change
        for change in effect.changes
    )
    return replace(effect, changes=changes)


def _spared(what: str) -> Test:
    if what in ("~", "Auras"):
        return Role.SELF if what == "~" else subtype("Aura")
    yours = Related(Relation.CONTROLLER, Role.YOU) if "you control" in what else ANYTHING
    return every(yours, Role.ATTACHED_EARLIER) if "already attached" in what else Unread(what)


def _with_backup(abilities: list[Ability]) -> list[Ability]:
    """CR 702.165a: backup lends another creature the abilities printed below it."""
    for index, ability in enumerate(abilities):
        if isinstance(ability, Keyword) and ability.name == "backup":
            trigger = ability.means[0]
            assert isinstance(trigger, Stackable)
            below = tuple(a for a in abilities[index + 1 :] if getattr(a, "name", "") != "backup")
            other = every(IsTarget(0), Not(Role.SELF))
            loan = Effect(ability.words, other, (Gain(below),), duration=Until.END_OF_TURN)
            trigger = replace(trigger, main=replace(trigger.main, effects=(loan,)))
            abilities[index] = replace(ability, means=(trigger,))
    return abilities
