"""Learning a site's model from its rows and its pastes, with no labelling."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from formfill.engine import built_in
from formfill.engine.arrays import Floats
from formfill.engine.associations import Companions
from formfill.engine.composing import Composer
from formfill.engine.design import Part
from formfill.engine.evidence import Evidence
from formfill.engine.holders import held_by, learn_holders
from formfill.engine.holding_out import HeldOut, calibrated
from formfill.engine.lessons import Lesson
from formfill.engine.model import Model, site_lineages
from formfill.engine.objective import Fit, Objective, Penalties
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Record, Schema
from formfill.engine.storage import compact
from formfill.engine.swapping import Swapper
from formfill.engine.writing import learn_habits

Progress = Callable[[str, float], None]

PENALTIES = Penalties(words=(1.5, 12, 7.5), spans=(6, 12, 7.5), steps=2, scales=10)
# Where values make up most of a paste, as in an address, each one settles its neighbours. Between these
# densities the steps grow freer, and each field's own likelihood counts for less.
DENSITIES, STEP_PENALTIES, APART = (0.3, 0.6), (PENALTIES.steps, 0.25), (1.0, 0.5)
LEAST_USES = 2
# Practice texts are tidier than real ones, so a site keeps only part of their weights: less as pastes come.
FIRST_TRUST, LAST_TRUST = 0.7, 0.35
# An early round's weights only choose better candidates for the next.
EARLY_ITERATIONS, LAST_ITERATIONS = (6, 10), 30
# Real pastes soon teach more than any number of composed texts. A few stay, for layouts that no paste has.
MOST_COMPOSED, HALVING_PASTES, ENOUGH_PASTES = 700, 20, 100
TEXTS_FROM_A_ROW, SWAPS_OF_A_PASTE, SWAPPED_CHARACTERS = 2, 8, 150_000
# What a composed text counts for, against a paste. It falls as pastes come, since composed texts also teach
# boundaries that no real text has. Held-out pastes may choose a small share of it.
FIRST_WEIGHT, LAST_WEIGHT, WEIGHT_HALVING_PASTES, SMALL_SHARE = 0.5, 0.1, 15, 0.2
FEWEST_TO_HOLD_OUT = 6
# Training reads the newest pastes up to this much work: their characters, and as much again for each field.
MOST_CHARACTERS, FIELD_CHARACTERS = 700_000, 60


def train(
    schema: Schema,
    evidence: Evidence,
    rows: Sequence[Record],
    examples: Sequence[Example],
    start: Model | None = None,
    progress: Progress | None = None,
) -> Model:
    """`rows` is a sample of the rows that have no example, and `examples` come oldest first. `evidence` has
    counted both. Training begins from the weights of `start`."""
    if not schema.fields or not (rows or examples):
        return Model(evidence)
    report = progress or (lambda step, share: None)
    profile = Profile(schema)
    records = [*(example.values for example in reversed(examples)), *rows]
    companions = Companions.learn(profile, records)
    habits, holders = learn_habits(schema, records), learn_holders(profile, records)
    untrained = Model(evidence, companions=companions, habits=habits, holders=holders)
    with threadpool_limits(1):
        report("Reading texts", 0.0)
        pastes = _newest(examples, profile)
        parts = _parts(profile, untrained, pastes, records)
        composed = max(FIRST_WEIGHT / (1 + len(pastes) / WEIGHT_HALVING_PASTES), LAST_WEIGHT)
        weights = _weights(parts, composed)

        report("Training", 0.2)
        fit = None
        if start and start.weights:
            fit = Fit(
                dict(start.weights),
                np.array([start.trust.get(name, FIRST_TRUST) for name in profile.identities]),
            )
        for iterations in () if fit else EARLY_ITERATIONS:
            objective = _objective(parts, _with_weights(untrained, fit, profile))
            fit = objective.weights(objective.fit(weights, objective.parameters(fit), iterations))
            del objective
        objective = _objective(parts, _with_weights(untrained, fit, profile))

        held_out = None
        if len(pastes) >= FEWEST_TO_HOLD_OUT:
            report("Calibrating", 0.5)
            choices = [weights]
            if len(pastes) < ENOUGH_PASTES:
                choices.append(_weights(parts, composed * SMALL_SHARE))
            trials = [(HeldOut.of(objective, parts, choice), choice) for choice in choices]
            held_out, weights = min(trials, key=lambda trial: trial[0].loss)

        report("Finishing", 0.8)
        fit = objective.weights(objective.fit(weights, objective.parameters(fit), LAST_ITERATIONS))
        del objective
        model = replace(untrained, calibration=built_in.calibration("rows"))
        if held_out:
            model = calibrated(untrained, parts[0].lesson, held_out)
    report("Done", 1.0)
    return _with_weights(model, fit, profile)


def _newest(examples: Sequence[Example], profile: Profile) -> Sequence[Example]:
    work = np.cumsum([len(example.text) + FIELD_CHARACTERS * profile.size for example in reversed(examples)])
    return examples[len(examples) - int(work.searchsorted(MOST_CHARACTERS)) :]


def _parts(profile: Profile, model: Model, pastes: Sequence[Example], records: list[Record]) -> list[Part]:
    """Sources are places in `records`, which begins with the newest paste's."""
    columns, parts = np.arange(profile.size), []
    lesson_of = partial(Lesson, profile, model.evidence, holders=model.holders)
    if pastes:
        parts.append(Part(lesson_of(pastes), columns, np.arange(len(pastes))[::-1]))
    most = min(MOST_COMPOSED, MOST_CHARACTERS // (3 * FIELD_CHARACTERS * profile.size) + 1)
    count = most * HALVING_PASTES // (HALVING_PASTES + len(pastes)) + 1
    rows = Random(0).sample(range(len(records)), len(records))
    # A value that is swapped would no longer stand in the one that held it.
    if not model.holders and (donors := _donors(rows, pastes, count)):
        swapper, hosts = Swapper(parts[0].lesson), np.arange(len(donors)) % len(pastes)
        swapped = [swapper.swap(host, records[row]) for host, row in zip(hosts.tolist(), donors, strict=True)]
        parts.append(Part(lesson_of(swapped), columns, parts[0].sources[hosts], composed=True))
        # A donor's words count as its host's. Composed as well, they would seem to be in two rows.
        rows = [row for row in rows if row not in donors]
    rows = (rows * TEXTS_FROM_A_ROW)[:count]
    composer = Composer(profile, [records[row] for row in dict.fromkeys(rows)])
    texts = [composer.compose(records[row], held_by(model.holders, profile, records[row])) for row in rows]
    return [*parts, Part(lesson_of(texts), columns, np.array(rows), composed=True)]


def _donors(rows: list[int], pastes: Sequence[Example], most: int) -> list[int]:
    """The rows whose values are swapped into the pastes: at most half of those that have no paste."""
    if not 0 < len(pastes) < ENOUGH_PASTES:
        return []
    unpasted = [row for row in rows if row >= len(pastes)]
    rounds = min(SWAPS_OF_A_PASTE, SWAPPED_CHARACTERS // sum(len(paste.text) + 1 for paste in pastes))
    return unpasted[: min(most, len(unpasted) // 2, rounds * len(pastes))]


def _weights(parts: Sequence[Part], composed: float) -> Floats:
    return np.concatenate([np.full(len(part.sources), composed if part.composed else 1.0) for part in parts])


def _objective(parts: Sequence[Part], model: Model) -> Objective:
    """On the candidates so far, and those that this model favours."""
    profile = parts[0].lesson.page.profile
    for part in parts:
        part.lesson.look(model.scorer(profile))
    pastes = sum(len(part.sources) for part in parts if not part.composed)
    trust = LAST_TRUST + (FIRST_TRUST - LAST_TRUST) * HALVING_PASTES / (HALVING_PASTES + pastes)
    base = built_in.scorer(profile.lineages)
    density = parts[0].lesson.density() if pastes else 0.0
    steps, apart = (float(np.interp(density, DENSITIES, ends)) for ends in (STEP_PENALTIES, APART))
    penalties = PENALTIES._replace(steps=steps)
    return Objective(parts, site_lineages(profile), penalties, base, LEAST_USES, trust, apart)


def _with_weights(model: Model, fit: Fit | None, profile: Profile) -> Model:
    if fit is None:
        return model
    trust = dict(zip(profile.identities, fit.trust.tolist(), strict=True))
    return replace(model, weights=compact(fit.weights), trust=trust, _scorers={})
