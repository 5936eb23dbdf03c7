"""Fits the built-in calibration for each stage of a site's life: `python -m practice.calibrate CORPORA`.

It reads the corpora's pastes, never their tests, and the written forms that training holds out.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from formfill.engine import built_in
from formfill.engine.alignment import align
from formfill.engine.arrays import Bools, Floats
from formfill.engine.decoding import Decoding
from formfill.engine.items import wanted_in
from formfill.engine.model import Model
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Schema
from formfill.engine.signs import SIGNS
from formfill.engine.text import prepare
from practice import written
from practice.cases import cases
from practice.corpora import corpora
from practice.train import is_held_out

JUDGED, FEW = 80, 20
WRITTEN_WEIGHT = 1.0
UNRELATED = 12
# Where the fit starts. The corpora imply, deny, quote and label too little to move those weights far.
EXPECTED = {"odds": 2.0, "implied rival": -3.0, "implied topic": 0.5}
FIXED = {
    "implied bias": 0.0,
    "implied usual": -1.0,
    "implied certainty": 3.0,
    "implied company": 0.8,
    "denied": -3.0,
    "aside": -3.0,
    "whole": 1.4,
}
# Nobody checks a sure value, and only pastes correct a preset. So until then such a mistake counts more.
SURE_MISTAKE = {"blank": 2.6, "rows": 1.7, "few": 1.2}
NEARLY_SURE = 0.75
PENALTY, FIXED_PENALTY = 8.0, 600.0


class Sample(NamedTuple):
    signs: Floats
    right: Bools
    weights: Floats


def sample(schema: Schema, model: Model, examples: Sequence[Example], weight: float) -> Sample:
    profile = Profile(schema)
    documents = [prepare(example.text, profile.is_label) for example in examples]
    decoding = Decoding(profile, model, documents, (), written.DAY, trusted=True)
    saved = align(decoding.page, wanted_in(profile.fields, [example.values for example in examples]))
    right = saved.holds(decoding.verdicts.slot, decoding.verdicts.key)
    return Sample(decoding.signs, right, np.full(len(right), weight))


def unrelated_texts() -> list[Example]:
    """Texts with nothing for a form of many fields, and so most likely for none."""
    wide = [
        case
        for case in cases(200, 6, seed=-1)
        if case.schema.language[:2] == "en" and len(case.schema.fields) > 6
    ]
    texts = [example for case in wide for example in case.examples]
    return [Example(text.text, {}) for text in texts if not any(text.values.values())][:UNRELATED]


def preset(samples: list[Sample], sure_mistake: float) -> dict[str, float]:
    signs, right, weights = map(np.concatenate, zip(*samples, strict=True))
    seems_sure = expit(signs @ fit(signs, right, weights)) > NEARLY_SURE
    cautious = fit(signs, right, np.where(seems_sure & ~right, sure_mistake, 1) * weights)
    return dict(zip(SIGNS, cautious.round(2).tolist(), strict=True))


def fit(signs: Floats, right: Bools, weights: Floats) -> Floats:
    start = np.array([(EXPECTED | FIXED).get(sign, 0.0) for sign in SIGNS])
    penalties = np.array([FIXED_PENALTY if sign in FIXED else PENALTY for sign in SIGNS])

    def objective(point: Floats) -> tuple[float, Floats]:
        scores, pull = signs @ point, penalties * (point - start)
        loss = weights @ (np.logaddexp(0, scores) - scores * right) + pull @ (point - start) / 2
        return loss, signs.T @ (weights * (expit(scores) - right)) + pull

    return minimize(objective, start, jac=True, method="L-BFGS-B").x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    unrelated = unrelated_texts()
    stages: dict[str, list[Sample]] = {"blank": [], "rows": [], "few": []}
    for corpus in corpora(parser.parse_args().corpora):
        count = min(JUDGED, len(corpus.pastes) // 2)
        earlier, judged = corpus.pastes[:-count], corpus.pastes[-count:] + unrelated
        models = Model(), corpus.model([], earlier), corpus.model(earlier[:FEW], earlier[FEW:])
        for samples, model in zip(stages.values(), models, strict=True):
            samples.append(sample(corpus.schema, model, judged, JUDGED / count))
    for name, schema, examples in written.forms():
        if is_held_out(name):
            stages["blank"].append(sample(schema, Model(), [*examples, *unrelated[:4]], WRITTEN_WEIGHT))
    presets = {stage: preset(samples, SURE_MISTAKE[stage]) for stage, samples in stages.items()}
    built_in.CALIBRATION.write_text(json.dumps(presets, indent=1) + "\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
