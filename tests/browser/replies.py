"""Stubbed replies, for states that the engine cannot be asked for."""

import re

from django.forms.utils import pretty_name

from demo_site.contacts.models import Contact

FILL = "**/fill/"


def choice(text, name, value, confidence):
    start = text.find(value)
    spans = [[start, start + len(value)]] if value and start >= 0 else []
    inputs = {name: value} if value else {}
    return {"display": value, "confidence": confidence, "spans": spans, "inputs": inputs, "labels": {}}


def fields(text, **given):
    """Each field is a value, or (value, status, confidence, *alternatives)."""
    result = {}
    for name, spec in given.items():
        value, status, confidence, *others = (spec, "sure", 0.97) if isinstance(spec, str) else spec
        alternatives = [choice(text, name, other, 0.1) for other in others]
        result[name] = choice(text, name, value, confidence) | {
            "status": status,
            "alternatives": alternatives,
        }
    return result


def layout(*names):
    return [{"name": name, "label": pretty_name(name), "many": False, "inputs": [name]} for name in names]


def reply(text, **given):
    """Of the demo's form for contacts."""
    names = [field.name for field in Contact._meta.fields]
    return {"fields": fields(text, **given), "message": "", "more": 0, "layout": layout(*names)}


def stub(page, *replies, items=False):
    """Answers with each reply in turn, then with the last. Returns the list of request bodies.

    With `items`, it answers the requests for line items, and leaves the parent's to the server.
    """
    asked = []

    def answer(route):
        if route.request.post_data_json.get("partial", False) != items:
            route.fallback()
            return
        asked.append(route.request.post_data_json)
        route.fulfill(json=replies[min(len(asked), len(replies)) - 1])

    page.route(re.compile("^(?!.*/static/).*fill"), answer)
    return asked
