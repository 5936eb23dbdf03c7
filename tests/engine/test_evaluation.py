import datetime
from dataclasses import asdict, replace
from decimal import Decimal

import pytest

from formfill.engine import evaluation
from formfill.engine.advice import advise
from formfill.engine.evaluation import TooFewPastesError, evaluate
from formfill.engine.results import Alternative, Filled, Span, Status, Suggestion
from formfill.engine.schema import Example, Kind
from tests.engine.helpers import BIKE, BLANK, TODAY, bikes, choice, counted, field, form

EMPTY = Suggestion(Status.EMPTY)
PERSON = form("first", "last", "city", "zip")
SAVED = {"first": "Ann", "last": "Lee", "city": "Bath", "zip": None}


def said(value, confidence=0.95, *others, status=Status.CHECK):
    return Suggestion(status, value, confidence, alternatives=tuple(Alternative(one, 0.01) for one in others))


@pytest.fixture
def scripted(monkeypatch):
    """Evaluates ten like pastes, where the engine's answer to some corrections is `answer(corrections)`."""

    def run(answer, schema=PERSON, saved=SAVED, absent=(), unreviewed=frozenset(), **options):
        def fill(schema, model, text, corrections, today):
            pinned = {
                name: Suggestion(Status.CORRECTED, value, 1.0, () if name in absent else (Span(0, 1),))
                for name, value in corrections.items()
            }
            return Filled(
                {one.name: EMPTY for one in schema.fields} | answer(corrections) | pinned, Span(0, 1)
            )

        monkeypatch.setattr(evaluation, "train", lambda *arguments: BLANK)
        monkeypatch.setattr(evaluation, "fill", fill)
        examples = [Example(f"paste {number}", saved, unreviewed) for number in range(10)]
        return evaluate(schema, [], examples, today=TODAY, **options)

    return run


def swapped_names(corrections):
    first, last = ("Ann", "Lee") if corrections else ("Lee", "Ann")
    return {"first": said(first, 0.55, "Ann"), "last": said(last, 0.65), "city": said("Bath")}


def test_a_correction_that_propagates_saves_an_edit(scripted):
    edits = scripted(swapped_names).edits
    assert asdict(edits) == {"by_hand": 3, "uim1": 2, "uim2": 1, "uim3": 1}


def test_uim3_corrects_the_least_confident_wrong_field(scripted):
    def answer(corrections):
        last = said("Lee" if "city" in corrections else "Low", 0.8)
        return {"first": said("Ann", 0.4), "last": last, "city": said("Hull", 0.6)}

    report = scripted(answer)
    assert report.edits.uim3 == 1 < report.edits.uim2 < 2
    assert report.error_removed.least_confident == 0


def test_checking_the_least_confident_field_is_set_against_a_random_one(scripted):
    removed = scripted(swapped_names).error_removed
    assert (removed.least_confident, removed.random) == pytest.approx((1, 2 / 3))


def test_precision_and_recall_count_filled_values_only(scripted):
    offer = said("Lee", 0.2, status=Status.CANDIDATE)
    report = scripted(lambda _: {"first": said(" ANN"), "last": offer, "zip": said("1")})
    figures = {name: (one.precision, one.recall, one.edits) for name, one in report.fields.items()}
    assert figures == {"first": (1, 1, 0), "last": (None, 0, 10), "city": (None, 0, 10), "zip": (0, None, 10)}
    assert (report.precision, report.recall) == pytest.approx((1 / 2, 1 / 3))


def test_only_the_first_three_alternatives_count(scripted):
    answer = {
        "first": said("Ann"),
        "last": said("a", 0.5, "b", "c", "Lee"),
        "city": said("a", 0.5, *"bcd", "Bath"),
    }
    report = scripted(lambda _: answer)
    assert (report.missed_but_offered, report.filled_or_offered) == pytest.approx((1 / 2, 2 / 3))


def test_calibration_sets_confidence_against_how_often_it_was_right(scripted):
    calibration = scripted(swapped_names).calibration
    assert [(band.low, band.values, band.right) for band in calibration.bands] == [
        (0.5, 10, 0),
        (0.6, 10, 0),
        (0.9, 10, 1),
    ]
    assert calibration.expected_error == pytest.approx((0.55 + 0.65 + 0.05) / 3)
    assert (calibration.share_sure, calibration.right_when_sure) == pytest.approx((1 / 3, 1))


def test_each_item_of_a_list_is_an_edit_and_an_empty_box_is_none(scripted):
    schema = form(choice("extras", *"ABCD", many=True), field("sold", Kind.BOOLEAN), "absent")
    answer = {"extras": said(("a", "d")), "absent": said("unknown whether right")}
    report = scripted(lambda _: answer, schema, {"extras": ("a", "b", "c"), "sold": False})
    assert (report.edits.by_hand, report.edits.uim1, report.edits.uim3) == (3, 3, 3)


def test_a_time_in_another_zone_is_compared_in_the_sites(scripted):
    noon = datetime.datetime(2031, 3, 1, 12)
    answer = {"at": said(noon.replace(hour=10, tzinfo=datetime.UTC))}
    zone = datetime.timezone(datetime.timedelta(hours=2))
    assert scripted(lambda _: answer, form(field("at", Kind.DATETIME)), {"at": noon}, zone=zone).recall == 1


@pytest.mark.parametrize(
    ("answer", "options", "expected"),
    [
        ({"first": said("Lee")}, {}, "first: took the value of last 10 times."),
        ({"last": said("L.e.e")}, {}, "last: 10 of its 10 edits changed only punctuation"),
        ({"zip": said("1")}, {}, "zip: filling it cost 10 edits, and typing it would cost 0."),
        ({"city": EMPTY}, {"absent": ["city"]}, "city: 10 of its 10 edits were of a value not found"),
        ({}, {"unreviewed": frozenset(SAVED)}, "100% of the saved values were suggestions that nobody"),
    ],
)
def test_advice_names_the_cause(scripted, answer, options, expected):
    right = {name: said(value) for name, value in SAVED.items() if value}
    assert advise(PERSON, scripted(lambda _: right | answer, **options), 10)[0].startswith(expected)


def test_a_faultless_form_gets_no_advice(scripted):
    report = scripted(lambda _: {name: said(value) for name, value in SAVED.items() if value})
    assert advise(PERSON, report, 10) == []
    assert report.error_removed.random is None


def test_a_held_out_paste_and_its_copies_are_in_neither_weights_nor_evidence(monkeypatch):
    pastes, rows = list(bikes(12)), [example.values for example in bikes(3, seed=5)]
    pastes.append(replace(pastes[0], text=pastes[0].text.upper()))
    taught, filled = [], set()

    def train(schema, evidence, sample, examples):
        expected = counted(schema, [*rows, *(example.values for example in examples)]).counts
        assert evidence.counts.entries.tolist() == expected.entries.tolist()
        assert evidence.counts.counts.tolist() == expected.counts.tolist()
        taught[:] = [example.text.lower() for example in examples]
        return BLANK

    def fill(schema, model, text, corrections, today):
        assert text.lower() not in taught
        filled.add(text)
        return Filled({one.name: EMPTY for one in schema.fields}, Span(0, 1))

    monkeypatch.setattr(evaluation, "train", train)
    monkeypatch.setattr(evaluation, "fill", fill)
    assert evaluate(BIKE, rows, pastes, today=TODAY).folds == 5
    assert filled == {example.text for example in pastes}


def test_what_the_text_does_not_hold_is_not_recalled():
    schema = form(*BIKE.fields, field("shelf", Kind.INTEGER))
    pastes = [
        replace(one, values={**one.values, "shelf": Decimal(7000 + n)}) for n, one in enumerate(bikes(20))
    ]
    fields = evaluate(schema, [], pastes, today=TODAY, folds=2).fields
    assert (fields["price"].recall, fields["shelf"].recall, fields["shelf"].not_in_text) == (1, 0, 20)


@pytest.mark.parametrize(
    ("pastes", "message"),
    [([], "No pastes"), (list(bikes(9)), "9 of the 10"), (list(bikes(1)) * 30, "1 of the 10")],
)
def test_rows_are_never_passed_off_as_a_measure(pastes, message):
    with pytest.raises(TooFewPastesError, match=message):
        evaluate(BIKE, [example.values for example in bikes(50)], pastes, today=TODAY)
