"""Writing XML's elements and attributes as "Label: value" lines. A fragment will do."""

import re
from collections import defaultdict
from collections.abc import Iterator

from formfill.engine.text.markup import COMMENT, ONLY_HTML
from formfill.engine.text.offsets import Range, Rewrite, Writer, trim
from formfill.engine.text.values import label_words, write_value

_ATTRIBUTE = re.compile(r"""\s++([\w:.-]++)=("[^"<]*+"|'[^'<]*+')""")
_CDATA = r"\s*+<!\[CDATA\[(?P<quoted>(?>(?:[^<\]]++|\](?!\]>)|<(?!!\[CDATA))*))\]\]>\s*+"
_TAG = re.compile(
    rf"<(?:(?P<name>(?:\w++:)?[^\W\d][\w.-]*+)(?P<attributes>(?>(?:{_ATTRIBUTE.pattern})*))\s*+"
    rf"(?:/>|>(?:(?:{_CDATA}|(?P<plain>[^<]*+))</(?P=name)\s*+>|(?P<opens>)))"
    rf"|(?P<closes>/)[\w:.-]++\s*+>|\?xml[^<>]*+>|{COMMENT})"
)
_WRAP = re.compile(r"\n\s*+")
# As in <field name="city">Hull</field>.
_NAMING = "name", "key"


def unwrap_xml(text: str) -> Rewrite | None:
    if "</" not in text:
        return None
    tags = list(_TAG.finditer(text))
    if sum(bool(_value(tag)) for tag in tags) < 2 or _is_html(text, tags):
        return None
    writer = Writer(text)
    for tag, label in zip(tags, _labels(tags), strict=True):
        writer.keep_to(tag.start())
        for name, value in _lines(tag, label):
            writer.start_line(name)
            write_value(writer, *value, _WRAP, lambda _: " ")
        writer.skip_to(tag.end())
        # The end of an element that holds others may be the end of a record.
        writer.resume(2 if tag["closes"] else 1)
    return writer.finish()


def _is_html(text: str, tags: list[re.Match[str]]) -> bool:
    """HTML that XML quotes does not count."""
    edges = [0, *(edge for tag in tags if tag["quoted"] for edge in tag.span("quoted")), len(text)]
    return any(ONLY_HTML.search(text, *between) for between in zip(edges[::2], edges[1::2], strict=True))


def _value(tag: re.Match[str]) -> Range | None:
    group = "quoted" if tag["quoted"] else "plain"
    return trim(tag.string, *tag.span(group)) if (tag[group] or "").strip() else None


def _words(name: str | None) -> str:
    return label_words((name or "").rpartition(":")[2])


def _labels(tags: list[re.Match[str]]) -> list[str]:
    """A name that several kinds of element hold gets its parent's too: "billing city", "shipping city"."""
    stack, pairs, parents = [""], [], defaultdict(set)
    for tag in tags:
        name = _words(tag["name"])
        pairs.append((stack[-1], name))
        parents[name].add(stack[-1])
        if tag["opens"] is not None:
            stack.append(name)
        elif tag["closes"] and len(stack) > 1:
            stack.pop()
    return [f"{parent} {name}".strip() if len(parents[name]) > 1 else name for parent, name in pairs]


def _lines(tag: re.Match[str], label: str) -> Iterator[tuple[str, Range]]:
    value, own_label = _value(tag), label
    for attribute in _ATTRIBUTE.finditer(tag.string, *tag.span("attributes")):
        name, (start, end) = attribute[1], trim(tag.string, attribute.start(2) + 1, attribute.end(2) - 1)
        if start >= end or name.startswith(("xml", "xsi:")):
            continue
        if value and name in _NAMING:
            own_label = label_words(tag.string[start:end])
        else:
            yield f"{label} {_words(name)}", (start, end)
    if value:
        yield own_label, value
