"""No text or position crashes the engine or keeps it busy: it says that it can't tell."""

import pytest

from records import judge
from rules import missing
from rules.caching import bounded
from rules.state import budget, lasting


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


def test_too_many_lasting_effects_are_refused_before_any_is_followed(table, monkeypatch):
    monkeypatch.setattr(lasting, "MOST_FOLLOWED", 3)
    bears = table.put("Grizzly Bears")
    for _ in range(3):
        table.play("Giant Growth", bears)
    assert table.choice("Reave Soul", bears) == "illegal"
    table.play("Giant Growth", bears)
    monkeypatch.delattr(lasting, "_made")
    assert table.choice("Reave Soul", bears) == "unknown"


def test_only_a_few_unknown_names_are_looked_for(table, monkeypatch):
    asked = []
    monkeypatch.setattr(missing, "advice", lambda name, cards: asked.append(name) or "A hint.")
    for number in range(40):
        table.put(f"No Such Card {number}")
    steps = table.ask("options", table.put("Murder", "Ann", "hand")).as_reply()["steps"]
    assert any("A hint." in step["text"] for step in steps)
    assert len(asked) <= budget.MOST_HINTS


@pytest.mark.parametrize(
    "fields",
    [
        {"ask": "options", "face": "x" * 201},
        {"ask": "x" * 201},
        {"object": "#" + "1" * 201},
        {"how": "x" * 201},
        {"to": ["x" * 201]},
        {"amounts": [10**9]},
    ],
    ids=lambda fields: [*fields][-1],
)
def test_every_field_of_a_request_is_bounded(fields):
    record = 'new card #1 "Shock" owner "Ann" in hand\n#1 cast from hand\n#1 target "Ann"'
    request = {"record": record, "object": "#1", "ask": "change", "how": "change-a-target"}
    error = judge(request | {"to": ["Ann"]} | fields)["error"]
    assert f"`{[*fields][-1]}` may have at most" in error


@pytest.mark.parametrize("heavy", ["argument", "result"])
def test_a_cache_holds_only_so_many_bytes(heavy):
    cached = bounded(100, size=10_000, weigh=len)(lambda text: "x" * 3000 * (heavy == "result"))
    for letter in "abcdefghij":
        cached(letter * (3000 if heavy == "argument" else 1))
        assert 1 <= cached.cache_info().currsize <= 3
