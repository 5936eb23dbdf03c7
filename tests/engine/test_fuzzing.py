"""Whatever the form, the text and the saved values, the engine's promises hold."""

import datetime
from decimal import Decimal
from random import Random

import pytest

from formfill.engine.items import items_of
from formfill.engine.model import Model
from formfill.engine.results import SURE, CorrectionError, Span, Status
from formfill.engine.schema import Example, Field, Kind, Option, Schema
from formfill.engine.tokens import folded_words
from tests.engine.helpers import BLANK, field, form, learn, sources, suggest

NAMES = ["name", "city", "price", "date", "phone", "notes", "x", "_", "名前", "Weight (kg)"]
WORDS = [
    *NAMES, "Ada", "TURNER", "red", "no", "yes", "12", "0", "-3", "1,5", "9" * 400, "1e999", "45k", "½",
    "²", "٣", "$", "2031-05-04", "31/12/9999", "0001-01-01", "tomorrow", "7.30-9pm", "25:61", "3 days",
    "5 lb", "a@example.com", "https://example.com/", "202-555-0143", "\0", "\ud800", "🙂", "שלום", "İß",
    "e\u0301", "\u200b", '{"a": [', "BEGIN:VCARD",
]  # fmt: skip
GAPS = [" ", " ", ": ", ", ", "\n", "\r\n", "\n\n", "\t", "", "|", " (", ") ", '"', "> "]
OPTIONS = [
    Option("r", "Red"),
    Option("", ""),
    Option("0", "12"),
    Option("-", "???", ("",)),
    Option("r2", "Red"),
]
NUMBERS = [Decimal(text) for text in ("0", "12", "-3", "1.5", "1e400", "1e-400", "9" * 40)]
SAVED = {
    Kind.INTEGER: NUMBERS,
    Kind.DECIMAL: NUMBERS,
    Kind.DATE: [datetime.date.min, datetime.date.max, datetime.date(2031, 5, 4)],
    Kind.TIME: [datetime.time.min, datetime.time.max, datetime.time(21)],
    Kind.DATETIME: [
        datetime.datetime.min,
        datetime.datetime.max,
        datetime.datetime(2031, 5, 4, tzinfo=datetime.UTC),
    ],
    Kind.DURATION: [
        datetime.timedelta.min,
        datetime.timedelta.max,
        datetime.timedelta(0),
        datetime.timedelta(3),
    ],
    Kind.BOOLEAN: [True, False],
}
LISTS = (Kind.TEXT, Kind.CHOICE)


class Fuzzer(Random):
    def text(self, most=25):
        return "".join(self.choice(WORDS) + self.choice(GAPS) for _ in range(self.randrange(most)))

    def schema(self):
        fields = []
        for name in self.sample(NAMES, self.choice([1, 1, 2, 6])):
            kind = self.choice([*Kind, Kind.TEXT, Kind.CHOICE])
            options = tuple(self.sample(OPTIONS, self.randrange(5))) if kind is Kind.CHOICE else ()
            label, many = self.choice(["", name, self.text(3)]), kind in LISTS and self.random() < 0.3
            fields.append(Field(name, kind, label, many=many, options=options))
        return Schema(tuple(fields), self.choice(["en", "de", "zh-hans", "xx"]))

    def value(self, one):
        keys = [option.key for option in one.options]
        pool = keys if one.kind is Kind.CHOICE else SAVED.get(one.kind, [*WORDS, "", " ", self.text()])
        if not pool or self.random() < 0.2:
            return None
        return tuple(self.choices(pool, k=self.randrange(3))) if one.many else self.choice(pool)

    def record(self, schema):
        return {one.name: self.value(one) for one in schema.fields if self.random() < 0.9}

    def example(self, schema):
        record = self.record(schema)
        spelled = [f"{name}: {item}\n" for name, value in record.items() for item in items_of(value)]
        return Example(self.text(8) + "".join(spelled[: self.randrange(7)]), record)

    def corrections(self, schema, text):
        corrections = {name: value for name, value in self.record(schema).items() if self.random() < 0.5}
        if text and self.random() < 0.5:
            corrections[self.choice(schema.fields).name] = Span(*sorted(self.sample(range(len(text) + 1), 2)))
        return corrections


def check(schema, text, model=BLANK, corrections=None, **options):
    try:
        found = suggest(schema, text, corrections, model, **options)
    except CorrectionError:
        assert any(isinstance(correction, Span) for correction in corrections.values())
        return
    assert list(found) == [one.name for one in schema.fields]
    for one, suggestion in zip(schema.fields, found.values(), strict=True):
        assert (suggestion.status is Status.CORRECTED) == (one.name in (corrections or ()))
        for offer in suggestion, *suggestion.alternatives:
            assert 0 <= offer.confidence <= 1
            assert all(0 <= start < end <= len(text) for start, end in offer.spans)
        if suggestion.status not in (Status.CORRECTED, Status.EMPTY):
            check_suggestion(one, suggestion, text)


def check_suggestion(one, suggestion, text):
    assert isinstance(suggestion.value, tuple) == one.many
    assert suggestion.status is not Status.SURE or suggestion.confidence >= SURE
    assert suggestion.spans or one.kind in (Kind.CHOICE, Kind.BOOLEAN)
    if one.kind is Kind.CHOICE:
        assert set(items_of(suggestion.value)) <= {option.key for option in one.options}
    if one.kind is Kind.TEXT and not one.many:
        source = sources(text, suggestion)[0].replace("٣", "3")
        assert "".join(folded_words(suggestion.value)) == "".join(folded_words(source))
    for item in items_of(suggestion.value):
        assert not isinstance(item, str) or ("\0" not in item and item.encode())


@pytest.mark.parametrize("seed", range(40))
def test_any_text_is_filled_and_corrected(seed):
    fuzzer = Fuzzer(seed)
    schema = fuzzer.schema()
    for text in fuzzer.text(), fuzzer.example(schema).text:
        check(schema, text)
        check(schema, text, corrections=fuzzer.corrections(schema, text))


@pytest.mark.parametrize("seed", range(20))
def test_anything_saved_is_learned_from(seed):
    fuzzer = Fuzzer(seed)
    schema = fuzzer.schema()
    rows = [fuzzer.record(schema) for _ in range(fuzzer.choice([0, 1, 8]))]
    examples = [fuzzer.example(schema) for _ in range(fuzzer.choice([0, 1, 8]))]
    model = Model.from_bytes(learn(schema, rows, examples).to_bytes())
    for served in schema, schema, fuzzer.schema():
        text = fuzzer.example(served).text
        check(served, text, model, trusted=fuzzer.random() < 0.5)
        check(served, text, model, fuzzer.corrections(served, text))


@pytest.mark.parametrize(
    ("rows", "examples"),
    [
        ([{}] * 8, []),
        ([{"name": None, "size": None}] * 8, []),
        ([], [Example("", {"name": "Ada", "size": None})] * 8),
        ([], [Example("Name: Ada", {})] * 8),
        ([], [Example("...", {"name": None, "size": None})] * 8),
        ([{"name": "Ada"}], [Example("and so on " * 10_000, {"name": "on"})]),
    ],
    ids=["unknown rows", "empty rows", "empty pastes", "unknown values", "no words", "longest paste"],
)
def test_saves_that_hold_nothing_are_learned_from(rows, examples):
    schema = form("name", field("size", Kind.CHOICE))
    check(schema, "Name: Ada\nSize: 3", learn(schema, rows, examples))


def test_a_form_with_no_fields_is_filled_with_nothing():
    assert suggest(form(), "Name: Ada", model=learn(form(), [{}])) == {}
