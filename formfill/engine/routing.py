"""Whether a text is a record of a form at all: the future work of Toda et al. 2010.

Two logistic regressions share these signs. `fit` weighs the form against any other text, other forms' records
included. `related` weighs it only against texts that are no record at all, so a scrap of a record passes.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp, log, log1p
from pathlib import Path
from typing import Literal

import numpy as np

from formfill.engine.arrays import Floats, positions
from formfill.engine.decoding import Decoding
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.findings import Findings
from formfill.engine.lexicon import WordClass
from formfill.engine.model import Model
from formfill.engine.page import Page
from formfill.engine.tokens import Shape

Question = Literal["fit", "related"]

WEIGHTS = Path(__file__).with_name("routing.json")
# With this many rows or pastes, what they show counts for half.
HALF_KNOWN = 20
# With values worth this many sure ones, or none worth offering, there is no need to ask.
PLAINLY_RELATED, NEGLIGIBLE = 1.5, 0.05
# Too little for any value of an unrelated text to be filled, but enough for a close call to be offered.
MOST_CREDENCE = 0.15
# A text this little stranger than the usual paste is like them.
FAMILIAR = 0.25
ALL_LOWER = 1

COMMON = int(WordClass.FUNCTION_WORD | WordClass.VERY_FREQUENT_WORD)
ORDINARY = COMMON | int(WordClass.FREQUENT_WORD)
FUNCTION_WORD = int(WordClass.FUNCTION_WORD)
# Words that records have and talk seldom has.
TELLING = int(
    WordClass.LEGAL_FORM | WordClass.HONORIFIC | WordClass.STREET_WORD | WordClass.UNIT_WORD
    | WordClass.PO_BOX_WORD | WordClass.JOB_WORD | WordClass.SENIORITY | WordClass.DEPARTMENT_WORD
    | WordClass.COMPANY_WORD | WordClass.VENUE_WORD | WordClass.NEIGHBOURHOOD_WORD | WordClass.MEASURE_UNIT
    | WordClass.CURRENCY | WordClass.BRAND | WordClass.COUNTRY | WordClass.REGION
)  # fmt: skip


def fit(decoding: Decoding, model: Model) -> float:
    """Log-odds that the one decoded text is a record of the form, comparable between forms."""
    return _odds("fit", fit_signs(decoding, model))


def credence(decoding: Decoding, model: Model) -> Floats | float:
    """What each confidence is multiplied by. A site's pastes all belong to its form, so calibrating on them
    cannot teach that a text may not. A value that follows its label is believed in any text."""
    verdicts, confidence = decoding.verdicts, decoding.confidence
    spelled = confidence[: len(verdicts.probability)]
    if spelled @ spelled >= PLAINLY_RELATED or confidence.max(initial=0) < NEGLIGIBLE:
        return 1.0
    signs = related_signs(decoding, model)
    if (odds := _odds("related", signs)) >= 0 or _is_like_pastes(signs, decoding.page, model):
        return 1.0
    labelled = decoding.beliefs.contenders.circumstances.labelled[verdicts.contender[: len(spelled)]]
    factors = np.full(len(confidence), MOST_CREDENCE * exp(odds))
    factors[labelled.nonzero()] = 1
    return factors


def _is_like_pastes(related: dict[str, float], page: Page, model: Model) -> bool:
    """Some sites' pastes are themselves talk, such as requests in a chat."""
    if not model.looks.pastes:
        return False
    signs = _with_strangeness(related, page, model)
    return bool(signs["strangeness"] < FAMILIAR and signs["known words"] and _odds("fit", signs) >= 0)


def related_signs(decoding: Decoding, model: Model) -> dict[str, float]:
    page = decoding.page
    fields, _, explained = (array[0] for array in Findings.of(decoding))
    trust = _trust(max(page.recall.items[page.profile.written].max(initial=0), model.looks.pastes))
    return {
        "bias": 1.0,
        "values": log(fields @ fields + 0.3),
        "options": log1p(fields @ page.profile.closed),
        "filled": fields.sum() / len(fields),
        "explained": explained,
        "fields named": log1p(np.count_nonzero(page.cues.namings.any(axis=0))),
        "sentence": page.documents[0].text.rstrip().endswith((".", "!", "?")),
        "trust": trust,
        **_word_signs(page, model, trust),
    }


def fit_signs(decoding: Decoding, model: Model) -> dict[str, float]:
    return _with_strangeness(related_signs(decoding, model), decoding.page, model)


def _with_strangeness(related: dict[str, float], page: Page, model: Model) -> dict[str, float]:
    looks = model.looks
    strangeness = looks.strangeness(page, model.topics.words)[0] if looks.pastes else 0.0
    return related | {"strangeness": _trust(looks.pastes) * strangeness}


def _word_signs(page: Page, model: Model, trust: float) -> dict[str, float]:
    """What only a few rows or pastes hold counts as unknown, whoever asks."""
    text, count = slice(page.tokens.first[0], page.tokens.last[0]), np.count_nonzero
    classes, shapes = page.classes[text], page.tokens.shapes[text]
    unsaved = page.recall.word_counts[text].max(axis=1) < FEW_ROWS
    unknown = unsaved & ~positions(model.topics.words, page.recall.styles.words[0, text])[1]
    uncommon = classes & ORDINARY == 0
    content = (shapes < Shape.SYMBOL) & (classes & FUNCTION_WORD == 0)
    # A new word in lower case is no name or number, unless the whole text is in lower case.
    strays = 0 if page.casing[0] == ALL_LOWER else count(uncommon & unknown & (shapes == Shape.LOWER))
    length = len(classes)
    return {
        "length": log1p(length),
        "brevity": 1 / max(length, 1),
        "common words": count((classes & COMMON > 0) & unsaved) / (length + 1),
        "telling words": count(classes & TELLING) / (length + 1),
        "particulars": log1p(count(uncommon) - strays),
        "known words": count(content & ~unknown) / (count(content) + 1),
        "new ordinary words": trust * log1p(count(unknown & ~uncommon)),
    }


def _trust(count: float) -> float:
    return count / (count + HALF_KNOWN)


def _odds(question: Question, signs: Mapping[str, float]) -> float:
    return float(sum(weight * signs[sign] for sign, weight in _weights()[question].items()))


@cache
def _weights() -> dict[Question, dict[str, float]]:
    weights: dict[Question, dict[str, float]] = json.loads(WEIGHTS.read_text())
    return weights
