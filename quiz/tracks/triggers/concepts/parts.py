"""The kinds of card and the questions that the track's concepts share."""

from typing import Unpack

from quiz.variations.cards.kinds import like, named
from quiz.variations.choosing import Player
from quiz.variations.drafts import Draft, More, Wrong, number
from quiz.variations.scenarios import Object, Scenario, names
from rules.abilities.actions import Action
from rules.abilities.instructions import Do

WARDEN = like("Soul Warden")  # whenever another creature enters
ORATOR = like("Impassioned Orator")  # the same, on its controller's side
HEALER = like("Centaur Healer", "Angel of Mercy", "Venerable Monk", "Lone Missionary")
MARTYR = like("Highland Game", "Tarpan", "Onulet", "Anodet Lurker")  # life, when it dies
ARTIST = like("Blood Artist", "Falkenrath Noble")
CUTTHROAT = like("Zulaport Cutthroat")
SOLDIERS = named(
    "Raise the Alarm", "Krenko's Command", "Dragon Fodder", "Captain's Call", "Hordeling Outburst"
)
MURDER = named("Murder", "Terminate")
WRATH = like("Day of Judgment", "Wrath of God")


def controls(s: Scenario, player: Player, *things: Object) -> None:
    s.tell(f"{player} controls {names(things)}.")


def is_at(s: Scenario, player: Player, total: int | None = None) -> int:
    life = s.life(player, total)
    s.tell(f"{player} is at {life} life.")
    return life


def crowd(s: Scenario, player: Player, *sizes: int) -> list[Object]:
    return [s.put(player) for _ in range(s.one_of(*sizes))]


def gains(s: Scenario, it: Object) -> int:
    amounts = (each.amount for each in s.printed(it).each(Do) if each.action is Action.GAIN_LIFE)
    return next(each for each in amounts if isinstance(each, int))


def how_many(s: Scenario, wrong: Wrong, **more: Unpack[More]) -> Draft:
    prompt = f"{s.story} How many triggered abilities go on the stack in all?"
    return number(prompt, s.ask("triggers"), "count", wrong, **more)


def life_of(s: Scenario, player: Player, wrong: Wrong, **more: Unpack[More]) -> Draft:
    prompt = f"{s.story} What is {player}’s life total once the stack is empty?"
    return number(prompt, s.ask("outcome"), f"life {player}", wrong, **more)
