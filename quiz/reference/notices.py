"""What a learner who reads a rule should know about other editions."""

from dataclasses import dataclass
from datetime import date

from quiz.reference import editions
from quiz.reference.book import Passage, look_up
from quiz.reference.changes import Change
from quiz.reference.models import Edition, RuleText
from rules.comprehensive import ancestors


@dataclass(frozen=True, slots=True)
class Newer:
    edition: date
    changes: list[Change]


def newer_wording(passage: Passage, parts: list[Passage]) -> Newer | None:
    """How the newest edition differs, in the rule and in the subrules shown with it."""
    if passage.edition is None or "." not in passage.number:
        return None
    loaded = {edition.effective: edition for edition in Edition.objects.all()}
    newest, shown = loaded[max(loaded)], {each.number: each for each in (passage, *parts)}
    if newest.effective == passage.edition:
        return None
    # Most rules never change, and their pages shouldn't wait for two editions to be compared.
    near = newest.texts.filter(rule__number__startswith=passage.number)
    now = {
        number: fingerprint
        for number, fingerprint in near.values_list("rule", "fingerprint")
        if passage.number in (number, *ancestors(number))
    }
    if now == {number: each.fingerprint for number, each in shown.items()}:
        return None
    changes = editions.compared(loaded[passage.edition], newest).changes_within(passage.number)
    return Newer(newest.effective, changes) if changes else None


def renumbered(passage: Passage) -> Passage | None:
    """The rule that this number means in rulings, if the loaded text has it under another."""
    if not (passage.differs and passage.digest):
        return None
    texts = RuleText.objects.filter(fingerprint=passage.digest.sha256).select_related("edition")
    text = texts.order_by("edition__effective").last()
    return look_up(text.rule_id, text.edition) if text else None
