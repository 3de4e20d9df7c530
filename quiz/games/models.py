from django.db import models
from django.urls import reverse

from quiz.study.owned import Owned, OwnedQuerySet

# A long best-of-three match has about 10,000 lines, 600,000 bytes and 400 spells and abilities.
MOST_BYTES = 4_000_000
MOST_LINES = 50_000
MOST_GAMES = 20
MOST_PLAYS = 2_500
MOST_UPLOADS = 50  # of one owner


class Upload(Owned):
    """A record as it was sent. Rulings aren't stored, so they follow the card data."""

    name = models.CharField(max_length=200)
    text = models.TextField()

    objects = OwnedQuerySet["Upload"].as_manager()

    class Meta(Owned.Meta):
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("games:match", args=[self.token])
