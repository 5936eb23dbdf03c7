"""How well a site's own pastes are filled by models that have not seen them."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from formfill.engine.evidence import Evidence
from formfill.engine.filling import fill
from formfill.engine.profile import CLOSED
from formfill.engine.results import SURE
from formfill.engine.schema import Example, Record, Schema
from formfill.engine.tokens import folded_words
from formfill.engine.training import Progress, train
from formfill.engine.trials import Outcome, Person, Trial

FOLDS = 5
FEWEST_PASTES = 10
BANDS = 10

# None where there is nothing to take a share of.
Share = float | None


class TooFewPastesError(ValueError):
    pass


@dataclass(frozen=True)
class FieldFigures:
    saved: int
    filled: int
    precision: Share
    recall: Share
    edits: int
    # Of those edits: how many were of a value that the text lacks, and how many only of punctuation.
    not_in_text: int
    reformatted: int
    # How often it was filled with what was saved in each other field.
    confused_with: Mapping[str, int]


@dataclass(frozen=True)
class Edits:
    """The expected number of user actions for a paste (equations 1 and 2)."""

    by_hand: float
    uim1: float
    uim2: float
    uim3: float


@dataclass(frozen=True)
class Band:
    low: float
    high: float
    values: int
    confidence: float
    right: float


@dataclass(frozen=True)
class Reliability:
    expected_error: Share
    sure: int
    share_sure: Share
    right_when_sure: Share
    bands: Sequence[Band]


@dataclass(frozen=True)
class Checking:
    """The share of all edits that is gone after one field of each paste is checked."""

    least_confident: Share
    random: Share


@dataclass(frozen=True)
class Report:
    """Counts, shares and field names: nothing of any text or value."""

    folds: int
    precision: Share
    recall: Share
    fields: Mapping[str, FieldFigures]
    edits: Edits
    calibration: Reliability
    # Of the saved values that were not filled, and of all saved values.
    missed_but_offered: Share
    filled_or_offered: Share
    error_removed: Checking
    unreviewed: Share


def evaluate(
    schema: Schema,
    rows: Sequence[Record],
    examples: Sequence[Example],
    *,
    today: datetime.date,
    zone: datetime.tzinfo = datetime.UTC,
    folds: int = FOLDS,
    progress: Progress = lambda step, share: None,
) -> Report:
    """Cross-validate on the examples. `rows` are those with no example; they teach, and are never scored."""
    person, trials = Person({field.name: field.many for field in schema.fields}, zone), []
    of_rows = Evidence()
    of_rows.add(schema, rows)
    splits = list(_splits(examples, folds))
    for number, (taught, held_out) in enumerate(splits):
        progress("Cross-validating", number / len(splits))
        evidence = of_rows.copy()
        evidence.add(schema, (example.values for example in taught))
        model = train(schema, evidence, rows, taught)
        trials += [
            person.attempt(example, partial(fill, schema, model, example.text, today=example.day or today))
            for example in held_out
        ]
    return _report(schema, trials, len(splits))


def _splits(examples: Sequence[Example], folds: int) -> Iterator[tuple[list[Example], list[Example]]]:
    """Copies of a text stay together, or one would teach the other."""
    texts: dict[tuple[str, ...], int] = {}
    numbers = [texts.setdefault(folded_words(example.text), len(texts)) for example in examples]
    if len(texts) < FEWEST_PASTES:
        raise TooFewPastesError(
            f"Too few pastes to measure: {len(texts)} of the {FEWEST_PASTES} different ones that are needed."
            if texts
            else "No pastes have been saved yet, so there is nothing to measure."
        )
    for fold in range(min(folds, len(texts))):
        taught, held_out = list[Example](), list[Example]()
        for example, number in zip(examples, numbers, strict=True):
            (held_out if number % folds == fold else taught).append(example)
        yield taught, held_out


def _share(part: float, whole: float) -> Share:
    return part / whole if whole else None


def _counts(outcomes: Sequence[Outcome]) -> tuple[int, int, int]:
    """The items that were saved, filled, and both."""
    return (
        sum(len(outcome.saved) for outcome in outcomes),
        sum(len(outcome.filled) for outcome in outcomes),
        sum(len(outcome.saved & outcome.filled) for outcome in outcomes),
    )


def _report(schema: Schema, trials: Sequence[Trial], folds: int) -> Report:
    outcomes = [outcome for trial in trials for outcome in trial.fields.values()]
    saved, filled, right = _counts(outcomes)
    offered = sum(len((outcome.saved - outcome.filled) & outcome.offered) for outcome in outcomes)
    unreviewed = sum(
        len(outcome.saved)
        for trial in trials
        for name, outcome in trial.fields.items()
        if name in trial.unreviewed
    )
    edits = sum(trial.uim1 for trial in trials)
    # Any two ticks are equal, and so may be the keys of unrelated options: that is no confusion.
    spelled = {field.name for field in schema.fields if field.kind not in CLOSED}
    return Report(
        folds=folds,
        precision=_share(right, filled),
        recall=_share(right, saved),
        fields={field.name: _field_figures(field.name, spelled, trials) for field in schema.fields},
        edits=Edits(
            by_hand=saved / len(trials),
            uim1=edits / len(trials),
            uim2=fmean(trial.uim2 for trial in trials),
            uim3=fmean(trial.uim3 for trial in trials),
        ),
        calibration=_reliability([outcome for outcome in outcomes if outcome.filled]),
        missed_but_offered=_share(offered, saved - right),
        filled_or_offered=_share(right + offered, saved),
        error_removed=Checking(
            least_confident=_share(sum(trial.removed_by_least_confident for trial in trials), edits),
            random=_share(sum(trial.removed_by_random for trial in trials), edits),
        ),
        unreviewed=_share(unreviewed, saved),
    )


def _field_figures(name: str, spelled: Set[str], trials: Sequence[Trial]) -> FieldFigures:
    rivals = spelled if name in spelled else ()
    trials = [trial for trial in trials if name in trial.fields]
    saved, filled, right = _counts([trial.fields[name] for trial in trials])
    edits = not_in_text = reformatted = 0
    confused_with = Counter[str]()
    for trial in trials:
        outcome = trial.fields[name]
        missed, wrong = outcome.saved - outcome.filled, outcome.filled - outcome.saved
        edits += outcome.edits
        not_in_text += len(missed) * (name not in trial.in_text)
        reformatted += len(_letters(missed) & _letters(wrong))
        confused_with.update(
            other for other, theirs in trial.fields.items() if other in rivals and wrong & theirs.saved
        )
    return FieldFigures(
        saved,
        filled,
        _share(right, filled),
        _share(right, saved),
        edits,
        not_in_text,
        reformatted,
        dict(confused_with.most_common()),
    )


def _letters(items: Set[object]) -> set[str]:
    return {"".join(folded_words(item)) for item in items if isinstance(item, str)}


def _reliability(filled: Sequence[Outcome]) -> Reliability:
    groups = defaultdict(list)
    for outcome in filled:
        groups[min(int(outcome.confidence * BANDS), BANDS - 1)].append(outcome)
    bands = [
        Band(
            low=number / BANDS,
            high=(number + 1) / BANDS,
            values=len(group),
            confidence=fmean(outcome.confidence for outcome in group),
            right=fmean(outcome.filled <= outcome.saved for outcome in group),
        )
        for number, group in sorted(groups.items())
    ]
    sure = [outcome.filled <= outcome.saved for outcome in filled if outcome.confidence >= SURE]
    return Reliability(
        expected_error=_share(
            sum(band.values * abs(band.confidence - band.right) for band in bands), len(filled)
        ),
        sure=len(sure),
        share_sure=_share(len(sure), len(filled)),
        right_when_sure=_share(sum(sure), len(sure)),
        bands=bands,
    )
