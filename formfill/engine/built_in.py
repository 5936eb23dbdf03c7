"""The weights that are set beforehand: with them, a form that has saved nothing is the same model with no data."""

from functools import cache, lru_cache
from pathlib import Path

from formfill.engine.confidence import Calibration
from formfill.engine.knobs import knob
from formfill.engine.storage import regroup, unpack
from formfill.engine.verdicts import SIGNS
from formfill.engine.weights import Layer, Scorer, Weights

PATH = Path(knob("prior", Path(__file__).with_name("built_in.npz")))


@cache
def weights() -> Weights:
    facts, arrays = unpack(PATH.read_bytes())
    return regroup(facts["groups"], arrays)


@lru_cache(maxsize=8)
def scorer(lineages: tuple[tuple[str, ...], ...]) -> Scorer:
    return Scorer([Layer(weights(), lineages, [1.0] * len(lineages))])


def calibration(**changes: float) -> Calibration:
    weights = dict.fromkeys(SIGNS, 0.0) | {
        "bias": knob("bias", -0.2),
        "odds": knob("odds", 2.0),
        "support": knob("support", 0.3),
        "no support": knob("nosupport", -1.0),
        "implied": -5.0,
        "implied topic": 1.5,
        "implied company": 1.0,
        "implied certainty": knob("cert", 2.0),
        "implied usual": 0.5,
        "implied rival": -3.0,
        "stranger": knob("stranger", -0.5),
        "field a stranger": knob("fstranger", -0.5),
        "company": knob("company", 0.3),
    }
    return Calibration(list((weights | changes).values()))
