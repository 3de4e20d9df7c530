"""Casting a spell while another spell or ability resolves (CR 608.2g)."""

from rules.abilities import instructions as i
from rules.abilities.actions import Action
from rules.abilities.game_rules import AdditionalCost
from rules.abilities.value import parts
from rules.game import events as e
from rules.game.position import Choice
from rules.play import aiming, interference
from rules.play.outcome import not_yet, unplayed
from rules.play.playing import Play
from rules.play.proposals import Proposal
from rules.play.selecting import Following
from rules.reasons import Reason
from rules.state import plans
from rules.state.entity import Entity
from rules.truth import Doubt


def cast(step: i.Cast, now: Following) -> bool:
    play, spells = now.play, []
    for who in now.players(step.who):
        cards = now.present(step.what, who)
        if len(cards) > 1 or any(_takes_more(step, it, play) for it in cards):
            raise not_yet(f"casting {cards[0].label} in this way")
        for it in cards:
            casting = [Proposal(Action.CAST, it, who, now.cause)]
            if "land" in it.traits or not interference.happen(play, casting):
                continue
            if not _announce(play.supposing(), it, who, now):  # CR 601.2e
                text = f"{it.label} has no legal choice of targets, so it can't be cast."
                play.say(Reason.CAST_ON_RESOLUTION, text, it.id, deciding=True)
                continue
            text = f"{who.id} casts {it.label} while {now.actor.label} resolves."
            play.say(Reason.CAST_ON_RESOLUTION, text, it.id)
            _announce(play, it, who, now)
            spells.append(play.game.entities[it.id])
            now.moved[it.ref] = spells[-1].ref
            now.set_aside([it.ref])
    now.remember(Action.CAST, spells)
    return bool(spells)


def _takes_more(step: i.Cast, it: Entity, play: Play) -> bool:
    """Whether it has choices or costs besides its modes, its targets and mana."""
    card = play.cards.get(it.obj.name) if it.obj.name else None
    abilities = tuple(held.ability for held in it.abilities)
    return (
        not card
        or (len(card.faces) > 1 and card.layout != "transform")
        or ("land" in it.traits and step.action is Action.PLAY)
        or ("{X}" in it.base.mana_cost and step.instead is None)
        or bool(step.instead and step.instead.steps)
        or any(isinstance(part, AdditionalCost) for part in parts(abilities))
    )


def _announce(play: Play, it: Entity, who: Entity, now: Following) -> bool:
    """CR 601.2a-d. Whether it stays on the stack."""
    play.happen([e.Cast(it.id, player=who.id, cause=now.cause)])
    if "{X}" in it.base.mana_cost:  # CR 107.3b
        play.happen([e.Choose(it.id, Choice("x", 0))])
    spell = play.game.entities[it.id]
    found = plans.abilities(spell, plans.scope_of(play.game, spell, spell.obj.choices))
    if isinstance(found, Doubt):
        raise unplayed(found.text)
    ability = found[0]
    if ability.modes or ability.main.requirements or ability.main.unread:
        aiming.announce(play, it.id, ability)
    return it.id in play.position.stack
