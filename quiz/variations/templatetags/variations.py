from django import template

register = template.Library()


@register.filter
def has_variations(slug: str) -> bool:
    from quiz.variations.concepts import CONCEPTS  # every template library loads at the start

    return slug in CONCEPTS
