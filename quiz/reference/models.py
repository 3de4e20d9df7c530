"""Rule numbers, which exist at both data levels, and the official texts that a user has loaded."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Self

from django.db import models
from django.template.defaultfilters import pluralize
from django.urls import reverse

from rules import cards, comprehensive
from rules.comprehensive import sort_key


class RuleQuerySet(models.QuerySet["Rule"]):
    def numbered(self, numbers: Iterable[str]) -> list["Rule"]:
        """The rules of those numbers, made if need be. Raises ValueError for a malformed one."""
        rules = [Rule(number, sort_key(number)) for number in dict.fromkeys(numbers)]
        Rule.objects.bulk_create(rules, ignore_conflicts=True)
        return rules


class Rule(models.Model):
    """A rule's number, whatever text there is for it. Rows are never deleted.

    Tie a question to it with `ManyToManyField("reference.Rule")` and
    `question.rules.set(Rule.objects.numbered(["115.7a"]))`. For the rule's page to list the
    question, see `quiz.reference.signals.find_questions`.
    """

    number = models.CharField(max_length=12, primary_key=True)
    position = models.IntegerField(db_index=True)

    objects = RuleQuerySet.as_manager()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("reference:rule", args=[self.number])


class Edition(models.Model):
    effective = models.DateField(unique=True)
    sha256 = models.CharField(max_length=64)
    loaded_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-effective"]

    def __str__(self) -> str:
        return self.effective.isoformat()

    def in_full(self) -> comprehensive.Edition:
        texts = self.texts.order_by("rule__position").values_list("rule", "text", "examples")
        rules = {
            number: comprehensive.Rule(number, text, tuple(examples))
            for number, text, examples in texts
        }
        glossary = dict(self.glossary.order_by("pk").values_list("term", "definition"))
        return comprehensive.Edition(self.effective, self.sha256, rules, glossary)

    def size(self) -> str:
        rules = self.texts.filter(rule__number__contains=".").count()
        terms = self.glossary.count()
        entries = pluralize(terms, "entry,entries")
        return f"{rules:,} rule{pluralize(rules)}, {terms:,} glossary {entries}"


class RuleText(models.Model):
    """One rule as one edition words it."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="texts")
    rule = models.ForeignKey(Rule, models.PROTECT, related_name="texts")
    text = models.TextField()
    examples = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "rule"], name="one_text_a_rule")]

    def __str__(self) -> str:
        return f"{self.rule_id} ({self.edition})"


class GlossaryEntry(models.Model):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="glossary")
    term = models.TextField()
    definition = models.TextField()

    class Meta:
        verbose_name_plural = "glossary entries"

    def __str__(self) -> str:
        return self.term


class Card(models.Model):
    """A card with its Oracle text."""

    key = models.TextField(primary_key=True)  # rules.cards.name_key of the full name
    name = models.TextField()
    layout = models.TextField()
    paper = models.BooleanField()
    withdrawn = models.BooleanField()
    faces = models.JSONField()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, card: cards.Card) -> Self:
        faces = [
            {field.name: getattr(face, field.name) for field in fields(face)}
            | {"colors": None if face.colors is None else sorted(face.colors)}
            for face in card.faces
        ]
        key = cards.name_key(card.name)
        return cls(key, card.name, card.layout, card.paper, card.withdrawn, faces)

    def for_engine(self) -> cards.Card:
        faces = tuple(
            cards.Face(
                **face | {"colors": None if face["colors"] is None else frozenset(face["colors"])}
            )
            for face in self.faces
        )
        return cards.Card(self.name, faces, self.layout, self.paper, withdrawn=self.withdrawn)


class FaceName(models.Model):
    """A way to find a card of several faces by one of them."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="face_names")
    key = models.TextField(db_index=True)
    rank = models.SmallIntegerField()  # of several faces with one name, the lowest is meant

    def __str__(self) -> str:
        return self.key


class Listing(models.Model):
    """What Scryfall has of a card that no ruling depends on."""

    key = models.TextField(primary_key=True)  # a Card's
    oracle_id = models.TextField(blank=True)  # by which its rulings are filed
    rank = models.PositiveIntegerField(null=True)  # `edhrec_rank`: the most played card has 1

    def __str__(self) -> str:
        return self.key


class CardRulingQuerySet(models.QuerySet["CardRuling"]):
    def on(self, card: cards.Card) -> Self:
        ids = Listing.objects.filter(key=cards.name_key(card.name)).values("oracle_id")
        return self.filter(oracle_id__in=ids).order_by("published", "pk")


class CardRuling(models.Model):
    """A published note on how a card works. The engine doesn't read these."""

    oracle_id = models.TextField(db_index=True)
    source = models.TextField(choices={"wotc": "Wizards", "scryfall": "Scryfall"})
    published = models.DateField()
    comment = models.TextField()

    objects = CardRulingQuerySet.as_manager()

    def __str__(self) -> str:
        return self.comment


class CardImport(models.Model):
    """A change to the cards. The latest tells every process whether its cached cards are stale."""

    loaded_at = models.DateTimeField(auto_now_add=True)
    total = models.IntegerField()  # cards in the database afterwards
    address = models.TextField(blank=True)  # what was downloaded, if it came by `data sync`

    def __str__(self) -> str:
        return f"{self.total} card{pluralize(self.total)}"
