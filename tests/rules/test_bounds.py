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
