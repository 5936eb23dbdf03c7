"""Helpers for making up texts and the form data that goes with them."""

from collections.abc import Mapping
from string import Formatter
from typing import Any

from faker import Faker


def written(layout: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """Form data that holds the layout written out, and only those values that it mentions."""
    mentioned = {name: values[name] for _, name, _, _ in Formatter().parse(layout) if name}
    return {**mentioned, "formfill_text": layout.format_map(values)}


def phone(fake: Faker) -> str:
    return fake.numerify(fake.random_element(["($%%) 555-01##", "$%%-555-01##", "+1 $%% 555 01##"]))
