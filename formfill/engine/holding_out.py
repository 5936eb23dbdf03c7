"""What cross-validation on a site's pastes settles: calibration, thresholds and the accuracy reported."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from formfill.engine import built_in
from formfill.engine.arrays import Bools, Floats, Ints, rank_within
from formfill.engine.associations import Facts, Topics
from formfill.engine.confidence import LEAST_TO_FILL, LOWEST_THRESHOLD, confidence_of, is_filled
from formfill.engine.design import Part
from formfill.engine.hashing import mix
from formfill.engine.inference import Beliefs
from formfill.engine.lessons import Lesson
from formfill.engine.looks import Looks
from formfill.engine.model import Accuracy, Model
from formfill.engine.objective import Objective
from formfill.engine.proposals import Scored
from formfill.engine.signs import NOTHING_GIVEN, Signs
from formfill.engine.steps import GAPS
from formfill.engine.verdicts import IMPLIED, UNTICKED, Options, Verdicts

FOLDS = 3
ITERATIONS = 15
PRIOR_MISSES = 4


class HeldOut(NamedTuple):
    """The scores of the pastes' candidates, each under weights that were fitted without its paste."""

    scores: Floats
    transitions: Floats
    loss: float

    @classmethod
    def of(cls, objective: Objective, parts: Sequence[Part], weights: Floats) -> Self:
        """The first part holds the pastes. A text composed from a paste's row is left out with it."""
        lesson = parts[0].lesson
        pastes, count = len(lesson.examples), len(lesson.candidates.field)
        sources = np.concatenate([part.sources for part in parts])
        folds = np.where(sources < pastes, sources % FOLDS, -1)
        scores, transitions = np.zeros(count), np.zeros((lesson.page.profile.size + 1) ** 2 * GAPS)
        loss = 0.0
        for fold in range(FOLDS):
            parameters = objective.fit(weights * (folds != fold), objective.parameters(None), ITERATIONS)
            fold_scores, steps = objective.scores(parameters)
            held = folds[objective.text[:count]] == fold
            scores[held] = fold_scores[:count][held]
            transitions[objective.kinds] += steps / FOLDS
            loss += objective.likelihood(
                parameters, (folds == fold) * (np.arange(len(folds)) < pastes) * 1.0
            )[0]
        return cls(scores, transitions, loss)


def calibrated(model: Model, lesson: Lesson, held_out: HeldOut) -> Model:
    page, profile = lesson.page, lesson.page.profile
    # The right spans count even if no early round proposed them, since the final weights mostly do.
    scored = Scored(lesson.candidates, held_out.scores)
    contenders = Beliefs(page, scored, held_out.transitions).contenders
    facts = Facts.of(profile, [example.values for example in lesson.examples])
    topics, predictions = Topics.learn(page, facts)
    verdicts = Verdicts.of(page, contenders, Options.of(profile, model.companions))
    signs = Signs(page, contenders, verdicts, NOTHING_GIVEN)
    signs.add_topics(topics, predictions)
    signs.add_companions(model.companions, own=np.sort(mix(facts.keys, facts.record)))

    right, weights = lesson.alignment.holds(verdicts.slot, verdicts.key), lesson.slot_weights[verdicts.slot]
    table, fields = signs.table(), verdicts.slot % profile.size
    calibration = built_in.calibration("few").refit(table, fields, right, weights, profile.identities)
    calibration = calibration._replace(pastes=len(lesson.examples))
    confidence = confidence_of(verdicts, table, calibration.weights(profile), profile.many)
    thresholds = _thresholds(lesson, verdicts, confidence, ~right & (weights > 0))
    calibration = calibration._replace(
        thresholds=dict(zip(profile.identities, thresholds.tolist(), strict=True))
    )
    filled = (
        is_filled(verdicts, confidence, calibration.least(profile))
        & (verdicts.key != UNTICKED)
        & (weights > 0)
    )
    accuracy = _accuracy(lesson, fields[filled], right[filled])
    looks = Looks.learn(page, topics.words)
    return replace(model, calibration=calibration, topics=topics, accuracy=accuracy, looks=looks)


def _thresholds(lesson: Lesson, verdicts: Verdicts, confidence: Floats, wrong: Bools) -> Floats:
    """A wrong value costs an edit more than a blank only where the text has no value for the field. If that
    is a share b of the misses, filling pays from a confidence of b / (1 + b)."""
    size = lesson.page.profile.size
    doubtful = (
        (confidence > 0.1) & (rank_within(verdicts.slot, confidence) == 0) & (verdicts.contender != IMPLIED)
    )
    misses = verdicts.slot[wrong & doubtful]
    needless = ~np.isin(misses, lesson.alignment.candidates.slots(lesson.page))
    usual = LEAST_TO_FILL / (1 - LEAST_TO_FILL)
    counts = np.bincount(misses % size, minlength=size) + PRIOR_MISSES
    share = (np.bincount(misses % size, needless, size) + PRIOR_MISSES * usual) / counts
    thresholds: Floats = np.maximum(share / (1 + share), LOWEST_THRESHOLD)
    return thresholds


def _accuracy(lesson: Lesson, filled: Ints, right: Bools) -> dict[str, Accuracy]:
    profile, saved = lesson.page.profile, lesson.alignment
    hits, fills, wanted = (
        np.bincount(fields, minlength=profile.size).tolist()
        for fields in (filled[right], filled, saved.slots[saved.keys != UNTICKED] % profile.size)
    )
    return {
        field.name: Accuracy(hit / max(fill, 1), hit / want, want)
        for field, hit, fill, want in zip(profile.fields, hits, fills, wanted, strict=True)
        if want
    }
