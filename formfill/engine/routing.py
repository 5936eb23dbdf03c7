"""Whether a text is a record of a form at all: the future work of Toda et al. 2010."""

import numpy as np
from scipy.special import expit

from formfill.engine.arrays import Bools, positions
from formfill.engine.decoding import Decoding
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.findings import Findings
from formfill.engine.model import Model
from formfill.engine.tokens import Shape

# Logistic weights. What a model has learned adds to them, for a usual text, or takes from them.
BIAS, VALUES, EXPLAINED, FILLED = -2.0, 1.8, 1.2, 3.0
SAVED_WORDS, USUALLY_SAVED = 5.0, 0.15
PASTED_WORDS, USUALLY_PASTED = 5.0, 0.5
STRANGENESS, USUALLY_STRANGE = -0.27, -35.0
# With this many rows or pastes, they count for half.
HALF_KNOWN = 20
# The log-odds at which a value's confidence is halved, and how quickly that sets in.
UNRELATED, UNRELATED_BLANK, STEEPNESS = -0.8, -1.1, 5.0
WHOLLY_EXPLAINED = 3.5
# With this many sure values, or none worth offering, there is no need to ask.
PLAINLY_RELATED, NEGLIGIBLE = 3.0, 0.05


def fit(decoding: Decoding, model: Model, text: int = 0) -> float:
    """Log-odds for one of the decoded texts, comparable between forms. Rare words count as unknown ones."""
    page = decoding.page
    fields, _, explained = (array[text] for array in Findings.of(decoding))
    odds = BIAS + VALUES * np.log((fields**2).sum() + 0.3) + EXPLAINED * explained + FILLED * fields.mean()

    places = np.arange(page.tokens.first[text], page.tokens.last[text])
    words = places[page.tokens.shapes[places] < Shape.SYMBOL]
    rows = page.recall.items[page.profile.written].max(initial=0)
    saved = _share(page.recall.word_counts[words].max(axis=1, initial=0) >= FEW_ROWS)
    odds += _trust(rows) * SAVED_WORDS * (saved - USUALLY_SAVED)
    if model.looks.pastes:
        pasted = _share(positions(model.topics.words, page.recall.styles.words[0, words])[1])
        strangeness = model.looks.strangeness(page, model.topics.words)[text]
        usual = PASTED_WORDS * (pasted - USUALLY_PASTED) + STRANGENESS * (strangeness - USUALLY_STRANGE)
        odds += _trust(model.looks.pastes) * usual
    return float(odds)


def doubt_if_unrelated(decoding: Decoding, model: Model) -> None:
    """A site's pastes all belong to its form, so calibrating on them cannot teach that a text may not.
    A value that follows its own label is believed in any text."""
    verdicts, confidence = decoding.verdicts, decoding.confidence
    spelled = confidence[: len(verdicts.probability)]
    if spelled @ spelled < PLAINLY_RELATED and confidence.max(initial=0) > NEGLIGIBLE:
        # A bare name has few values and no usual words, but nothing in it is left unexplained.
        odds = fit(decoding, model) + WHOLLY_EXPLAINED * Findings.of(decoding).explained[0]
        related = expit(STEEPNESS * (odds - (UNRELATED if model.evidence.rows else UNRELATED_BLANK)))
        doubts = np.full(len(confidence), related)
        doubts[: len(spelled)][
            decoding.beliefs.contenders.circumstances.labelled[verdicts.contender[: len(spelled)]]
        ] = 1
        decoding.confidence = confidence * doubts


def _share(known: Bools) -> float:
    return int(known.sum()) / (len(known) + 1)


def _trust(count: float) -> float:
    return count / (count + HALF_KNOWN)
