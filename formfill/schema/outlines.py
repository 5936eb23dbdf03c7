"""What a page says of a form's fields, for a small part of the time that rendering them takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from formfill.schema.adapters import Adapter
from formfill.schema.form_controls import FormControl, look_of
from formfill.schema.source import Source
from formfill.schema.table import ADAPTERS

MOST_LAYOUTS = 256

# A field's name, its label, whether it holds many, and its inputs' names unless its own is the only one.
Row = tuple[Any, ...]


class Layout(NamedTuple):
    """Of the fields that may be filled."""

    names: tuple[str, ...]
    rows: tuple[Row, ...]
    # For each that has options: its name, its adapter's class and its model field.
    with_options: tuple[tuple[str, type[Adapter], Any], ...]


class Outline(NamedTuple):
    key: str
    layout: Layout
    fingerprints: Mapping[str, str]


# Threads share it with no lock: at worst, a layout is worked out twice.
_layouts: dict[tuple[Any, ...], Layout] = {}


def outline_of(source: Source) -> Outline:
    """Forms whose fields look alike share a layout. Their options are read each time."""
    options = source.options
    rules = source.withheld, tuple(options.exclude), tuple(options.lists), options.source, options.scope
    fields = tuple(source.fields), tuple(map(look_of, source.fields.values()))
    looks = source.model, rules, tuple(ADAPTERS.values()), fields
    if (layout := _layouts.get(looks)) is None:
        if len(_layouts) >= MOST_LAYOUTS:
            _layouts.clear()
        layout = _layouts[looks] = _layout_of(source.adapters)
    fingerprints = {
        name: adapter_class(FormControl(name, source.fields[name], column), options).fingerprint()
        for name, adapter_class, column in layout.with_options
    }
    return Outline(source.key, layout, fingerprints)


def _layout_of(adapters: Mapping[str, Adapter]) -> Layout:
    with_options = [
        (name, type(adapter), adapter.control.model_field)
        for name, adapter in adapters.items()
        if type(adapter).fingerprint is not Adapter.fingerprint
    ]
    return Layout(tuple(adapters), tuple(map(_row, adapters.values())), tuple(with_options))


def _row(adapter: Adapter) -> Row:
    row = adapter.name, adapter.control.label, adapter.many
    inputs = adapter.control.input_names()
    return row if inputs == [adapter.name] else (*row, *inputs)
