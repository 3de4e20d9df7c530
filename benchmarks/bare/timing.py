import time

from django.http import HttpRequest, HttpResponse

from quiz.common.middleware import Handler


def stopwatch(get_response: Handler) -> Handler:
    """Processor time, which a busy machine distorts far less than it does the wait."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.thread_time()
        response = get_response(request)
        response["Processor-Ms"] = 1000 * (time.thread_time() - started)
        return response

    return middleware
