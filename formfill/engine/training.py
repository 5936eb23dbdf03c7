"""Learning a site's model from its rows and its pastes, with no labelling."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from formfill.engine import built_in
from formfill.engine.arrays import Floats, positions
from formfill.engine.associations import Companions, Facts, Topics
from formfill.engine.composing import Composer
from formfill.engine.design import Part
from formfill.engine.evidence import Evidence
from formfill.engine.hashing import key, mix
from formfill.engine.inference import Beliefs
from formfill.engine.knobs import knob
from formfill.engine.lessons import Lesson
from formfill.engine.model import Accuracy, Model, site_lineages
from formfill.engine.objective import Fit, Objective, Penalties
from formfill.engine.profile import Profile
from formfill.engine.proposals import Scored
from formfill.engine.schema import Example, Record, Schema
from formfill.engine.steps import GAPS
from formfill.engine.storage import compact
from formfill.engine.suggesting import is_filled
from formfill.engine.verdicts import NOTHING_GIVEN, Options, weigh
from formfill.engine.writing import learn_habits

Progress = Callable[[str, float], None]

PENALTIES = Penalties(
    words=knob("sw", (1, 8, 5)), spans=knob("ss", (4, 8, 5)), steps=knob("st", 2), scales=knob("sc", 10)
)
MOST_COMPOSED = knob("composed", 300)
# Training reads the newest pastes, up to this many characters.
MOST_CHARACTERS = 600_000
FOLDS = knob("folds", 3)
FEWEST_TO_HOLD_OUT = 6


def train(
    schema: Schema,
    evidence: Evidence,
    rows: Sequence[Record],
    examples: Sequence[Example],
    start: Model | None = None,
    progress: Progress | None = None,
) -> Model:
    """`rows` is a sample of the rows that have no example. `evidence` has counted both."""
    if not schema.fields or not (rows or examples):
        return Model(evidence)
    with threadpool_limits(1):
        return Trainer(Profile(schema), evidence, rows, examples, progress or (lambda step, share: None)).run(
            start
        )


def _newest(examples: Sequence[Example]) -> Sequence[Example]:
    sizes = np.cumsum([len(example.text) + 200 for example in reversed(examples)])
    return examples[len(examples) - int(sizes.searchsorted(MOST_CHARACTERS)) :]


class Trainer:
    def __init__(
        self,
        profile: Profile,
        evidence: Evidence,
        rows: Sequence[Record],
        examples: Sequence[Example],
        progress: Progress,
    ) -> None:
        self.profile, self.progress = profile, progress
        self.examples = _newest(examples)
        records = [*(example.values for example in reversed(examples)), *rows]
        habits = learn_habits(Schema(profile.fields), records)
        self.model = Model(evidence, companions=Companions.learn(Facts.of(profile, records), len(records)), habits=habits)

        progress("Reading texts", 0.0)
        pastes, columns = len(self.examples), np.arange(profile.size)
        self.parts, weights = [], []
        if pastes:
            self.parts.append(
                Part(Lesson(profile, evidence, self.examples), columns, np.arange(pastes)[::-1])
            )
            weights += [1.0] * pastes
        # Real pastes soon teach more than any number of composed texts.
        share = knob("half", 30) / (knob("half", 30) + pastes)
        if (count := min(len(records), round(MOST_COMPOSED * share))) and pastes < knob("nocomp", 100):
            chosen = Random(0).sample(range(len(records)), count)
            composer = Composer(profile)
            lesson = Lesson(profile, evidence, [composer.compose(records[number]) for number in chosen])
            self.parts.append(Part(lesson, columns, np.array(chosen), composed=True))
            weights += [knob("cweight", 0.2)] * count
        self.weights = np.array(weights)

    def run(self, start: Model | None) -> Model:
        profile = self.profile
        base = built_in.scorer(profile.lineages)
        fit = None
        if start and start.weights:
            fit = Fit(
                dict(start.weights), np.array([start.scales.get(name, 0) for name in profile.identities])
            )
        rounds = knob("srounds", [12, 30])
        for number, iterations in enumerate(rounds):
            self.progress("Training", 0.2 + 0.5 * number / len(rounds))
            scorer = self._with(fit).scorer(profile)
            for part in self.parts:
                part.lesson.look(scorer, knob("keep", True))
            objective = Objective(self.parts, site_lineages(profile), PENALTIES, base, knob("uses", 2))
            parameters = objective.fit(self.weights, objective.parameters(fit), iterations)
            fit = objective.weights(parameters)
        model = self._with(fit)
        if len(self.examples) >= FEWEST_TO_HOLD_OUT:
            self.progress("Calibrating", 0.7)
            model = self._calibrated(model, objective)
        else:
            model = replace(model, calibration=built_in.calibration("rows"))
        self.progress("Done", 1.0)
        return model

    def _with(self, fit: Fit | None) -> Model:
        if fit is None:
            return self.model
        scales = dict(zip(self.profile.identities, fit.scales.tolist(), strict=True))
        return replace(self.model, weights=compact(fit.weights), scales=scales, _scorers={})

    def _held_out(self, objective: Objective) -> tuple[Floats, Floats]:
        """Each paste's scores under weights that were fitted without it, and those fits' mean transitions."""
        part = self.parts[0]
        count = len(part.lesson.candidates.field)
        sources = np.concatenate([part.sources for part in self.parts])
        folds = np.where(sources < len(self.examples), sources % FOLDS, -1)
        scores, transitions = np.zeros(count), np.zeros((self.profile.size + 1) ** 2 * GAPS)
        for fold in range(FOLDS):
            parameters = objective.fit(
                self.weights * (folds != fold), objective.parameters(None), knob("fiter", 15)
            )
            fold_scores, steps = objective.scores(parameters)
            held = folds[objective.text[:count]] == fold
            scores[held] = fold_scores[:count][held]
            transitions[objective.kinds] += steps / FOLDS
        return scores, transitions

    def _calibrated(self, model: Model, objective: Objective) -> Model:
        profile, lesson = self.profile, self.parts[0].lesson
        page, records = lesson.page, [example.values for example in self.examples]
        scores, transitions = self._held_out(objective)
        found = np.isin(lesson.candidates.numbers(page), lesson.seen.numbers(page))
        beliefs = Beliefs(page, Scored(lesson.candidates.take(found), scores[found]), transitions)
        facts = Facts.of(profile, records)
        topics, predictions = Topics.learn(page, facts)
        options = Options.of(profile, model.companions)
        own = np.sort(mix(facts.keys, facts.record))
        verdicts = weigh(
            page, beliefs.contenders, options, topics, predictions, model.companions, NOTHING_GIVEN, own
        )

        saved = lesson.alignment
        right = positions(np.sort(mix(saved.keys, saved.slots)), mix(verdicts.key, verdicts.slot))[1]
        fields, weights = verdicts.slot % profile.size, lesson.slot_weights[verdicts.slot]
        calibration = built_in.calibration("few").refit(verdicts.signs, fields, right, weights, profile.identities)

        confidence = verdicts.confidence(calibration.weights(profile.identities), profile.many)
        ticked = verdicts.key != key("False")
        filled = (
            is_filled(verdicts, confidence, profile.many)
            & ticked
            & (weights > 0)
        )
        hits, fills = (np.bincount(fields, counted, profile.size) for counted in (filled & right, filled))
        wanted = np.bincount(saved.slots[saved.keys != key("False")] % profile.size, minlength=profile.size)
        accuracy = {
            field.name: Accuracy(hit / max(fill, 1), hit / want, want)
            for field, hit, fill, want in zip(
                profile.fields, hits.tolist(), fills.tolist(), wanted.tolist(), strict=True
            )
            if want
        }
        return replace(model, calibration=calibration, topics=topics, accuracy=accuracy)
