"""What would help a site, drawn from its evaluation."""

from collections.abc import Iterator

from formfill.engine.evaluation import FieldFigures, Report
from formfill.engine.profile import CLOSED
from formfill.engine.results import SURE
from formfill.engine.schema import Field, Schema

# A cause is named when it lies behind this many of a field's edits, and this share of them.
FEWEST_EDITS, LEAST_SHARE = 3, 1 / 3
MANY_PASTES = 200
FEWEST_SURE = 20
FEW_VALUES = 20


def advise(schema: Schema, report: Report, pastes: int) -> list[str]:
    """The fields that cost most edits come first."""
    costliest = sorted(schema.fields, key=lambda field: -report.fields[field.name].edits)
    advice = [
        f"{field.name}: {sentence}"
        for field in costliest
        for sentence in _for_field(field, report.fields[field.name])
    ]
    return [*advice, *_for_form(report, pastes)]


def _for_field(field: Field, figures: FieldFigures) -> Iterator[str]:
    edits = figures.edits
    if edits < FEWEST_EDITS:
        return
    enough = max(FEWEST_EDITS, edits * LEAST_SHARE)
    causes = []
    if figures.not_in_text >= enough:
        remedy = (
            "Add the words that people use for it to FormFill.synonyms."
            if field.kind in CLOSED
            else "Ask for it in the texts, or give the field an initial value."
        )
        causes.append(
            f"{figures.not_in_text} of its {edits} edits were of a value not found in the text. {remedy}"
        )
    if figures.reformatted >= enough:
        causes.append(
            f"{figures.reformatted} of its {edits} edits changed only punctuation or accents."
            " Save these values in one format, which is then learned."
        )
    causes += [
        f"took the value of {other} {times} times. Add the labels that your texts use for each to"
        " FormFill.synonyms."
        for other, times in figures.confused_with.items()
        if times >= enough
    ]
    if edits > figures.saved:
        causes.append(
            f"filling it cost {edits} edits, and typing it would cost {figures.saved}."
            " Put it in FormFill.exclude."
        )
    if not causes and figures.saved < FEW_VALUES:
        causes.append(
            f"only {figures.saved} values were saved with a paste. Until there are more, a plain label and"
            " FormFill.synonyms are its best guide."
        )
    yield from causes


def _for_form(report: Report, pastes: int) -> Iterator[str]:
    sure, checking = report.calibration, report.error_removed
    if sure.sure >= FEWEST_SURE and sure.right_when_sure is not None and sure.right_when_sure < SURE:
        yield (
            f"Only {sure.right_when_sure:.0%} of the sure values were what was saved. Have people check those"
            " too, and look for like texts that are saved in different ways."
        )
    if report.unreviewed and report.unreviewed >= LEAST_SHARE:
        yield (
            f"{report.unreviewed:.0%} of the saved values were suggestions that nobody looked at. They"
            " count as right, so these figures may be too good: review a sample."
        )
    if report.missed_but_offered and report.missed_but_offered >= LEAST_SHARE:
        yield (
            f"{report.missed_but_offered:.0%} of the missed values were among the first three alternatives."
            " Have people look there before they type."
        )
    if checking.least_confident and checking.least_confident >= max(LEAST_SHARE, 2 * (checking.random or 0)):
        yield (
            f"Checking only the least confident field removes {checking.least_confident:.0%} of the errors."
            " Have people start there."
        )
    if pastes < MANY_PASTES and report.edits.uim1:
        yield (
            f"There are only {pastes} pastes to learn from. If a column holds the texts that older rows were"
            " typed from, name it in FormFill.source."
        )
