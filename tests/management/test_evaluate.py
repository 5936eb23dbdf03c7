import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.engine.helpers import bikes
from tests.testapp.helpers import everything_stored, save
from tests.testapp.models import Bike

pytestmark = pytest.mark.django_db


def output_of(*arguments):
    output = io.StringIO()
    call_command("formfill_evaluate", *arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def pasted():
    saved = []
    for example in bikes(10):
        seller, city, price = (example.values[name] for name in ("seller", "town", "price"))
        save(text=example.text, seller=seller, city=city, price=price, tags="backroom")
        saved += [*seller.split(), city, "backroom", "202-555"]
    return saved


def test_the_tables_hold_figures_and_nothing_that_was_pasted_or_saved(pasted):
    before = everything_stored()
    output = output_of("bike", "--folds", "2")
    assert output.startswith("testapp.bike: 10 pastes, 0 other rows\n")
    assert "price 10 10 100.0% 100.0% 0" in " ".join(output.split())
    assert all(heading in output for heading in ("UIM1", "UIM2", "UIM3", "calibration", "What would help"))
    assert not [word for word in pasted if word.lower() in output.lower()]
    assert everything_stored() == before


def test_json_holds_the_same(pasted):
    output = output_of("bike", "--folds", "2", "--json")
    (result,) = json.loads(output)
    assert (result["name"], result["measured"], result["folds"]) == ("testapp.bike", True, 2)
    assert (result["edits"]["by_hand"], result["fields"]["price"]["recall"]) == (4, 1)
    assert result["fields"]["gears"]["recall"] is None
    assert not [word for word in pasted if word.lower() in output.lower()]


def test_with_rows_and_no_pastes_it_says_so():
    Bike.objects.bulk_create(Bike(city="Porto") for _ in range(30))
    assert "No pastes have been saved yet" in output_of("bike")
    (result,) = json.loads(output_of("bike", "--json"))
    assert (result["measured"], result["rows"], "edits" in result) == (False, 30, False)


def test_texts_in_the_source_column_are_pastes():
    Bike.objects.create(city="Porto", advert="A bike in Porto")
    assert "Too few pastes to measure: 1 of the 10" in output_of("bike")


def test_every_form_is_listed_by_default():
    assert {"testapp.bike", "cars.carad"} <= {result["name"] for result in json.loads(output_of("--json"))}


def test_an_unknown_tenant_is_not_met_with_silence():
    assert "nothing to measure" in output_of("bike", "--tenant", "9")


def test_one_fold_is_refused():
    with pytest.raises(CommandError, match="2 or more"):
        output_of("--folds", "1")
