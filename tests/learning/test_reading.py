import pytest
from django import forms

from formfill.forms import FormFillMixin
from formfill.learning import paging, reading
from formfill.learning.reading import training_set
from formfill.learning.subjects import Learner
from tests.testapp.helpers import BIKES, save
from tests.testapp.models import Bike, Extra, Parcel, Seat

pytestmark = pytest.mark.django_db


def scanned(learner):
    with reading.reading(learner) as reader:
        return [record for page in reader.scan() for _, record in page]


def test_every_row_is_read_once_across_pages(monkeypatch):
    monkeypatch.setattr(paging, "PAGE", 2)
    bell = Extra.objects.create(name="Bell")
    bikes = Bike.objects.bulk_create(Bike(gears=number) for number in range(5))
    bikes[2].extras.add(bell)
    Parcel.objects.bulk_create(Parcel(recipient=name) for name in "abcde")
    Seat.objects.bulk_create(Seat(hall=n % 2, number=n, holder=str(n)) for n in range(5))
    assert [(r["gears"], r["extras"]) for r in scanned(BIKES)] == [
        (number, (str(bell.pk),) if number == 2 else None) for number in range(5)
    ]
    assert sorted(r["recipient"] for r in scanned(Learner("testapp.parcel"))) == list("abcde")
    assert sorted(r["holder"] for r in scanned(Learner("testapp.seat"))) == list("01234")


def test_a_source_column_makes_old_rows_examples():
    Bike.objects.bulk_create([Bike(city="Porto", advert="Bike in Porto"), Bike(city="Leeds")])
    save(text="In Ghent", city="Ghent", advert="Typed later")
    data = training_set(BIKES)
    assert [(e.text, e.values["city"]) for e in data.examples] == [
        ("Bike in Porto", "Porto"),
        ("In Ghent", "Ghent"),
    ]
    assert [row["city"] for row in data.rows] == ["Leeds"]
    assert "advert" not in {field.name for field in data.schema.fields}


def test_all_forms_of_a_model_are_learned_together():
    class OtherForm(FormFillMixin, forms.ModelForm):
        weight = forms.IntegerField()

        class Meta:
            model = Parcel
            fields = []

    fields = training_set(Learner("testapp.parcel")).schema.fields
    assert {field.name for field in fields} == {"recipient", "doorbell", "weight"}


def test_a_removed_option_says_nothing():
    Bike.objects.create(frame="gone", city="Porto")
    [row] = training_set(BIKES).rows
    assert "frame" not in row
