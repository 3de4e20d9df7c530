"""No text or position crashes the engine or keeps it busy: it says that it can't tell."""

import pytest

from rules.state import budget


@pytest.mark.parametrize(
    "text",
    [
        "{1}: Counter target spell" + " that targets a spell" * 180 + ".",
        "When a, " * 450 + "destroy target creature.",
        "{1}: Destroy target creature with power " + "twice " * 600 + "X.",
    ],
    ids=["qualifiers", "triggers", "amounts"],
)
def test_deeply_nested_text_is_unread(table, text):
    source = table.put("Grizzly Bears", "Ann")
    target = table.cast("Shock", table.cast("Cancel")) if "Counter" in text else source
    kind = "triggered" if text.startswith("When") else "activated"
    assert table.verdict("choice", table.ability(source, target, text=text, kind=kind)) in (
        "unknown",
        "illegal",
    )


def test_too_many_effects_make_a_ruling_unknown(table, monkeypatch):
    bears = table.put("Grizzly Bears")
    for _ in range(30):
        table.put("Glorious Anthem")
    assert table.choice("Reave Soul", bears) == "illegal"
    monkeypatch.setattr(budget, "MOST_WORK", 500)
    ruling = table.ask("choice", table.cast("Reave Soul", bears))
    assert ruling.verdict == "unknown"
    assert any("too many objects and effects" in step.text for step in ruling.steps)


def test_too_much_work_in_the_ask_itself(table, monkeypatch):
    shock = table.cast("Shock", "Ned")
    monkeypatch.setattr(budget, "MOST_WORK", 20)
    ruling = table.ask("change", shock, how="change-the-targets", to=["Ann"])
    assert (ruling.verdict, ruling.otherwise) == ("unknown", "legal")


def test_a_record_may_hold_only_so_much_wording_of_its_own(table):
    bears = table.put("Grizzly Bears")
    for number in range(3):
        assert table.choice("Shock", bears) == "legal"
        table.resolve(table.ability(bears, text=f"{{{number}}}: " + "Draw a card. " * 290))
    assert table.choice("Shock", bears) == "unknown"


@pytest.mark.parametrize("middle", ["Elf, " * 30, "Elf, " * 500, "Elf, gizmo, "], ids=len)
def test_a_list_is_read_whole_or_not_at_all(table, middle):
    source = table.put("Grizzly Bears")
    text = f"{{1}}: Destroy target {middle}or Bear."
    assert table.verdict("choice", table.ability(source, source, text=text)) == "unknown"


def test_the_word_target_may_follow_any_sign(table):
    source = table.put("Grizzly Bears")
    ability = table.ability(source, source, text="{1}: Destroy-target creature.")
    assert table.verdict("choice", ability) == "legal"
