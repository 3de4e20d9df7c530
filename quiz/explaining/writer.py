"""Why an answer is right or wrong, from the steps of a ruling."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from quiz.bank.claims import holds
from quiz.bank.content import Claim
from rules.characteristics import Layer
from rules.reasons import Reason
from rules.ruling import LayerRow, Outcome, Ruling, Step, Verdict
from rules.state.wording import listed

ROUTINE = (Reason.ZONE, Reason.DESCRIPTION, Reason.ANY_TARGET)  # tests of any would-be target
_USUAL = (
    *(Reason.RESOLVING, Reason.LEAVES_THE_STACK, Reason.RECHECK),
    *(Reason.STARTING_LIFE, Reason.CHECKED),
)
_MOST_STEPS = 3
_MOST_ROWS = 9
# Of an effect whose layer doesn't say all about its place or its result.
_NOTABLE = (
    Reason.DEPENDENCY,
    Reason.DEPENDENCY_LOOP,
    Reason.EFFECT_CONTINUES,
    Reason.LAND_TYPE_SET,
)


def why(ruling: Ruling, reasons: Collection[Reason] = (), about: str = "") -> str:
    """Nothing, if the engine can't tell. `reasons` are those that the question teaches."""
    if ruling.verdict is Verdict.UNKNOWN and not (about and ruling.options):
        return ""
    rows = [row for row in ruling.layers or () if row.layer is not Layer.START]
    if 0 < len(rows) <= _MOST_ROWS and about in ("", ruling.layers[0].source):
        return _with_rules(map(_in_its_layer, rows), (row.reason.rule for row in rows))
    steps = _telling(ruling, reasons, about)
    if any(step.outcome is Outcome.UNKNOWN for step in steps):
        return ""
    return _with_rules((step.text for step in steps), (step.rule for step in steps))


def _in_its_layer(row: LayerRow) -> str:
    if row.applies is False:
        return f"In layer {row.layer.number}, {row.label} doesn’t apply. {row.why}"
    result = f"Layer {row.layer.number}, {row.label}: {row.result.rstrip('.')}."
    return f"{result} {row.why}" if row.reason in _NOTABLE or row.layer is Layer.COPY else result


def why_claimed(
    claims: Sequence[Claim], rulings: Mapping[str, Ruling], reasons: Collection[Reason] = ()
) -> str:
    """Of the first claim that is false or, if all are true, of the first."""
    claim = next((each for each in claims if not holds(each, rulings[each.request])), claims[0])
    ruling = rulings[claim.request]
    about = next((subject_of(name) for _, name, _ in claim.comparisons), "")
    said = why(ruling, {*reasons, *filter(None, (claim.reason, claim.denies))}, about)
    is_lucky = not holds(claim, ruling) and holds(replace(claim, reason=None, denies=None), ruling)
    return f"That is the result, but not the reason. {said}" if is_lucky else said


def subject_of(value: str) -> str:
    """What a ruling's value is about: "#5" for "counters #5 +1/+1"."""
    subject = value.partition(" ")[2]
    return subject.split()[0] if subject.startswith("#") else subject


def _telling(ruling: Ruling, reasons: Collection[Reason], about: str) -> list[Step]:
    """The few steps that a reader needs, in their order: of one object or player, if `about` it."""
    every = _events(ruling, reasons) if ruling.verdict is Verdict.PLAYED else list(ruling.steps)

    def subjects(step: Step) -> tuple[str, ...]:
        return step.objects if step.result is None and step.code in reasons else step.objects[:1]

    steps = [step for step in every if about in subjects(step)]
    steps = steps or [step for step in every if about in step.objects]
    is_of_one = bool(steps)
    steps = steps or every
    if ruling.options is not None and not is_of_one:  # it has tested every bystander too
        steps = [step for step in steps if step.code not in ROUTINE or step.code in reasons]
        steps = [step for step in steps if not step.objects or step.objects[0].startswith("#")]
    failures = [step for step in steps if step.outcome is Outcome.FAIL]
    taught = [step for step in steps if step.code in reasons]
    if failures:  # a test that passed doesn't explain why another failed
        taught = [step for step in taught if step.outcome is not Outcome.PASS or step.exception]
    tells_all = is_of_one or ruling.verdict is Verdict.PLAYED
    found = [*taught, *failures] or [step for step in steps if step.exception]
    found = found or [step for step in steps if tells_all and step.outcome is Outcome.NOTE]
    found = _distinct(found)[:_MOST_STEPS]
    if not found or (steps[-1].outcome is Outcome.PASS and not failures and not tells_all):
        found += steps[-1:]
    wanted = {id(step) for step in found}
    return _distinct(step for step in steps if id(step) in wanted)


def _events(ruling: Ruling, reasons: Collection[Reason]) -> list[Step]:
    """Of an outcome, without the tests that passed and what happens every time."""
    usual = (step for step in ruling.steps if step.outcome is Outcome.PASS or step.code in _USUAL)
    dull = {id(step) for step in usual if not step.exception and step.code not in reasons}
    return [step for step in ruling.steps if id(step) not in dull] or list(ruling.steps)


def _with_rules(sentences: Iterable[str], numbers: Iterable[str]) -> str:
    rules = list(dict.fromkeys(numbers))
    return f"{' '.join(sentences)} See rule{'s' * (len(rules) > 1)} {listed(rules)}."


def _distinct(steps: Iterable[Step]) -> list[Step]:
    found: dict[str, Step] = {}
    for step in steps:
        found.setdefault(step.text, step)
    return list(found.values())
