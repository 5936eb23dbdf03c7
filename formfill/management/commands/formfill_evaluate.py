import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from formfill.engine.advice import advise
from formfill.engine.evaluation import FOLDS, Share, TooFewPastesError, evaluate
from formfill.learning.reading import training_set
from formfill.learning.subjects import Learner, today
from formfill.management.selecting import add_selection, selected

Result = dict[str, Any]


class Command(BaseCommand):
    help = "Measure how well this site's own pastes are filled, by cross-validation. Nothing is changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_selection(parser)
        parser.add_argument("--json", action="store_true", help="Print JSON in place of tables.")
        parser.add_argument("--folds", type=int, default=FOLDS, help=f"Models to train. By default, {FOLDS}.")

    def handle(self, *, names: list[str], tenant: str | None, folds: int, **options: Any) -> None:
        if folds < 2:
            raise CommandError("--folds must be 2 or more.")
        self.shows_progress = options["verbosity"] > (0 if self.stderr.isatty() else 1)
        learners = selected(names, tenant)
        results = (self._measure(learner, folds) for learner in learners)
        if options["json"]:
            self.stdout.write(json.dumps(list(results), indent=2))
        elif not learners:
            self.stdout.write(
                "There is nothing to measure: no such form, admin, viewset or tenant was found."
            )
        else:
            for learner, result in zip(learners, results, strict=True):
                title = f"{learner}: {result['pastes']:,} pastes, {result['rows']:,} other rows"
                self.stdout.write(self.style.MIGRATE_HEADING(title))
                self.stdout.write("\n\n".join(_sections(result)), ending="\n\n")

    def _measure(self, learner: Learner, folds: int) -> Result:
        def progress(step: str, share: float) -> None:
            if self.shows_progress:
                self.stderr.write(f"{learner}: {step} {share:.0%}", style_func=str)

        data = training_set(learner)
        pastes = len(data.examples)
        head = {
            "name": learner.name,
            "tenant": learner.tenant or None,
            "pastes": pastes,
            "rows": len(data.rows),
        }
        try:
            report = evaluate(
                data.schema,
                data.rows,
                data.examples,
                today=today(),
                zone=timezone.get_default_timezone(),
                folds=folds,
                progress=progress,
            )
        except TooFewPastesError as error:
            return {**head, "measured": False, "reason": str(error)}
        return {**head, "measured": True, **asdict(report), "advice": advise(data.schema, report, pastes)}


def _sections(result: Result) -> Iterator[str]:
    if not result["measured"]:
        yield result["reason"]
        return
    fields, edits, calibration = result["fields"], result["edits"], result["calibration"]
    totals = {count: sum(field[count] for field in fields.values()) for count in ("saved", "filled", "edits")}
    yield _table(
        ("Field", "Saved", "Filled", "Precision", "Recall", "Edits"),
        *(
            (
                name,
                row["saved"],
                row["filled"],
                _percent(row["precision"]),
                _percent(row["recall"]),
                row["edits"],
            )
            for name, row in [*fields.items(), ("All fields", result | totals)]
        ),
    )
    ways = {
        "by_hand": "Typing everything",
        "uim1": "Fill, then mend each field (UIM1)",
        "uim2": "Refill after one correction (UIM2)",
        "uim3": "Refill after the least confident one (UIM3)",
    }
    by_hand = edits["by_hand"]
    yield _table(
        ("Way of working", "Edits a paste", "Spared"),
        *(
            (way, f"{edits[key]:.2f}", _percent(1 - edits[key] / by_hand if by_hand else None))
            for key, way in ways.items()
        ),
    )
    yield _table(
        ("Confidence", "Values", "Mean", "Right"),
        *(
            (
                f"{b['low']:.0%} to {b['high']:.0%}",
                b["values"],
                _percent(b["confidence"]),
                _percent(b["right"]),
            )
            for b in calibration["bands"]
        ),
    )
    shares = {
        "Expected calibration error": calibration["expected_error"],
        "Filled values that were sure": calibration["share_sure"],
        "Sure values that were right": calibration["right_when_sure"],
        "Missed values among the first three alternatives": result["missed_but_offered"],
        "Values filled, or among those alternatives": result["filled_or_offered"],
        "Error removed by checking the least confident field": result["error_removed"]["least_confident"],
        "Error removed by checking a random field": result["error_removed"]["random"],
    }
    yield _table(*((name, _percent(share)) for name, share in shares.items()))
    yield "\n- ".join(["What would help", *(result["advice"] or ["Nothing stands out."])])


def _percent(share: Share) -> str:
    return "-" if share is None else f"{share:.1%}"


def _table(*rows: Sequence[object]) -> str:
    cells = [list(map(str, row)) for row in rows]
    first, *others = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, figures, others)]) for name, *figures in cells
    )
