import pytest

from formfill.engine import routing
from formfill.engine.decoding import Decoding
from formfill.engine.evidence import Evidence
from formfill.engine.filling import fill
from formfill.engine.model import Model
from formfill.engine.profile import profile_of
from formfill.engine.schema import Example, Field, Kind, Schema
from formfill.engine.text import prepare
from formfill.engine.training import train
from tests.engine.helpers import BIKE, FIRST_NAMES, LAST_NAMES, TOWNS, form, learn, shop, suggest, values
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


FIRM = form("company")
TALK = "Backups ran slowly overnight and 2 of the 7 jobs had to be restarted."


@pytest.fixture(scope="module")
def firms():
    """Every text that was ever pasted here was all one value."""
    patterns = "{} and Sons", "{}", "Friends of the {} Canal Trust", "The {} school of music and dance"
    names = [pattern.format(name) for name in LAST_NAMES + FIRST_NAMES for pattern in patterns]
    return learn(FIRM, examples=[Example(name, {"company": name}) for name in names])


def decoded(schema, text, model):
    profile = profile_of(schema)
    return Decoding(profile, model, [prepare(text, profile.is_label)], (), TODAY, trusted=True)


def test_talk_that_the_model_would_take_for_a_value_fills_nothing(firms):
    assert decoded(FIRM, TALK, firms).records(None)[0]["company"].filled
    assert values(FIRM, TALK, model=firms) == {}


def test_doubting_a_text_does_not_lower_its_fit(firms):
    assert fit(FIRM, TALK, firms) == routing.fit(decoded(FIRM, TALK, firms), firms)


def test_a_labelled_value_is_believed_amid_talk():
    text = "I do not know what you would like me to do with this.\nCompany: Quill\nIt is all that we have."
    assert routing._odds("related", routing.related_signs(decoded(FIRM, text, Model()), Model())) < -1
    assert values(FIRM, text) == {"company": "Quill"}


@pytest.mark.parametrize("text", ["Okafor and Sons", "Friends of the Wexcombe Canal Trust", "Ingrid"])
def test_a_related_text_keeps_its_confidence(firms, text):
    assert suggest(FIRM, text, model=firms) == decoded(FIRM, text, firms).records(None)[0]


@pytest.mark.parametrize("stage", ["blank", "rows", "pastes"])
@pytest.mark.parametrize(
    ("text", "name"), [("Kestrow", "make"), ("$240", "price"), ("tel 202-555-0142", "phone")]
)
def test_a_scrap_of_a_record_fills(stage, text, name):
    assert name in values(BIKE, text, model=shop(stage))


@pytest.mark.parametrize(("rows", "known"), [(2, 0), (3, 0.5)])
def test_a_word_that_few_rows_hold_counts_as_unknown(rows, known):
    evidence = Evidence()
    evidence.add(NOTE, [{"subject": "Wexcombe"}] * rows)
    model = Model(evidence)
    assert routing.fit_signs(decoded(NOTE, "Wexcombe", model), model)["known words"] == known


def test_talk_fills_a_form_whose_own_pastes_are_such_talk():
    schema, towns = form("destination"), [*map(str.lower, TOWNS), "york", "bath", "derby", "hull"]
    patterns = "how do i get a ride to {}?", "can you get me a ride to {}?", "is there a ride to {} for me?"
    pastes = [Example(pattern.format(town), {"destination": town}) for town in towns for pattern in patterns]
    model = learn(schema, (), pastes)
    assert values(schema, "can you get me a ride to reading?", model=model) == {"destination": "reading"}
    assert values(schema, "I wish you had come to lunch.", model=model) == {}
