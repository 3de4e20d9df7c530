"""`{% load keys %}` for `{% both_answers key as answers %}`."""

from typing import NamedTuple

from django import template

from quiz.bank.answers import in_words
from quiz.bank.examining import tappable
from quiz.bank.models import AnswerKey
from records.reading import read
from records.replaying import replay
from rules.sources import CardList

register = template.Library()


class Answers(NamedTuple):
    authors: list[str]
    engines: list[str]


@register.simple_tag
def both_answers(key: AnswerKey) -> Answers:
    """In the words that a candidate saw."""
    content, marking = key.version.content, key.marking
    names = tappable(replay(read(content.record).games[0], CardList(marking.cards)).end)
    return Answers(
        [in_words(content, value, names) for value in marking.right],
        [in_words(content, value, names) for value in marking.engine],
    )
