"""Bringing the database into line with a track's files."""

from django.db import transaction

from quiz.bank.files import BankFileError, TrackFolder, read_track
from quiz.bank.models import Misconception, Question, Track
from quiz.bank.selfcheck import check_and_withhold
from quiz.bank.storing import revise
from quiz.common.tracks import folders


def load_built_in() -> None:
    load(*map(read_track, folders().values()))


@transaction.atomic
def load(*tracks: TrackFolder) -> None:
    """Store what differs from the last load, then withhold whatever is faulty."""
    for folder in tracks:
        _store_track(folder)
    check_and_withhold()


def _store_track(folder: TrackFolder) -> None:
    track, _ = Track.objects.update_or_create(
        slug=folder.slug, defaults={"title": folder.track.title, "summary": folder.track.summary}
    )
    taken = Question.objects.in_tracks().filter(slug__in=folder.questions).exclude(track=track)
    if other := taken.first():
        problem = f'"{other.slug}" is already in the track "{other.track}".'
        raise BankFileError(f"{folder.slug}/track.toml", "questions", problem)
    Misconception.objects.bulk_create(
        (Misconception(slug, belief) for slug, belief in folder.track.misconceptions.items()),
        update_conflicts=True,
        unique_fields=["slug"],
        update_fields=["belief"],
    )
    track.questions.exclude(slug__in=folder.questions).update(track=None, key=None)
    for position, (slug, content) in enumerate(folder.questions.items(), 1):
        question, _ = Question.objects.update_or_create(
            slug=slug, defaults={"track": track, "position": position}
        )
        revise(question, content)
