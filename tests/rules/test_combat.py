"""Declaring attackers and blockers, and combat damage."""

from itertools import chain, combinations, product
from math import inf
from random import Random

import pytest

from records.requests import rule_on
from rules.state.budget import Budget
from rules.state.combat.searching import Problem, Tally, improvements


def attack(table, *attackers, at='"Ned"'):
    table.add("declare-attackers", *(f"{each} attack {at}" for each in attackers))
    table.add(*(f"{each} tap by rule:declare-attackers" for each in attackers))


def block(table, *pairs):
    table.add("declare-blockers", *(f"{blocker} block {attacker}" for blocker, attacker in pairs))


def ask(table, question, **more):
    return rule_on({"record": "\n".join(table.lines), "ask": question} | more, table.cards)


def played(table, *decisions):
    return ask(table, "outcome", until="end-of-combat", decisions=list(decisions))


def side(table, names, owner):
    """An Aura or Equipment follows its host after a plus sign."""
    ids = []
    for name, *worn in (each.split(" + ") for each in names):
        ids.append(table.put(name, owner))
        for each in worn:
            table.put(each, owner, on=ids[-1])
    return ids


@pytest.mark.parametrize(
    ("ours", "theirs", "attackers", "verdict", "rule"),
    [
        (["Wall of Wood"], [], [0], "illegal", "702.3b"),
        (["Wall of Wood + Animate Wall"], [], [0], "legal", "609.4"),
        (["Goblin Brigand"], ["Ghostly Prison"], [], "legal", "508.1h"),
        (["Goblin Brigand"], ["Ghostly Prison", "Jace Beleren"], [], "illegal", "508.1d"),
        (["Goblin Brigand", "Hill Giant"], ["Silent Arbiter"], [1], "illegal", "508.1d"),
        (["Goblin Brigand", "Goblin Brigand"], ["Silent Arbiter"], [1], "legal", "508.1d"),
        (["Hill Giant"] * 3, ["Crawlspace"], [0, 1, 2], "illegal", "508.1c"),
        (["Mogg Flunkies + Bloodshed Fever"], [], [], "legal", "506.5"),
        (["Mogg Flunkies + Bloodshed Fever", "Hill Giant"], [], [], "illegal", "508.1d"),
        (["Okk", "Hill Giant"], [], [0, 1], "illegal", "508.1c"),
        (["Okk", "Craw Wurm"], [], [0, 1], "legal", "508.1c"),
        (["Armored Galleon"], [], [0], "illegal", "508.1c"),
        (["Armored Galleon"], ["Island"], [0], "legal", "508.1c"),
        (["Hill Giant + Shiny Impetus"], [], [], "illegal", "701.15b"),
        (["Hill Giant"], ["No Such Card"], [0], "unknown", "108.1"),
    ],
)
def test_attacks(table, ours, theirs, attackers, verdict, rule):
    ids, _ = side(table, ours, "Ann"), side(table, theirs, "Ned")
    attack(table, *(ids[each] for each in attackers))
    ruling = ask(table, "attack")
    assert (ruling.verdict, rule in ruling.rules_cited) == (verdict, True)


@pytest.mark.parametrize(
    ("ours", "theirs", "blocks", "verdict", "rule"),
    [
        (["Bog Wraith"], ["Hill Giant", "Swamp"], [(0, 0)], "illegal", "702.14c"),
        (["Bog Wraith"], ["Hill Giant", "Swamp", "Quagmire"], [(0, 0)], "legal", "609.4"),
        (["Hill Giant"], ["Soltari Priest"], [(0, 0)], "illegal", "702.28b"),
        (["Soltari Priest"], ["Heartwood Dryad"], [(0, 0)], "legal", "609.4"),
        (["Aura Gnarlid"], ["Llanowar Elves"], [(0, 0)], "illegal", "509.1b"),
        (["Aura Gnarlid", "Hill Giant"], ["Llanowar Elves"], [(0, 1)], "legal", "509.1b"),
        (["Hill Giant", "Hill Giant"], ["Craw Wurm"], [(0, 0), (0, 1)], "illegal", "509.1a"),
        (["Hill Giant", "Hill Giant"], ["Palace Guard"], [(0, 0), (0, 1)], "legal", "509.1a"),
        (["Hill Giant + Lure"] * 2, ["Craw Wurm"], [(0, 1)], "legal", "509.1c"),
        (["Hill Giant + Lure"] * 2, ["Palace Guard"], [(0, 1)], "illegal", "509.1c"),
        (["Boggart Brute + Lure"], ["Craw Wurm"], [], "legal", "702.111b"),
        (["Gaea's Protector", "Hill Giant"], ["Craw Wurm"], [(0, 1)], "illegal", "509.1c"),
        (["Gorm the Great"], ["Craw Wurm", "Hill Giant"], [(0, 0)], "unknown", "108.1"),
    ],
)
def test_blocks(table, ours, theirs, blocks, verdict, rule):
    attackers, blockers = side(table, ours, "Ann"), side(table, theirs, "Ned")
    attack(table, *attackers)
    block(table, *((blockers[one], attackers[other]) for one, other in blocks))
    ruling = ask(table, "block")
    assert (ruling.verdict, rule in ruling.rules_cited) == (verdict, True)


def test_a_declaration_is_judged_as_it_was_made(table):
    giant, bears = table.put("Hill Giant", "Ann"), table.put("Grizzly Bears")
    attack(table, giant)
    block(table, (bears, giant))
    table.play("Jump", giant, by="Ann")
    assert ask(table, "attack").verdict == ask(table, "block").verdict == "legal"


def test_control_that_no_line_shows_makes_a_creature_new(table):
    giant = table.put("Hill Giant")
    table.play("Control Magic", giant, by="Ann", to="battlefield")
    attack(table, giant)
    assert [step.rule for step in ask(table, "attack").deciding] == ["302.6"]


def test_a_goaded_creature_attacks_another_player_if_it_can(table):
    giant, _ = table.put("Hill Giant", "Ann"), table.put("Forest", "Zed")
    table.put("Shiny Impetus", "Ned", on=giant)
    attack(table, giant)
    [step] = ask(table, "attack").deciding
    assert step.text.endswith("Hill Giant attacks Zed.")


def test_what_every_legal_declaration_has(table):
    brute, drake = side(table, ["Boggart Brute", "Wind Drake"], "Ann")
    screen, spider = side(table, ["Razorgrass Screen", "Giant Spider"], "Ned")
    attack(table, brute, drake)
    values = ask(table, "block").values
    assert (values["required"], values["most"]) == ({screen, spider}, 1)
    assert values[f"able {drake}"] == set()


def test_twenty_a_side_is_within_the_budget(table):
    attackers = side(table, ["Gaea's Protector + Alpha Authority", "Boggart Brute"] * 10, "Ann")
    blockers = side(table, ["Razorgrass Screen", "Mogg Flunkies"] * 10, "Ned")
    attack(table, *attackers)
    block(table, *zip(blockers[::2], attackers[::2], strict=True))
    assert ask(table, "block").verdict == "legal"


def test_the_search_finds_what_trying_everything_does():
    random = Random(13)
    for _ in range(150):
        creatures, others = "abcd", "xyz"
        pairs = list(product(creatures, others))

        def some(share, among=pairs):
            return frozenset(each for each in among if random.random() < share)

        rows = [frozenset(p for p in pairs if p[0] == each) for each in creatures]
        columns = [frozenset(p for p in pairs if p[1] == each) for each in others]
        everything = frozenset(pairs)
        tallies = [Tally(each, each, *random.choice([(2, inf), (0, 1)])) for each in columns]
        tallies += [Tally(rows[0], everything, 2), Tally(everything, everything, most=2)]
        requirements = [*rows, *columns, *(frozenset([each]) for each in sorted(some(0.3)))]
        problem = Problem(
            some(random.choice((0.6, 1))),
            {"a": random.choice((1, 2, inf))},
            random.sample(tallies, random.randint(0, 4)),
            random.sample(requirements, random.randint(1, 6)),
        )
        options = [
            [
                each
                for size in range(int(min(problem.capacity.get(creature, 1), 3)) + 1)
                for each in combinations(row & problem.allowed, size)
            ]
            for creature, row in zip(creatures, rows, strict=True)
        ]
        legal = [
            declared
            for each in product(*options)
            for declared in (frozenset(chain(*each)),)
            if all(tally.allows(declared) for tally in problem.tallies)
        ]
        found = list(improvements(problem, 0, Budget()))
        assert all(frozenset(each) in legal for each in found)
        assert max(map(problem.obeyed, found), default=0) == max(map(problem.obeyed, legal))


@pytest.mark.parametrize(
    ("attacker", "blockers", "excess"),
    [
        ("Colossal Dreadmaw", ["Hill Giant", "Grizzly Bears"], 1),
        ("Colossal Dreadmaw + Gorgon's Head", ["Hill Giant", "Grizzly Bears"], 4),
        ("Colossal Dreadmaw", ["Vodalian Zombie"], 4),
        ("War Mammoth", ["Wall of Stone"], 0),
    ],
)
def test_how_much_tramples_over(table, attacker, blockers, excess):
    [it] = side(table, [attacker], "Ann")
    ids = side(table, blockers, "Ned")
    attack(table, it)
    block(table, *((each, it) for each in ids))
    assert played(table).values[f"excess {it}"] == excess


def test_damage_from_another_attacker_counts_as_lethal(table):
    mammoth, wurm = side(table, ["War Mammoth", "Craw Wurm"], "Ann")
    guard = table.put("Palace Guard")
    attack(table, mammoth, wurm)
    block(table, (guard, mammoth), (guard, wurm))
    assert played(table, {"Ned": 3}, {wurm: 1}).values["life Ned"] == 17


def test_too_little_for_the_blocker_is_illegal(table):
    mammoth, bears = table.put("War Mammoth", "Ann"), table.put("Grizzly Bears")
    attack(table, mammoth)
    block(table, (bears, mammoth))
    ruling = played(table, {bears: 1, "Ned": 2})
    assert (ruling.verdict, ruling.steps[-1].rule) == ("illegal", "702.19b")


def test_nothing_is_dealt_once_the_planeswalker_has_gone(table):
    mammoth, jace = table.put("War Mammoth", "Ann"), table.put("Jace Beleren")
    table.add(f'{jace} counters "loyalty" 0 -> 3 by ?')
    attack(table, mammoth, at=jace)
    table.add(f"{jace} move battlefield -> hand by ?")
    assert played(table).values["life Ned"] == 20


def test_banding_gives_the_division_to_the_defender(table):
    wurm = table.put("Craw Wurm", "Ann")
    blockers = side(table, ["Benalish Hero", "Hill Giant"], "Ned")
    attack(table, wurm)
    block(table, *((each, wurm) for each in blockers))
    assert played(table).decision.player == "Ned"


def test_an_effect_may_have_toughness_count_instead(table):
    turtle, _ = table.put("Horned Turtle", "Ann"), table.put("Doran, the Siege Tower")
    attack(table, turtle)
    assert played(table).values["life Ned"] == 16
