"""The weights that are set beforehand: a form that has saved nothing is the same model with no data."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from formfill.engine.confidence import Calibration
from formfill.engine.signs import SIGNS
from formfill.engine.storage import regroup, unpack
from formfill.engine.weights import Layer, Scorer, Weights

WEIGHTS = Path(__file__).with_name("built_in.npz")
CALIBRATION = Path(__file__).with_name("built_in.json")


@cache
def weights() -> Weights:
    facts, arrays = unpack(WEIGHTS.read_bytes())
    return regroup(facts["groups"], arrays)


@lru_cache(maxsize=8)
def scorer(lineages: tuple[tuple[str, ...], ...]) -> Scorer:
    return Scorer([Layer(weights(), lineages, [1.0] * len(lineages))])


@cache
def calibration(stage: Literal["blank", "rows", "few"] = "blank") -> Calibration:
    """For a site that has saved nothing, rows alone, or a few pastes too."""
    weights = json.loads(CALIBRATION.read_text())[stage]
    return Calibration([weights[sign] for sign in SIGNS])
