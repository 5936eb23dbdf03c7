import datetime
import json
import pickle
from decimal import Decimal

import pytest
from django import forms
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from formfill.learning.reading import training_set
from formfill.learning.subjects import Learner
from formfill.models import Example, Mark
from tests.testapp.forms import BikeForm, CallbackForm, ParcelForm, SeatForm
from tests.testapp.helpers import BIKES, everything_stored, save
from tests.testapp.models import Bike, Brand, Extra, Tandem, UsedBike

pytestmark = pytest.mark.django_db


def examples(learner=BIKES):
    return training_set(learner).examples


def test_saving_keeps_the_text_with_the_row_as_it_was_stored():
    brand, bell = Brand.objects.create(name="Kestrel"), Extra.objects.create(name="Bell")
    save(text=" a\r\nb\0\ud800", brand=brand.pk, extras=[bell.pk], price="5", tags="red,fast", frame="f1")
    [example] = examples()
    assert example.text == " a\nb\ufffd\ufffd"
    assert example.values == {
        "seller": None,
        "city": None,
        "brand": str(brand.pk),
        "gears": None,
        "price": Decimal(5),
        "frame": "f1",
        "extras": (str(bell.pk),),
        "tags": ("red", "fast"),
    }


def test_the_admins_order_of_saving_keeps_it_once():
    bell = Extra.objects.create(name="Bell")
    form = BikeForm({"extras": [bell.pk], "formfill_text": "With a bell"})
    bike = form.save(commit=False)
    assert not Example.objects.exists()
    assert b"With a bell" not in pickle.dumps(bike)
    bike.save()
    form.save_m2m()
    bike.save()
    assert [example.values["extras"] for example in examples()] == [(str(bell.pk),)]


def test_each_row_of_a_formset_keeps_its_own_text():
    data = {"form-TOTAL_FORMS": 3, "form-INITIAL_FORMS": 0, "form-2-formfill_text": "Left blank"}
    for number, city in enumerate(["Porto", "Leeds"]):
        data |= {f"form-{number}-city": city, f"form-{number}-formfill_text": f"In {city}"}
    forms.modelformset_factory(Bike, BikeForm, fields=["city"])(data).save()
    assert [(e.text, e.values) for e in examples()] == [
        ("In Porto", {"city": "Porto"}),
        ("In Leeds", {"city": "Leeds"}),
    ]


@pytest.mark.parametrize(
    ("marks", "unreviewed"),
    [
        (json.dumps({"unreviewed": ["city", "nonsense", {}]}), [{"city"}]),
        (json.dumps({"keep": False}), []),
        ("[" * 100_000, [set()]),
        ("7", [set()]),
    ],
    ids=["unreviewed", "declined", "malformed", "no object"],
)
def test_the_widgets_marks_are_honoured(marks, unreviewed):
    save(text="In Porto", city="Porto", formfill_marks=marks)
    assert [example.unreviewed for example in examples()] == unreviewed


def test_a_text_that_is_not_saved_is_not_stored(settings):
    BikeForm().fill("Zanzibar")
    BikeForm({"formfill_text": "Zanzibar"}).is_valid()
    with transaction.atomic():
        save(text="Zanzibar")
        transaction.set_rollback(True)
    settings.FORMFILL = {"MAX_EXAMPLES": 0}
    save(text="Zanzibar")
    assert "Zanzibar" not in everything_stored()


def test_a_plain_form_is_taught_with_one_call():
    CallbackForm(
        {"caller": "Ines", "day": "2031-03-04", "wait": "90", "formfill_text": "Ines"}
    ).keep_example()
    CallbackForm({"formfill_text": "Invalid"}).keep_example()
    [example] = examples(Learner("form:testapp.CallbackForm"))
    assert example.values == {
        "caller": "Ines",
        "day": datetime.date(2031, 3, 4),
        "wait": datetime.timedelta(0, 90),
    }


def test_a_row_that_the_view_made_itself_can_be_named():
    form = BikeForm({"city": "Porto", "formfill_text": "In Porto"})
    form.keep_example(Bike.objects.create(city="Porto"))
    assert examples()[0].values["city"] == "Porto"


def test_a_uuid_key_and_a_field_with_no_column_work():
    save(ParcelForm, "For Ines, ring 4B", recipient="Ines", doorbell="4B")
    assert examples(Learner("testapp.parcel"))[0].values == {"recipient": "Ines", "doorbell": "4B"}


def test_a_composite_key_works():
    seat = save(SeatForm, "Ines", hall=1, number=2, holder="Ines")
    assert examples(Learner("testapp.seat"))[0].values["holder"] == "Ines"
    seat.delete()
    assert not Example.objects.exists()


@pytest.mark.parametrize("model", [Bike, UsedBike, Tandem])
def test_a_save_leaves_a_mark_for_one_query(
    model, django_capture_on_commit_callbacks, django_assert_num_queries
):
    with django_capture_on_commit_callbacks() as callbacks, django_assert_num_queries(1 + (model is Tandem)):
        bike = model.objects.create()
    callbacks[0]()
    assert list(Mark.objects.values_list("subject", "reason", "row")) == [
        ("testapp.bike", "added", str(bike.pk))
    ]


@pytest.mark.django_db(transaction=True)
def test_a_paste_adds_its_example_and_both_marks_in_two_statements():
    form = BikeForm({"city": "Porto", "formfill_text": "In Porto"})
    bike = form.save(commit=False)
    with CaptureQueriesContext(connection) as queries:
        bike.save()
    assert " ".join(query["sql"].split()[0] for query in queries) == "INSERT BEGIN INSERT INSERT COMMIT"
    assert sorted(Mark.objects.values_list("reason", "row")) == [("added", str(bike.pk)), ("pasted", "")]


def test_a_row_is_marked_though_its_paste_cannot_be_kept(django_capture_on_commit_callbacks):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE formfill_example")
    with django_capture_on_commit_callbacks(execute=True):
        bike = save(text="In Porto", city="Porto")
    assert list(Mark.objects.values_list("reason", "row")) == [("added", str(bike.pk))]


def test_the_host_works_before_formfill_is_migrated(caplog, django_capture_on_commit_callbacks):
    secret = "Zanzibar"
    with connection.cursor() as cursor:
        for table in ("example", "mark", "learnedmodel"):
            cursor.execute(f"DROP TABLE formfill_{table}")
    with django_capture_on_commit_callbacks(execute=True):
        save(text=secret, city=secret)
        save(city="Leeds").delete()
    assert Bike.objects.get().city == "Zanzibar"
    assert BikeForm().fill("City: Porto").initial == {"city": "Porto"}
    assert "OperationalError" in caplog.text
    assert secret not in caplog.text
