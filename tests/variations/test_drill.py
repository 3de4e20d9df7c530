import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from quiz.variations.concepts import CONCEPTS
from records.requests import judge


def test_it_goes_round_the_concepts_with_both_twins_and_a_seed_repeats_it(fizzle):
    slugs = list(CONCEPTS)[:: len(CONCEPTS) // 6]
    some = [f"--concept={slug}" for slug in slugs]
    first, second = (
        fizzle("drill", "--count", count, "--seed", 7, "--jsonl", *some, PYTHONHASHSEED=str(count))
        for count in (2 * len(slugs), len(slugs))
    )
    assert first.returncode == 0, first.stderr
    assert first.stdout.splitlines()[: len(slugs)] == second.stdout.splitlines()
    lines = [json.loads(line) for line in first.stdout.splitlines()]
    dealt = [(each["concept"], CONCEPTS[each["concept"]].is_first(each["seed"])) for each in lines]
    assert Counter(dealt) == Counter((slug, twin) for slug in slugs for twin in (True, False))
    assert all(judge(each["request"])["verdict"] == each["verdict"] for each in lines)
    assert all(any(option["right"] for option in each["options"]) for each in lines)


def test_for_people_it_prints_the_question_then_the_answer(bank, capsys):
    call_command("drill", "--count=2", "--seed=x", "--concept=a-home-for-pacifism")
    printed = capsys.readouterr().out
    assert printed.count("A call about ") == printed.count("\nAnswer:\n") == 2
    assert "/variations/a-home-for-pacifism/" in printed


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--count=0", "a number from 1"),
        ("--count=many", "a number from 1"),
        ("--concept=who-gets-the-ax", "who-gets-the-axe"),
    ],
)
def test_bad_input_gets_a_message(argument, message):
    with pytest.raises(CommandError, match=message):
        call_command("drill", argument)
