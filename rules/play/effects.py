"""Beginning the effects that outlast an instruction (CR 611.2)."""

from collections.abc import Iterator

from rules.abilities import continuous
from rules.abilities import instructions as i
from rules.abilities.ability import Stackable
from rules.abilities.actions import Action
from rules.abilities.continuous import Effect, Until
from rules.abilities.game_rules import Replace, RuleEffect
from rules.abilities.outline import steps_in
from rules.abilities.terms import (
    ChosenTrait,
    Designation,
    IsTarget,
    Referent,
    These,
    ThisWay,
)
from rules.abilities.value import parts
from rules.game import events as e
from rules.play import choosing
from rules.play.outcome import not_yet, unplayed
from rules.play.selecting import Following, these
from rules.reasons import Reason
from rules.state import beginnings
from rules.state.plans import Plan
from rules.text.plain import readable


def need_lines(plan: Plan, partly_illegal: bool) -> bool:
    """A `resolve` line alone shows those that begin first, with nothing left to find out."""
    lasting = tuple(beginnings.lasting_steps(plan))
    steps = tuple(step for part in (plan.ability.main, *plan.modes) for step in part.steps)
    if any(isinstance(each, Stackable) for each in steps_in(steps)):
        return True  # so that a trigger with no `effect` line is known not to be set up
    if not lasting:
        return False
    first = steps[: len(lasting)] if all(isinstance(s, Effect) for s in lasting) else steps
    return partly_illegal or first != lasting or any(map(_is_open, parts(lasting)))


def _is_open(part: object) -> bool:
    if isinstance(part, i.Designate | Replace):  # which may apply to its own leaving the stack
        return True
    if isinstance(part, continuous.Gain):
        return part.one_of
    if isinstance(part, continuous.SetPT | continuous.ModifyPT):
        return not isinstance(part.power, int) or not isinstance(part.toughness, int)
    return bool(_chosen_kind(part)) or isinstance(part, ThisWay) or part in beginnings.PRONOUNS


def _chosen_kind(part: object) -> str | None:
    match part:
        case ChosenTrait(kind) | continuous.ChangeTraits(chosen=str(kind)):
            return kind
    return None


def begin(effect: Effect, now: Following) -> bool:
    stated: list[tuple[str, e.Meaning]] = []
    for change in effect.changes:
        match change:
            case continuous.Blur(words=words):
                raise unplayed(now.scope.unread(words).text)
            case continuous.BecomeCopy():
                _become_copy(effect, change, now)
                return True
            case continuous.ReplaceWord():
                raise not_yet(f"“{readable(effect.words)}”")
            case continuous.Gain(abilities, one_of=True):
                names = [each.words for each in abilities]
                picked = choosing.word(now, "ability", names)
                stated.append((beginnings.OPTION, names.index(picked) + 1))
    for kind in dict.fromkeys(filter(None, map(_chosen_kind, parts(effect)))):
        if not now.scope.values(kind):
            choosing.choose(i.Choose(kind, _sort_of_type(effect.words)), now)
    if now.reading is None:
        raise not_yet(f"“{readable(effect.words)}” as a part of another event")
    source = now.actor
    text = f"An effect of {source.label} begins: “{readable(effect.words)}”."
    now.play.say(Reason.EFFECT_BEGINS, text, source.id)
    _state(effect, now, stated)
    return True


def _sort_of_type(words: str) -> tuple[str, ...]:
    return next(((each,) for each in ("basic land", "land", "card") if f"{each} type" in words), ())


def _become_copy(effect: Effect, change: continuous.BecomeCopy, now: Following) -> None:
    """CR 707.2."""
    originals = now.known(change.original)
    if effect.subject == change.original or len(effect.changes) > 1 or len(originals) > 1:
        raise not_yet(f"“{readable(effect.words)}”")
    events = []
    for original in originals:
        if original.ref != now.play.position.objects.get(original.id, original.obj).ref:
            raise not_yet("becoming a copy of what has since moved")
        for it in now.present(effect.subject) if now.reading else [now.actor]:
            text = f"{it.label} becomes a copy of {original.label}."
            now.play.say(Reason.COPIED, text, it.id, original.id)
            events.append(e.BecomeCopy(it.id, original.id, cause=now.cause))
    now.play.happen(events)


def change_the_rules(effect: RuleEffect, now: Following) -> bool:
    """CR 611.2c, 613.11."""
    source = now.actor
    if now.reading is None:
        raise not_yet("a lasting effect as a part of another event")
    for kind in dict.fromkeys(filter(None, map(_chosen_kind, parts(effect)))):
        if not now.scope.values(kind):
            choosing.choose(i.Choose(kind), now)
    if effect.duration is not Until.FOREVER:
        now.play.say(Reason.EFFECT_BEGINS, f"A lasting effect of {source.label} begins.", source.id)
    _state(effect, now, [])
    return True


def lasting_action(step: i.Do, now: Following) -> bool:
    play, verb = now.play, step.action.name.lower().replace("_", " ")
    if isinstance(step.what, i.Some) or now.reading is None:
        raise not_yet(f"this way to {verb}")
    found = now.permanents(step.what) if step.what else now.players(step.who)
    for it in found:
        text = f"{now.actor.label} has a lasting effect on {it.label}: “{verb}”."
        play.say(Reason.EFFECT_BEGINS, text, it.id)
    if step.action is Action.GOAD:
        play.happen([e.Goad(it.id, cause=now.cause) for it in found])
    _state(step, now, [])
    return bool(found)


def designate(step: i.Designate, now: Following) -> bool:
    play, word = now.play, step.designation.value
    if step.designation in (Designation.DAY, Designation.NIGHT):
        play.say(Reason.INSTRUCTION, f"It becomes {word}.")
        return play.happen([e.BecomeDayOrNight(word, cause=now.cause)])
    cleared = step.designation is Designation.SUSPECTED and not step.gains
    if step.designation is Designation.INITIATIVE or cleared or isinstance(step.what, i.Some):
        raise not_yet(f"becoming {word}")
    found = now.present(step.what)
    for it in found:
        verb = "becomes" if step.gains else "is no longer"
        play.say(Reason.INSTRUCTION, f"{it.label} {verb} {word}.", it.id)
    _state(step, now, [])
    return bool(found)


def gain_level(step: i.Do, now: Following) -> bool:
    """CR 716.2a. It follows from the resolution, and needs no event."""
    for _, it in now.each_with(step):
        now.play.say(Reason.INSTRUCTION, f"{it.label} gains a level.", it.id)
    return True


def _state(step: i.Instruction, now: Following, stated: list[tuple[str, e.Meaning]]) -> None:
    if now.reading and now.actor.obj.begun is not None:
        number = beginnings.lasting_steps(now.reading.plan).index(step) + 1
        meant = (*dict(_meanings(step, now)).items(), *stated)
        now.play.happen([e.Begin(now.actor.id, number, meant)])


def _meanings(step: i.Instruction, now: Following) -> Iterator[tuple[str, e.Meaning]]:
    """An effect applies to the objects as they now are, but measures them as last known."""
    acted_on = set(parts(step.subject if isinstance(step, Effect) else step))
    for word, term in beginnings.pronouns(step):
        meaning = now.meant.get(term)
        if isinstance(term, IsTarget):
            meaning = these(now.begun.chosen.get(term.index, ()))
        if term == ThisWay(Action.DESTROY) and isinstance(step, RuleEffect):
            continue  # "it can't be regenerated" comes before the destroying
        if isinstance(meaning, These):
            follows = term in acted_on or term is Referent.ARRIVED
            yield word, tuple(map(now.newest, meaning.refs)) if follows else meaning.refs
        elif isinstance(meaning, int) and isinstance(step, Effect):
            yield word, meaning
