import msgspec
from django import template

register = template.Library()


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
