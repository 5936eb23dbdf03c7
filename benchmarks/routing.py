"""Routing each corpus's test texts among the forms of all: `python -m benchmarks.routing CORPORA`."""

import argparse
import datetime
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from formfill.engine.filling import fill
from formfill.engine.model import Model
from formfill.engine.schema import Schema
from practice.corpora import corpora
from practice.unrelated import unrelated_texts

TEXTS_OF_EACH = 40
TODAY = datetime.date(2027, 1, 2)


def best(forms: Sequence[tuple[Schema, Model]], text: str) -> tuple[float, int]:
    return max((fill(*form, text, today=TODAY).fit, number) for number, form in enumerate(forms))


def fills(form: tuple[Schema, Model], text: str) -> bool:
    return any(suggestion.filled for suggestion in fill(*form, text, today=TODAY).fields.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    everything = list(corpora(parser.parse_args().corpora))
    unrelated = unrelated_texts("en", held_out=True)
    for stage, seen in ("warm", 200), ("rows", 0):
        forms = [(site.schema, site.model(site.pastes[:seen], site.pastes[seen:])) for site in everything]
        routed = [
            (own, *best(forms, example.text))
            for own, corpus in enumerate(everything)
            for example in corpus.test[:TEXTS_OF_EACH]
        ]
        filling = [sum(fills(form, text) for text in unrelated) for form in forms]
        print(
            f"{stage}: own form first {mean(own == chosen for own, _, chosen in routed):.1%},",
            f"and accepted {mean(own == chosen and fit >= 0 for own, fit, chosen in routed):.1%};",
            f"of {len(unrelated)} unrelated texts, {sum(best(forms, text)[0] >= 0 for text in unrelated)}",
            f"fit some form, and {mean(filling):.1f} fill a form on average, {max(filling)} at most",
            flush=True,
        )


if __name__ == "__main__":
    main()
