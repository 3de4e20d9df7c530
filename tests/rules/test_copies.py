"""A copy's targets, beside its original's (CR 707.10c), and its exceptions (CR 707.9)."""

import pytest

from records import judge
from rules.sources import starter_pool


@pytest.fixture
def copy(table):
    def copy(spell, name, *targets):
        table.add(f'new copy #90 of {spell} "{name}" owner "Ann" in stack by ?')
        return table.verdict("choice", table.announce("#90", targets, ()))

    return copy


@pytest.mark.parametrize(("order", "verdict"), [(1, "legal"), (-1, "illegal")])
def test_a_target_is_kept_only_for_its_own_instance(table, copy, order, verdict):
    pair = table.put("Grizzly Bears", "Ann"), table.put("Hill Giant")
    assert copy(table.cast("Prey Upon", *pair), "Prey Upon", *pair[::order]) == verdict


@pytest.mark.parametrize(("count", "verdict"), [(1, "illegal"), (2, "legal"), (3, "illegal")])
def test_the_number_of_targets_is_copied(table, copy, count, verdict):
    bears = [table.put("Grizzly Bears") for _ in range(3)]
    spell = table.cast("Arc Lightning", *bears[:2])
    assert copy(spell, "Arc Lightning", *bears[-count:]) == verdict


@pytest.mark.parametrize(("shares", "verdict"), [((1, 3), "legal"), ((2, 2), "illegal")])
def test_the_division_is_copied(table, copy, shares, verdict):
    spell = table.cast("Pyrotechnics", (table.put("Hill Giant"), 3), ("Ned", 1))
    new = zip(("Ann", table.put("Grizzly Bears")), shares, strict=True)
    assert copy(spell, "Pyrotechnics", *new) == verdict


@pytest.mark.parametrize(("share", "verdict"), [(2, "legal"), (1, "illegal")])
def test_an_illegal_target_may_be_kept_only_with_its_share(table, copy, share, verdict):
    giant = table.put("Hill Giant")
    spell = table.cast("Arc Lightning", (giant, 2), ("Ned", 1))
    table.play("Sheltering Word", giant)
    assert copy(spell, "Arc Lightning", ("Ned", 3 - share), (giant, share)) == verdict


@pytest.mark.parametrize(("keeps", "verdict"), [(True, "legal"), (False, "illegal")])
def test_only_new_targets_have_to_go_together(table, copy, keeps, verdict):
    first, second, own = (table.put("Grizzly Bears", who) for who in ("Ned", "Ned", "Ann"))
    spell = table.cast("Cannibalize", first, second)
    table.add(f'{second} control "Ann" by ?')
    assert copy(spell, "Cannibalize", first, second if keeps else own) == verdict


@pytest.mark.parametrize(("name", "power"), [("Clone", 2), ("Quicksilver Gargantuan", 7)])
def test_a_size_in_an_exception_leaves_out_the_ability_that_defines_one(name, power):
    record = (
        'new card #1 "Crusader of Odric" owner "Ann" in battlefield\n'
        f'new card #2 "{name}" owner "Ann" in battlefield\n'
        f'#2 "{name}" become-copy #1 "Crusader of Odric" by #2'
    )
    reply = judge({"record": record, "ask": "characteristics", "object": "#2"}, starter_pool())
    assert reply["characteristics"]["power"] == power
