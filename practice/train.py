"""Trains the built-in weights on practice cases: `python -m practice.train`."""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from formfill.engine import built_in
from formfill.engine.design import Part
from formfill.engine.evidence import Evidence
from formfill.engine.knobs import knob
from formfill.engine.lessons import Lesson
from formfill.engine.objective import Fit, Objective, Penalties
from formfill.engine.profile import Profile
from formfill.engine.storage import compact, flatten, pack
from formfill.engine.weights import Layer, Scorer
from practice import written
from practice.cases import cases

PENALTIES = Penalties(words=knob("pw", (1, 2, 2, 2)), spans=knob("ps", (0.5, 1, 2, 3)), steps=2)
TEXTS = 10
ROW_COUNTS = (0, 0, 0, 0, 0, 8, 30, 100)
WRITTEN_WEIGHT = 3.0
NEGLIGIBLE = 0.02


def lessons(count: int, hold_out: bool) -> Iterator[tuple[Lesson, float]]:
    chance = random.Random(0)
    for seed in range(count):
        rows = chance.choice(ROW_COUNTS)
        (case,) = cases(1, TEXTS + rows, seed)
        evidence = Evidence()
        evidence.add(case.schema, [example.values for example in case.examples[TEXTS:]])
        yield Lesson(Profile(case.schema), evidence, case.examples[:TEXTS], counted=False), 1.0
    for number, (_, schema, examples) in enumerate(written.forms()):
        if not (hold_out and number % 3 == 0):
            yield Lesson(Profile(schema), Evidence(), examples, counted=False), WRITTEN_WEIGHT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forms", type=int, default=1500)
    parser.add_argument(
        "--hold-out", action="store_true", help="leave every third written form out, to measure on"
    )
    parser.add_argument("--output", type=Path, default=built_in.PATH)
    options = parser.parse_args()
    started = time.process_time()
    lineages: dict[tuple[str, ...], int] = {}
    parts, weights = [], []
    for lesson, weight in lessons(options.forms, options.hold_out):
        columns = [lineages.setdefault(lineage, len(lineages)) for lineage in lesson.page.profile.lineages]
        parts.append(Part(lesson, np.array(columns), np.arange(len(lesson.examples)) + len(weights)))
        weights += [weight] * len(lesson.examples)
    print(f"{len(weights)} texts, {time.process_time() - started:.0f} s", flush=True)

    fit: Fit | None = None
    known = built_in.weights() if knob("warm", False) else {}
    for round_, iterations in enumerate(knob("rounds", (15, 25, 60))):
        for part in parts:
            own = part.lesson.page.profile.lineages
            part.lesson.look(Scorer([Layer(known, own, [1.0] * len(own))]), keep=round_ > knob("keepfrom", 1))
        print(f"look {time.process_time() - started:.0f} s", flush=True)
        objective = Objective(parts, list(lineages), PENALTIES, least_uses=3)
        print(
            f"design {time.process_time() - started:.0f} s",
            len(objective.text),
            objective.design.features.nnz,
            len(objective.penalties),
            flush=True,
        )
        fit = objective.weights(objective.fit(np.array(weights), objective.parameters(fit), iterations))
        known = compact(fit.weights, NEGLIGIBLE)
        del objective
        print(
            f"round {round_ + 1}: {sum(len(g.names) for g in known.values())} weights, {time.process_time() - started:.0f} s",
            flush=True,
        )
    sizes, arrays = flatten(known)
    options.output.write_bytes(pack({"groups": sizes}, arrays))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
