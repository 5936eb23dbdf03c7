"""Many records in one paste: `python -m benchmarks.records CORPORA`.

Test texts are joined ten at a time, and compared with the same texts filled one by one.
"""

import argparse
import datetime
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from formfill.engine.filling import fill, fill_many
from formfill.engine.items import items_of
from formfill.engine.model import Model
from formfill.engine.results import MAX_CHARACTERS, MAX_RECORDS, Filled
from formfill.engine.schema import Example, Schema, Value
from formfill.engine.tokens import folded_words
from practice.corpora import corpora

NAMES = ("us_addresses", "cora_references", "ingredients_nyt", "web_contacts")
AT_A_TIME = 10
TODAY = datetime.date(2027, 1, 2)


def joined(texts: Sequence[str]) -> str:
    return ("\n\n" if any("\n" in text for text in texts) else "\n").join(texts)


def items(value: Value | None) -> set[object]:
    return {folded_words(item) if isinstance(item, str) else item for item in items_of(value)}


def edits(schema: Schema, example: Example, filled: Filled) -> int:
    total = 0
    for field in schema.fields:
        found = filled.fields[field.name]
        wrong = items(found.value if found.filled else None) ^ items(example.values[field.name])
        total += len(wrong) if field.many else bool(wrong)
    return total


def accuracy(schema: Schema, model: Model, examples: Sequence[Example]) -> str:
    """Each text is matched with the record that it overlaps most, so wrong boundaries cost edits too."""
    pastes = [examples[first : first + AT_A_TIME] for first in range(0, len(examples), AT_A_TIME)]
    right = together = alone = 0
    for paste in pastes:
        text = joined([example.text for example in paste])
        records = fill_many(schema, model, text, today=TODAY)
        right += len(records) == len(paste)
        end = 0
        for example in paste:
            start = text.index(example.text, end)
            end = start + len(example.text)
            overlaps = [min(end, record.span.end) - max(start, record.span.start) for record in records]
            together += edits(schema, example, records[overlaps.index(max(overlaps))])
            alone += edits(schema, example, fill(schema, model, example.text, today=TODAY))
    return f"right number in {right} of {len(pastes)} pastes, edits x{together / alone:.2f}"


def speed(schema: Schema, model: Model, examples: Sequence[Example]) -> str:
    short = [example.text for example in examples if len(example.text) < MAX_CHARACTERS / MAX_RECORDS]
    texts = list(islice(cycle(short), MAX_RECORDS))
    started = time.process_time()
    records = fill_many(schema, model, joined(texts), today=TODAY)
    between = time.process_time()
    for text in texts:
        fill(schema, model, text, today=TODAY)
    ratio = (between - started) / (time.process_time() - between)
    return f"{len(records)} records in {between - started:.2f} s, x{ratio:.2f} the time of single fills"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    for corpus in corpora(parser.parse_args().corpora):
        if corpus.name in NAMES:
            arguments = corpus.schema, corpus.model(corpus.pastes), corpus.test
            print(f"{corpus.name:16} {accuracy(*arguments)}; {speed(*arguments)}")


if __name__ == "__main__":
    main()
