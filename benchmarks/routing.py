"""Routing each corpus's test texts among the forms of all: `python -m benchmarks.routing CORPORA`."""

import argparse
import datetime
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import mean

from formfill.engine.filling import fill
from formfill.engine.model import Model
from formfill.engine.schema import Schema
from practice.cases import cases
from practice.corpora import corpora

TEXTS_OF_EACH, UNRELATED = 40, 100
TODAY = datetime.date(2027, 1, 2)


def best(forms: Sequence[tuple[Schema, Model]], text: str) -> tuple[float, int]:
    return max((fill(*form, text, today=TODAY).fit, number) for number, form in enumerate(forms))


def unrelated_texts() -> list[str]:
    examples = (example for case in cases(100 * UNRELATED, seed=11) for example in case.examples)
    texts = (example.text for example in examples if all(value is None for value in example.values.values()))
    return list(islice(texts, UNRELATED))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    everything, unrelated = list(corpora(parser.parse_args().corpora)), unrelated_texts()
    stages = {
        "warm": [(corpus.schema, corpus.model(corpus.pastes)) for corpus in everything],
        "rows": [(corpus.schema, corpus.model((), corpus.pastes)) for corpus in everything],
    }
    for stage, forms in stages.items():
        routed = [
            (own, *best(forms, example.text))
            for own, corpus in enumerate(everything)
            for example in corpus.test[:TEXTS_OF_EACH]
        ]
        print(
            f"{stage}: own form first {mean(own == chosen for own, _, chosen in routed):.1%},",
            f"and accepted {mean(own == chosen and fit >= 0 for own, fit, chosen in routed):.1%};",
            f"unrelated texts refused {mean(best(forms, text)[0] < 0 for text in unrelated):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
