from django.db import models
from django.urls import reverse

from quiz.bank.models import Question
from quiz.variations.seeds import twin_of


class Variation(models.Model):
    """Where a stored, generated question came from."""

    question = models.OneToOneField(Question, models.CASCADE, related_name="variation")
    # With an index, finding those that one learner has met would go through everyone's.
    concept = models.SlugField(max_length=80, db_index=False)
    seed = models.PositiveIntegerField()
    deciding = models.JSONField()  # the cards' names, in order

    def __str__(self) -> str:
        return f"{self.concept} {self.seed}"

    def get_absolute_url(self) -> str:
        return reverse("variations:question", args=[self.concept, self.seed])

    @property
    def twin_url(self) -> str:
        return reverse("variations:question", args=[self.concept, twin_of(self.seed)])


class Shelf(models.Model):
    """The loaded cards that have one use, so that choosing one needn't read them all."""

    use = models.CharField(max_length=40, primary_key=True)
    profiles = models.TextField()  # JSON
    stamp = models.CharField(max_length=64)  # of the cards and the code that sorted them

    def __str__(self) -> str:
        return self.use
