"""The effects on the rules that are in force."""

from records.reading import read
from records.replaying import replay
from rules.abilities.game_rules import Cant, Prevent
from rules.state import matching
from rules.state.game import Game


def game_of(table):
    return Game(replay(read("\n".join(table.lines)).games[0], table.cards).end, table.cards)


def bound_by_a_cant(table):
    game = game_of(table)
    cants = [each for each in game.in_force if isinstance(each.rule, Cant)]
    return {it.id for each in cants for it, _ in matching.select(each.rule.event.who, each.scope)}


def test_a_resolved_effect_is_about_its_target_and_ends(table):
    bears, _ = table.put("Grizzly Bears"), table.put("Hill Giant")
    table.play("Stun", bears, by="Ann")
    assert bound_by_a_cant(table) == {bears}
    table.next_turn(6, "Ned")
    assert bound_by_a_cant(table) == set()


def test_a_static_ability_works_only_from_its_zone(table):
    bears = table.put("Grizzly Bears")
    table.put("Pacifism", on=bears)
    table.put("Wall of Wood", zone="hand")
    assert bound_by_a_cant(table) == {bears}


def test_only_what_outlasts_a_resolution_is_left(table):
    table.play("Wrath of God")
    table.play("Fog")
    assert [type(each.rule) for each in game_of(table).in_force] == [Prevent]
