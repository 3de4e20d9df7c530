from uuid import uuid4

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from quiz.accounts.models import User
from quiz.common.models import Tally


@csrf_exempt
def bare(request: HttpRequest) -> HttpResponse:
    """One session read and one query, and for a POST one insert."""
    user = User.objects.get(pk=request.session[SESSION_KEY])
    if request.method == "POST":
        Tally.objects.create(key=uuid4().hex, used=0, until=timezone.now())
    return HttpResponse(user.username)


urlpatterns = [path("bare/", bare), path("", include("quiz.site.urls"))]
