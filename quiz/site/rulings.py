"""A request in JSON and its reply, as the API and `judge --jsonl` both take them."""

import json
from typing import Any

import records
from quiz.reference.cards import card_source


def reply_to(data: bytes) -> dict[str, Any]:
    """The ruling, or {"error": ...} if the request can't be read."""
    try:
        request = json.loads(data)
    except UnicodeDecodeError:
        return {"error": "The request isn't UTF-8 text."}
    except json.JSONDecodeError as error:
        return {"error": f"The request isn't JSON. {error.msg}: character {error.pos + 1}."}
    except (ValueError, RecursionError):
        return {"error": "The request's JSON is nested too deeply, or has too long a number."}
    if not isinstance(request, dict):
        return {"error": 'The request must be a JSON object with "record", "ask" and "object".'}
    return records.judge(request, card_source())
