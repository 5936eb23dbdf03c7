import io

import pytest
from django.core.management import CommandError, call_command

from formfill.engine import training
from tests.testapp.models import Bike

pytestmark = pytest.mark.django_db


def test_refresh_learns_rows_from_before_installation_and_says_so():
    Bike.objects.bulk_create(Bike(city=city) for city in ("Porto", "Leeds"))
    output = io.StringIO()
    call_command("formfill_refresh", "bike", stdout=output)
    assert "testapp.bike: learned from 2 rows and 0 examples" in output.getvalue()


def test_an_apps_label_stands_for_its_models():
    output = io.StringIO()
    call_command("formfill_refresh", "invoices", stdout=output)
    assert {line.partition(":")[0] for line in output.getvalue().splitlines()} == {
        "invoices.invoice",
        "invoices.lineitem",
    }


def test_refresh_fails_when_a_model_could_not_be_trained(monkeypatch):
    Bike.objects.create(city="Porto")
    monkeypatch.setattr(training, "train", None)
    with pytest.raises(CommandError, match=r"Could not refresh testapp\.bike\."):
        call_command("formfill_refresh", "bike", verbosity=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["formfill_refresh", "boat"], "Nothing is called 'boat'"),
        (["formfill_forget"], "Give a model"),
        (["formfill_forget", "testapp.Bike"], "Give a model"),
        (["formfill_forget", "--all", "--tenant", "1"], "Give a model"),
        (["formfill_forget", "testapp.Boat", "1"], "Boat"),
        (["formfill_forget", "Bike", "1"], "as app.Model"),
        (["formfill_forget", "auth.Permission", "1"], "does not learn auth.Permission.*testapp.bike"),
        (["formfill_forget", "testapp.Bike", "one"], "must be an integer"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command(*arguments)
