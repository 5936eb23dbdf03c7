import pytest

from formfill.engine.filling import fill_many
from formfill.engine.model import Model
from formfill.engine.schema import Kind, Link, Option
from tests.engine.helpers import BLANK, TODAY, choice, field, form, learn, suggest, values

CITIES = {
    "s-ohio": ("Springfield", "ohio"),
    "s-oregon": ("Springfield", "oregon"),
    "dayton": ("Dayton", "ohio"),
    "salem": ("Salem", "oregon"),
    "kansas city": ("Kansas City", "kansas"),
    "boise": ("Boise", "idaho"),
    "atlantis": ("Atlantis", None),
}
CITY = field("city", Kind.CHOICE, options=tuple(Option(key, name) for key, (name, _) in CITIES.items()))
STATE = choice("state", "Ohio", "Oregon", "Kansas")
IN_STATE = Link("city", "state", tuple(state for _, state in CITIES.values()))
UNLINKED = form(CITY, STATE, field("guests", Kind.INTEGER))
PLACE = UNLINKED._replace(links=(IN_STATE,))
DOUBTFUL = UNLINKED._replace(links=(IN_STATE._replace(presumed=False),))


def state(text, corrections=None, model=BLANK, schema=PLACE):
    found = suggest(schema, text, corrections, model)["state"]
    return found.value, found.status


@pytest.mark.parametrize(("city", "expected"), [("Dayton", "ohio"), ("Kansas City", "kansas")])
def test_a_sure_child_fills_its_parent_and_is_the_surer_of_the_two(city, expected):
    found = suggest(PLACE, f"City: {city}\nGuests: 4")
    assert (found["state"].value, found["state"].status, found["state"].spans) == (expected, "inferred", ())
    assert found["state"].confidence == pytest.approx(found["city"].confidence * 0.99, abs=0.01)


def test_a_corrected_child_fills_its_parent():
    assert state("City: Dayton", {"city": "salem"}) == ("oregon", "inferred")
    assert state("City: Dayton", {"city": None}) == (None, "empty")
    assert state("City: Dayton", {"state": None}) == (None, "corrected")


def test_a_doubtful_child_only_offers_its_parent():
    assert state("City: Springfield\nGuests: 4")[1] == "candidate"


@pytest.mark.parametrize("city", ["Boise", "Atlantis"])
def test_a_parent_is_one_of_the_forms_own_options(city):
    found = suggest(PLACE, f"City: {city}\nGuests: 4")["state"]
    assert (found.value, list(found.alternatives)) == (None, [])


@pytest.mark.parametrize("name", ["ohio", "oregon"])
def test_a_parent_decides_between_namesakes(name):
    for text, corrections in (
        (f"City: Springfield\nState: {name}", {}),
        ("City: Springfield", {"state": name}),
    ):
        city = suggest(PLACE, text, corrections)["city"]
        assert (city.value, city.status) == (f"s-{name}", "sure")


def test_a_parent_finds_its_child_among_many_namesakes():
    shelves = [f"shelf {number}" for number in range(30)]
    sections = field("section", Kind.CHOICE, options=tuple(Option(f"in {one}", "Other") for one in shelves))
    schema = form(sections, choice("shelf", *shelves))._replace(
        links=(Link("section", "shelf", tuple(shelves)),)
    )
    for shelf in shelves:
        assert values(schema, "Section: Other", {"shelf": shelf})["section"] == f"in {shelf}"


def test_a_named_parent_beats_an_implied_one_and_casts_doubt_on_the_child():
    text = "City: Dayton\nState: Oregon\nGuests: 4"
    assert suggest(UNLINKED, text)["city"].status == "sure"
    assert suggest(PLACE, text)["city"].confidence < 0.8
    assert state(text) == state(text, {"city": "dayton"}) == ("oregon", "sure")


def test_a_denied_parent_is_not_implied():
    assert "state" not in values(PLACE, "City: Dayton\nGuests: 4\nIt is not Ohio.")


def test_an_implied_parent_implies_its_own():
    coasts = Link("state", "coast", ("east", "west", None))
    schema = form(*PLACE.fields, choice("coast", "East", "West"))._replace(links=(IN_STATE, coasts))
    assert values(schema, "Guests: 4", {"city": "salem"})["coast"] == "west"


def test_two_children_that_disagree_fill_no_parent():
    hotels = Link("hotel", "state", ("ohio", "oregon"))
    schema = form(*PLACE.fields, choice("hotel", "Elm", "Fir"))._replace(links=(IN_STATE, hotels))
    assert state("Guests: 4", {"city": "salem", "hotel": "fir"}, schema=schema) == ("oregon", "inferred")
    torn = suggest(schema, "Guests: 4", {"city": "salem", "hotel": "elm"})["state"]
    assert (torn.status, torn.confidence) == ("candidate", pytest.approx(0.5, abs=0.02))


def test_each_record_has_its_own_parent():
    records = fill_many(PLACE, BLANK, "City\tGuests\nDayton\t4\nSalem\t2\nKansas City\t7", today=TODAY)
    assert [record.fields["state"].value for record in records] == ["ohio", "oregon", "kansas"]


def saved(schema, **states):
    rows = [{"city": city, "state": one} for city, each in states.items() for one in each]
    return Model.from_bytes(learn(schema, rows).to_bytes())


def test_a_link_that_may_be_no_rule_is_offered_until_rows_bear_it_out():
    assert state("", {"city": "salem"}, schema=DOUBTFUL) == ("oregon", "candidate")
    assert suggest(DOUBTFUL, "City: Dayton", {"state": "oregon"})["city"].status == "sure"
    model = saved(DOUBTFUL, dayton=["ohio"] * 20)
    assert state("", {"city": "salem"}, model, DOUBTFUL) == ("oregon", "inferred")


def test_a_few_rows_that_break_a_link_overrule_it():
    model = saved(PLACE, dayton=["kansas"], boise=["ohio"])
    assert state("", {"city": "salem"}, model)[1] == "candidate"


def test_a_childs_own_rows_overrule_a_link_that_holds_for_the_others():
    model = saved(PLACE, dayton=["ohio"] * 150, salem=["kansas"] * 6)
    assert state("", {"city": "salem"}, model)[0] == "kansas"
    assert state("", {"city": "s-oregon"}, model) == ("oregon", "inferred")
