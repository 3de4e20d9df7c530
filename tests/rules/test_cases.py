"""Whole judge calls, kept as data in cases/."""

import tomllib
from pathlib import Path

import pytest

from records import judge

CASES = [
    case
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_call(case, oracle):
    reply = judge(case, oracle)
    if case.get("gap") and reply["verdict"] == "unknown":
        return
    assert reply["verdict"] == case["verdict"], case["why"]
    if "illegal" in case:
        assert sorted(reply["illegal"]) == sorted(case["illegal"])
    if "options" in case:
        assert [*map(sorted, reply["options"])] == [*map(sorted, case["options"])]
    cited = [step["rule"] for step in reply["steps"]]
    assert any(rule.startswith(tuple(case.get("rules", [""]))) for rule in cited), cited
