from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from quiz.boards.files import storable
from quiz.games.models import MOST_BYTES, MOST_GAMES, MOST_LINES, MOST_PLAYS, MOST_UPLOADS, Upload
from quiz.reference.cards import card_source
from quiz.study.learners import Learner
from records.errors import RecordError
from records.moments import stays
from records.reading import decode, read
from records.replaying import replay


def _within(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise forms.ValidationError(
            f"That file has {count:,} {things}, and the limit is {limit:,}. "
            "Upload one match at a time, or use the command “fizzle audit”."
        )


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A .mtgr file",
        help_text=f"One match or game, of up to {MOST_LINES:,} lines and {MOST_BYTES // 10**6} MB.",
    )

    def __init__(self, owner: Learner, *args: Any) -> None:
        super().__init__(*args)
        self.owner = owner
        self.text = ""

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if Upload.objects.of(self.owner).count() >= MOST_UPLOADS:
            raise forms.ValidationError(f"You can keep {MOST_UPLOADS} uploads. Delete one first.")
        _within(file.size or 0, MOST_BYTES, "bytes")
        try:
            self.text = storable(decode(file.read()))
            _within(len(self.text.splitlines()), MOST_LINES, "lines")
            games, cards = read(self.text).games, card_source()
            _within(len(games), MOST_GAMES, "games")
            plays = sum(len(stays(replay(game, cards))) for game in games)
            _within(plays, MOST_PLAYS, "spells and abilities")
        except RecordError as error:
            raise forms.ValidationError([str(problem) for problem in error.problems]) from error
        return file

    def save(self) -> Upload:
        user_id, guest = self.owner
        name = self.cleaned_data["file"].name[:200]
        upload = Upload(user_id=user_id, guest=guest, name=name, text=self.text)
        upload.save()
        return upload
