"""Fits the weights that say whether a text belongs to a form: `python -m practice.relate CORPORA`.

It reads the corpora's pastes, never their tests, and the written forms that training holds out. It reports
how each form's texts fare under weights that were fitted without that form.
"""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from formfill.engine import routing
from formfill.engine.alignment import align
from formfill.engine.arrays import Floats
from formfill.engine.composing import spell
from formfill.engine.confidence import is_filled
from formfill.engine.decoding import Decoding
from formfill.engine.items import items_of, wanted_in
from formfill.engine.model import Model
from formfill.engine.profile import profile_of
from formfill.engine.schema import Example, Schema
from formfill.engine.text import prepare
from formfill.engine.verdicts import UNTICKED
from practice import written
from practice.corpora import Corpus, corpora
from practice.train import is_held_out
from practice.unrelated import unrelated_texts

Sort = Literal["paste", "scrap", "other form's", "unrelated"]

JUDGED, FEW, SCRAPPED, OF_EACH_OTHER = 50, 20, 30, 8
PENALTY = 0.3
SIGNS: dict[routing.Question, tuple[str, ...]] = {
    "fit": ("bias", "values", "filled", "explained", "known words", "trust", "strangeness"),
    "related": (
        "bias", "values", "options", "explained", "fields named", "sentence", "length", "brevity",
        "common words", "telling words", "particulars", "known words", "new ordinary words",
    ),
}  # fmt: skip
# What a text counts for if the answer decides nothing, and if it does. To lose a paste's values is worst.
COUNTS: dict[routing.Question, dict[Sort, tuple[float, float]]] = {
    "fit": {"paste": (0.3, 1), "scrap": (0, 0.02), "other form's": (0.6, 0.6), "unrelated": (0.03, 0.3)},
    "related": {"paste": (0.6, 12), "scrap": (0, 1.5), "other form's": (0, 0), "unrelated": (0.1, 2)},
}


class Sample(NamedTuple):
    form: str
    sort: Sort
    signs: Mapping[str, float]
    # Without the doubt, it would fill a right value; or, if it does not belong to the form, any value.
    decisive: bool

    @property
    def belongs(self) -> bool:
        return self.sort in ("paste", "scrap")


def scraps(schema: Schema, pastes: Sequence[Example]) -> Iterator[Example]:
    """Inputs that belong to the form and look unlike its pastes: a line, a row written out, a lone value."""
    chance = Random(0)
    for place, paste in enumerate(pastes):
        values = [
            spell(field, labels, item)
            for field, labels in zip(schema.fields, profile_of(schema).option_labels, strict=True)
            for item in items_of(paste.values.get(field.name))[:1]
            if not isinstance(item, bool)
        ]
        lines = [line for line in paste.text.splitlines() if any(value in line for value in values)]
        if lines and "\n" in paste.text:
            yield Example(chance.choice(lines), paste.values)
        if values:
            yield Example(chance.choice(values) if place % 2 else ", ".join(values), paste.values)


def samples(site: Corpus, model: Model, pastes: Sequence[Example], others: Sequence[str]) -> Iterator[Sample]:
    profile = profile_of(site.schema)
    by_sort: dict[Sort, Sequence[Example]] = {
        "paste": pastes,
        "scrap": list(scraps(site.schema, pastes[:SCRAPPED])),
        "other form's": [Example(text, {}) for text in others],
        "unrelated": [Example(text, {}) for text in unrelated_texts(site.schema.language, held_out=False)],
    }
    for sort, examples in by_sort.items():
        for example in examples:
            document = prepare(example.text, profile.is_label)
            decoding = Decoding(profile, model, [document], (), written.DAY, trusted=True)
            verdicts = decoding.verdicts
            filled = is_filled(verdicts, decoding.confidence, model.fitted(profile).least)
            if example.values:
                saved = align(decoding.page, wanted_in(profile.fields, [example.values]))
                filled &= saved.holds(verdicts.slot, verdicts.key) & (verdicts.key != UNTICKED)
            yield Sample(site.name, sort, routing.fit_signs(decoding, model), bool(filled.any()))


def corpus_samples(everything: Sequence[Corpus]) -> Iterator[Sample]:
    """At each stage of a site's life."""
    for site in everything:
        earlier, judged = site.pastes[:-JUDGED], site.pastes[-JUDGED:]
        rest = (other for other in everything if other is not site)
        others = [paste.text for other in rest for paste in other.pastes[-OF_EACH_OTHER:]]
        for model in (
            Model(),
            *(site.model(earlier[:seen], earlier[seen:]) for seen in (0, FEW, len(earlier))),
        ):
            yield from samples(site, model, judged, others)


def written_samples() -> Iterator[Sample]:
    """With nothing saved, with a handful of rows or pastes, and in a language that has no built-in words."""
    forms = [form for form in written.forms() if is_held_out(form[0])]
    for place, (name, schema, examples) in enumerate(forms):
        site = Corpus(name, schema, [], [], [])
        pastes = [example for example in examples if any(example.values.values())]
        others = [other[2][0].text for other in forms[place % 3 :: 3] if other[0] != name]
        earlier, judged = pastes[::2], pastes[1::2]
        yield from samples(site, Model(), pastes, others)
        yield from samples(
            site, site.model(earlier) if place % 2 else site.model([], earlier), judged, others
        )
        if not schema.language.startswith("en"):
            yield from samples(Corpus(name, Schema(schema.fields, "und"), [], [], []), Model(), pastes, [])


def table(question: routing.Question, found: Sequence[Sample]) -> Floats:
    return np.array([[sample.signs[sign] for sign in SIGNS[question]] for sample in found])


def fit(question: routing.Question, found: Sequence[Sample]) -> Floats:
    signs, belongs = table(question, found), np.array([sample.belongs for sample in found])
    counts = np.array([COUNTS[question][sample.sort][sample.decisive] for sample in found])

    def objective(point: Floats) -> tuple[float, Floats]:
        scores = signs @ point
        loss = counts @ (np.logaddexp(0, scores) - scores * belongs) + PENALTY * point @ point / 2
        return loss, signs.T @ (counts * (expit(scores) - belongs)) + PENALTY * point

    return minimize(objective, np.zeros(signs.shape[1]), jac=True, method="L-BFGS-B").x


def report(question: routing.Question, found: Sequence[Sample]) -> str:
    passed: dict[Sort, list[bool]] = {sort: [] for sort in COUNTS[question]}
    for form in {sample.form for sample in found}:
        weights = fit(question, [sample for sample in found if sample.form != form])
        own = [sample for sample in found if sample.form == form and sample.decisive]
        for sample, odds in zip(own, table(question, own) @ weights, strict=True):
            passed[sample.sort].append(odds >= 0)
    return ", ".join(f"{sort} {sum(each)} of {len(each)}" for sort, each in passed.items())


def write(found: Sequence[Sample]) -> None:
    weights = {}
    for question, signs in SIGNS.items():
        weights[question] = dict(zip(signs, fit(question, found).round(2).tolist(), strict=True))
        print(f"{question} accepts, of the texts that would fill: {report(question, found)}")
    routing.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    write([*corpus_samples(list(corpora(parser.parse_args().corpora))), *written_samples()])


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
