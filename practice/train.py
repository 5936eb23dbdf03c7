"""Trains the built-in weights on generated and written practice texts: `python -m practice.train`."""

import argparse
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from formfill.engine import built_in
from formfill.engine.design import Part
from formfill.engine.evidence import Evidence
from formfill.engine.lessons import Lesson
from formfill.engine.objective import Fit, Objective, Penalties
from formfill.engine.page import ZONES
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Schema
from formfill.engine.storage import compact, flatten, pack
from formfill.engine.weights import Layer, Scorer, Weights
from practice import written
from practice.cases import cases

PENALTIES = Penalties(words=(1.5, 6, 6, 6, 24), spans=(0.75, 3, 4.5, 7.5, 1.5), steps=2)
LEAST_USES = 3
NEGLIGIBLE = 0.04
# Each round's weights choose the next round's candidates. The first round's are chosen blindly, and dropped.
ITERATIONS = (15, 25, 60)
TEXTS = 10
# Some forms come with saved rows, so that the weights know what evidence is worth.
ROW_COUNTS = (0, 0, 0, 0, 0, 8, 30, 100)
WRITTEN_WEIGHT = 2.0
KEPT_FIELDS = 0.6


def is_held_out(name: str) -> bool:
    """One written form in five is left for calibrating and measuring."""
    return zlib.crc32(name.encode()) % 5 == 0


def _lesson(schema: Schema, examples: Sequence[Example], rows: Sequence[Example] = ()) -> Lesson:
    evidence = Evidence()
    evidence.add(schema, [row.values for row in rows])
    return Lesson(Profile(schema), evidence, examples, counted=False)


def _without_quoted_values(schema: Schema, examples: Sequence[Example]) -> list[Example]:
    """What only a quoted reply says does not count."""
    lesson = _lesson(schema, examples)
    found = lesson.alignment.candidates
    slots, quoted = found.slots(lesson.page), lesson.page.zones[found.start] >> ZONES.index("quoted") & 1 > 0
    records = [dict(example.values) for example in examples]
    for slot in set(slots[quoted].tolist()) - set(slots[~quoted].tolist()):
        text, field = divmod(slot, len(schema.fields))
        records[text][schema.fields[field].name] = None
    return [replace(example, values=values) for example, values in zip(examples, records, strict=True)]


def lessons(forms: int) -> Iterator[tuple[Lesson, float]]:
    chance = Random(0)
    for seed in range(forms):
        (case,) = cases(1, TEXTS + chance.choice(ROW_COUNTS), seed)
        yield _lesson(case.schema, case.examples[:TEXTS], case.examples[TEXTS:]), 1.0
    for name, schema, pastes in written.forms():
        if not is_held_out(name):
            examples = _without_quoted_values(schema, pastes)
            yield _lesson(schema, examples), WRITTEN_WEIGHT
            # Again for a form with fewer fields, to which the other values are distractions.
            fewer = chance.sample(schema.fields, round(KEPT_FIELDS * len(schema.fields)))
            yield _lesson(schema._replace(fields=tuple(fewer)), examples), WRITTEN_WEIGHT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forms", type=int, default=1800, help="how many to generate")
    lineages: dict[tuple[str, ...], int] = {}
    parts, text_weights = [], list[float]()
    for lesson, weight in lessons(parser.parse_args().forms):
        columns = [lineages.setdefault(lineage, len(lineages)) for lineage in lesson.page.profile.lineages]
        parts.append(Part(lesson, np.array(columns), np.arange(len(lesson.examples)) + len(text_weights)))
        text_weights += [weight] * len(lesson.examples)

    fit: Fit | None = None
    weights: Weights = {}
    for number, iterations in enumerate(ITERATIONS, 1):
        for part in parts:
            own = part.lesson.page.profile.lineages
            part.lesson.look(Scorer([Layer(weights, own, [1.0] * len(own))]), keep=number == len(ITERATIONS))
        objective = Objective(parts, list(lineages), PENALTIES, least_uses=LEAST_USES)
        fit = objective.weights(objective.fit(np.array(text_weights), objective.parameters(fit), iterations))
        del objective
        weights = compact(fit.weights, NEGLIGIBLE)
        count = sum(len(group.names) for group in weights.values())
        print(f"Round {number}: {count:,} weights from {len(text_weights):,} texts", flush=True)
    sizes, arrays = flatten(weights)
    built_in.WEIGHTS.write_bytes(pack({"groups": sizes}, arrays))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
