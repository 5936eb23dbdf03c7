"""JSON as "Label: value" lines.

The json module gives no offsets and recurses, so it only decodes strings here.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from formfill.engine.text.offsets import Rewrite, Writer, trim
from formfill.engine.text.values import label_words, write_value

_OPENING = re.compile(r'(?:\[\s*+)?\{\s*+"')
_TOKEN = re.compile(
    r'[\s,]*+(?:(?P<string>"(?>(?:[^"\\]++|\\.)*)")(?P<key>\s*+:)?'
    r"|(?P<scalar>-?\d[\d.eE+-]*+|true|false|null|NaN|-?Infinity)"
    r"|(?P<open>[\[{])|(?P<close>[\]}])|(?P<end>\Z))"
)
_ESCAPE = re.compile(
    r'\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\["\\/bf]'
    r"|(?:\\[nrt]|[\n\t])(?>(?:\\[nrt]|[ \n\t])*)"
)
_WORDS = {"true": "yes", "false": "no"}
# Python writes all but the first, though they are not JSON.
_NO_VALUES = "null", "NaN", "Infinity", "-Infinity"
_KEYS_IN_LABEL = 3


@dataclass(slots=True)
class _Record:
    start: int
    table: int
    end: int = 0


@dataclass(slots=True)
class _Container:
    start: int
    is_list: bool
    keys: tuple[str, ...] = ()
    # The outermost object, and then the outermost object in a list inside that.
    records: tuple[_Record, ...] = ()


class _Leaf(NamedTuple):
    start: int
    end: int
    is_string: bool
    label: str
    container: _Container


@dataclass(slots=True)
class _Value:
    start: int
    end: int
    leaves: list[_Leaf] = field(default_factory=list)


def unwrap_json(text: str) -> Rewrite | None:
    if "{" not in text:
        return None
    values, position = [], 0
    while opening := _OPENING.search(text, position):
        value = _read(text, opening.start())
        position = max(value.end, opening.end())
        if value.leaves:
            values.append(value)
    outermost = {leaf.container.records[0].start for value in values for leaf in value.leaves}
    depth = 0 if len(outermost) > 1 else 1
    writer = Writer(text)
    for value in values:
        if text[writer.position : value.start].strip(", \n"):
            writer.keep_to(value.start)
        _write_records(writer, value.leaves, depth)
        writer.skip_to(value.end + text.startswith(",", value.end))
        writer.resume(2)
    return writer.finish()


def _read(text: str, start: int) -> _Value:
    """The value that opens at `start`. It may be cut short; if it is not JSON, it has no leaves."""
    value = _Value(start, start)
    stack = [_Container(0, is_list=True)]
    key: str | None = None
    while token := _TOKEN.match(text, value.end):
        value.end, inside = token.end(), stack[-1]
        if token["close"] or token["end"] is not None:
            key = None
            stack.pop()
            if inside.records and inside.records[-1].start == inside.start:
                inside.records[-1].end = value.end
            if len(stack) == 1:
                return value
        elif token["key"]:
            key = label_words(_ESCAPE.sub(lambda escape: _decode(escape[0]), token["string"][1:-1]))
        elif key is None and not inside.is_list:
            break
        else:
            keys = (*inside.keys, key)[-_KEYS_IN_LABEL:] if key else inside.keys
            key = None
            if token["open"]:
                stack.append(_enter(inside, token, keys))
            elif inside.records and (leaf := _leaf(token, " ".join(keys), inside)):
                value.leaves.append(leaf)
    return replace(value, leaves=[])


def _enter(outer: _Container, token: re.Match[str], keys: tuple[str, ...]) -> _Container:
    start, is_list, records = token.start("open"), token["open"] == "[", outer.records
    if outer.is_list and not is_list and len(records) < 2:
        records = (*records, _Record(start, table=outer.start))
    return _Container(start, is_list, keys, records)


def _leaf(token: re.Match[str], label: str, container: _Container) -> _Leaf | None:
    if token["string"]:
        start, end = trim(token.string, token.start("string") + 1, token.end("string") - 1)
        return _Leaf(start, end, True, label, container) if start < end else None
    start, end = token.span("scalar")
    return None if token["scalar"] in _NO_VALUES else _Leaf(start, end, False, label, container)


def _write_records(writer: Writer, leaves: list[_Leaf], depth: int) -> None:
    for index, (records, group) in enumerate(
        groupby(leaves, key=lambda leaf: leaf.container.records[depth : depth + 1])
    ):
        if records:
            with writer.row(records[0].start, records[0].end, records[0].table):
                _write_leaves(writer, group)
        else:
            writer.break_lines(2 if index else 1)
            _write_leaves(writer, group)


def _write_leaves(writer: Writer, leaves: Iterable[_Leaf]) -> None:
    previous = None
    for leaf in leaves:
        if leaf.container is previous and leaf.container.is_list:
            writer.add(", ")
        else:
            writer.start_line(leaf.label)
        previous = leaf.container
        if leaf.is_string:
            write_value(writer, leaf.start, leaf.end, _ESCAPE, _decode)
        else:
            scalar = writer.source[leaf.start : leaf.end]
            writer.skip_to(leaf.start)
            writer.replace_to(leaf.end, _WORDS.get(scalar, scalar))


def _decode(escape: str) -> str:
    return str(json.loads(f'"{escape}"', strict=False))
