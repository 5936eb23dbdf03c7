from formfill.engine.evidence import Evidence
from formfill.engine.filling import fill
from formfill.engine.model import Model
from formfill.engine.schema import Example, Field, Kind, Schema
from formfill.engine.training import train
from tests.engine.records.helpers import CONTACT, LINE, PEOPLE, TODAY

NOTE = Schema((Field("subject", Kind.TEXT, "Subject"),))


def fit(schema, text, model=None):
    return fill(schema, model or Model(), text, today=TODAY).fit


def learned(pattern, subjects):
    examples = [Example(pattern.format(subject), {"subject": subject}) for subject in subjects.split()]
    evidence = Evidence()
    evidence.add(NOTE, [example.values for example in examples])
    return Model.from_bytes(train(NOTE, evidence, [], examples).to_bytes())


def test_a_text_fits_its_own_form_best_with_nothing_learned():
    signature, item = "\n".join(PEOPLE[0]), "Stapler, qty 2, unit price 12.00, amount 24.00"
    assert fit(CONTACT, signature) > 0 > fit(LINE, signature)
    assert fit(LINE, item) > 0 > fit(CONTACT, item)


def test_an_unrelated_text_fits_no_form():
    for text in "It rained all week, so we stayed in and read.", "":
        assert max(fit(CONTACT, text), fit(LINE, text)) < 0


def test_equal_forms_are_told_apart_by_their_pastes():
    birds = learned("saw a {} by the river today", "heron crane swan goose duck gull tern coot wren owl")
    parts = learned("PART {}\nBIN 40", "BOLT NUT SCREW RIVET PIN CLIP HINGE SPRING GEAR CAM")
    assert fit(NOTE, "saw a finch by the river today", birds) > fit(
        NOTE, "saw a finch by the river today", parts
    )
    assert fit(NOTE, "PART WASHER\nBIN 40", parts) > fit(NOTE, "PART WASHER\nBIN 40", birds)
