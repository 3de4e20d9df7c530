"""A site with one more page: a board inside a form, as a question would have it."""

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from quiz.boards.board import present
from quiz.boards.options import Pick
from quiz.site import urls
from records.reading import read
from records.replaying import replay
from records.requests import rule_on
from rules.sources import starter_pool

RECORD = """
turn 5 "Ann"
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Craw Wurm" owner "Ann" in battlefield
new card #3 "Murder" owner "Ann" in hand
new card #4 "Veil of Summer" owner "Ned" in hand
#3 "Murder" cast from hand
#3 "Murder" target #1 "Grizzly Bears"
#4 "Veil of Summer" cast from hand
#4 "Veil of Summer" resolve
#4 "Veil of Summer" move stack -> graveyard by rule:resolve
"""
PAGE = """{% extends "base.html" %}
{% block head %}{% include "boards/head.html" %}{% endblock %}
{% block content %}<form method="post">
  {% csrf_token %}{% include "boards/board.html" %}<button>Answer</button>
</form>{% endblock %}"""
LAYERED = """
turn 5 "Ann"
new card #1 "Serra Angel" owner "Ned" in battlefield
new card #2 "Glorious Anthem" owner "Ann" in battlefield
new card #3 "Humility" owner "Ned" in battlefield
new card #4 "Opalescence" owner "Ned" in battlefield
new card #5 "Control Magic" owner "Ann" in battlefield
#5 "Control Magic" attach #1 "Serra Angel" by ?
"""
RULED = """{% extends "base.html" %}{% load boards %}
{% block title %}Layers{% endblock %}
{% block head %}{% include "boards/head.html" %}{% endblock %}
{% block content %}<h1>Layers</h1>{% include "boards/board.html" %}
<div id="ruling">{% verdict ruling %}{% checks ruling %}</div>{% endblock %}"""


def picking(request):
    if request.method == "POST":
        return HttpResponse("Picked: " + " ".join(request.POST.getlist("pick")))
    cards = starter_pool()
    board = present(request, replay(read(RECORD).games[0], cards), cards, pick=Pick())
    return HttpResponse(engines["django"].from_string(PAGE).render({"board": board}, request))


def layered(request):
    cards = starter_pool()
    board = present(request, replay(read(LAYERED).games[0], cards), cards, badges=True)
    ruling = rule_on({"record": LAYERED, "ask": "characteristics", "object": "#1"}, cards)
    page = engines["django"].from_string(RULED)
    return HttpResponse(page.render({"board": board, "ruling": ruling}, request))


urlpatterns = [path("picking/", picking), path("layered/", layered), *urls.urlpatterns]
