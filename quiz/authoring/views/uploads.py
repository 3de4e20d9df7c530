"""A record sent as a file. A whole game goes to its replay, where a moment can be picked."""

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from quiz.authoring import drafts
from quiz.authoring.staging import is_whole
from quiz.common.throttles import UPLOADS, metered, throttled
from quiz.games.forms import UploadForm
from quiz.study.learners import learner_of, remember
from records.errors import RecordError
from records.reading import decode

_MOST_TOLD = 5


@require_POST
@throttled(UPLOADS)
@metered
def upload(request: HttpRequest) -> HttpResponse:
    """It takes the editor's `source` too, for a whole game that was pasted there."""
    pasted = SimpleUploadedFile("Pasted game.mtgr", request.POST.get("source", "").encode())
    file, learner = request.FILES.get("file", pasted), learner_of(request)
    try:
        text = decode(file.read())
    except RecordError as error:
        return _refused(request, [str(error)])
    if text.strip() and not is_whole(text):
        return drafts.start(request, text)
    file.seek(0)
    form = UploadForm(learner, {}, {"file": file})
    if not form.is_valid():
        return _refused(request, [str(each) for each in form.errors["file"]])
    messages.info(request, "Pick the moment that you want, and make a question of it.")
    return remember(learner, redirect(form.save()))


def _refused(request: HttpRequest, problems: list[str]) -> HttpResponse:
    for problem in problems[:_MOST_TOLD]:
        messages.error(request, problem)
    return redirect("authoring:questions")
