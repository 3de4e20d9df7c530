"""Looking rules up, in official text where it is loaded and in our digests where it isn't."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Q, QuerySet

from quiz.reference.levels import REFERENCE_DATE
from quiz.reference.models import Edition, RuleText
from rules.comprehensive import ancestors, is_heading, sort_key
from rules.digests import Digest, digests


@dataclass(frozen=True, slots=True)
class Passage:
    """One rule as we can show it."""

    number: str
    text: str
    edition: date | None = None  # None: the text is our digest
    examples: Sequence[str] = ()
    digest: Digest | None = None
    fingerprint: str = field(default="", repr=False)

    @property
    def is_heading(self) -> bool:
        """Whether the rule is only a title, and its subrules say everything."""
        return self.edition is not None and is_heading(self.number, self.text)

    @property
    def title(self) -> str:
        return self.text if self.is_heading else self.digest.title if self.digest else ""

    @property
    def paragraphs(self) -> list[str]:
        return [] if self.is_heading else self.text.splitlines()

    @property
    def is_reference_wording(self) -> bool:
        """Whether this is known to be what the reference edition says."""
        stamped = self.digest is not None and self.digest.sha256 == self.fingerprint
        return stamped or self.edition == REFERENCE_DATE

    @property
    def differs(self) -> bool:
        """Whether this is official text known to differ from the reference edition's."""
        return bool(self.edition and self.digest and self.digest.sha256 != self.fingerprint)


def look_up(number: str, edition: Edition | None = None) -> Passage | None:
    """The rule in that edition. With none given: the reference wording if any loaded edition has
    it, or else the newest wording, or else our digest.
    """
    texts = RuleText.objects.filter(rule=number)
    if edition:
        return next(iter(_passages(texts.filter(edition=edition))), None)
    if official := _passages(texts):
        return max(
            official, key=lambda p: (p.edition == REFERENCE_DATE, p.is_reference_wording, p.edition)
        )
    return _built_in(digests()[number]) if number in digests() else None


def parts(passage: Passage) -> list[Passage]:
    """What lies under it: a chapter's sections, a section's rules, a rule's subrules."""
    number = passage.number
    if passage.edition is None:
        near = built_in()
    elif len(number) == 1:
        near = outline(passage.edition)
    else:
        near = _passages(_texts(passage.edition).filter(rule__number__startswith=number))
    return [each for each in near if number in ancestors(each.number)]


def context_of(passage: Passage) -> list[Passage]:
    """The chapter, section and rule that it is part of, as far as there is text for them."""
    above = ancestors(passage.number)
    if passage.edition is None:
        return [_built_in(digests()[number]) for number in above if number in digests()]
    return _passages(_texts(passage.edition).filter(rule__in=above))


def neighbours(passage: Passage) -> tuple[Passage | None, Passage | None]:
    """The rules just before and just after it in the same text."""
    position = sort_key(passage.number)
    if passage.edition is None:
        before = [each for each in reversed(built_in()) if sort_key(each.number) < position]
        after = [each for each in built_in() if sort_key(each.number) > position]
    else:
        texts = _texts(passage.edition)
        before = _passages(texts.filter(rule__position__lt=position).reverse()[:1])
        after = _passages(texts.filter(rule__position__gt=position)[:1])
    return next(iter(before), None), next(iter(after), None)


def outline(edition: date) -> list[Passage]:
    """An edition's chapters and sections."""
    return _passages(_texts(edition).filter(~Q(rule__number__contains=".")))


def built_in() -> list[Passage]:
    return [_built_in(digest) for digest in digests().values()]


def _built_in(digest: Digest) -> Passage:
    return Passage(digest.number, digest.text, digest=digest)


def _texts(edition: date) -> QuerySet[RuleText]:
    return RuleText.objects.filter(edition__effective=edition).order_by("rule__position")


def _passages(texts: QuerySet[RuleText]) -> list[Passage]:
    rows = texts.values_list("rule", "text", "edition__effective", "examples", "fingerprint")
    return [
        Passage(number, text, edition, examples, digests().get(number), fingerprint)
        for number, text, edition, examples, fingerprint in rows
    ]
