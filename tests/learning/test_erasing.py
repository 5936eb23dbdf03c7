import datetime
import io

import pytest
from django import forms
from django.core.management import call_command
from django.db import transaction
from django.db.models import Value
from django.utils import timezone

from formfill.forms import FormFillMixin
from formfill.learning import erasing, sweeping
from formfill.learning.refreshing import Result, refresh, refresh_now
from formfill.learning.status import status
from formfill.learning.subjects import Learner
from formfill.models import Example, LearnedModel
from tests.testapp.helpers import BIKES, everything_stored, save
from tests.testapp.models import Bike, Booking, Brand, Tandem, UsedBike

pytestmark = pytest.mark.django_db(transaction=True)


def stored_model():
    return bytes(BIKES.own(LearnedModel).get().data)


@pytest.fixture
def marked(trainings):
    """A learned row that holds the marker word, and the model as it would be without that row."""
    for city in ("Porto", "Leeds", "Ghent"):
        save(text=f"In {city}", city=city)
    brand = Brand.objects.create(name="Kestrel")
    refresh_now(BIKES)
    without = stored_model()
    bike = save(text="Ask Quillfeather", seller="Quillfeather", brand=brand.pk)
    refresh(BIKES)
    assert stored_model() != without
    return bike, without


@pytest.mark.parametrize(
    "delete",
    [
        lambda bike: bike.delete(),
        lambda bike: Bike.objects.filter(pk=bike.pk).delete(),
        lambda bike: UsedBike.objects.get(pk=bike.pk).delete(),
        lambda bike: bike.brand.delete(),
    ],
    ids=["one", "bulk", "proxy", "cascade"],
)
def test_a_delete_takes_the_example_at_once_and_every_trace_at_the_next_refresh(marked, delete, trainings):
    bike, without = marked
    delete(bike)
    assert "Quillfeather" not in everything_stored()
    assert sweeping.due(thorough=False) == [BIKES]
    refresh(BIKES)
    assert trainings[-1]["clean"]
    assert stored_model() == without


def test_a_delete_that_is_rolled_back_takes_nothing(marked):
    with transaction.atomic():
        marked[0].delete()
        transaction.set_rollback(True)
    assert "Quillfeather" in everything_stored()


def test_deleting_a_child_takes_its_parents_example():
    save(text="Quillfeather", form_kwargs={"instance": Tandem()}).delete()
    assert not Example.objects.exists()


def test_a_large_delete_is_erased_in_one_batch(django_assert_max_num_queries):
    Bike.objects.bulk_create(Bike() for _ in range(90))
    with django_assert_max_num_queries(12):
        Bike.objects.all().delete()


@pytest.mark.parametrize(
    "erase", [lambda rows: rows.update(seller="anonymous"), lambda rows: rows._raw_delete("default")]
)
def test_what_sent_no_signal_goes_at_the_next_refresh(marked, erase, trainings):
    erase(Bike.objects.filter(seller="Quillfeather"))
    refresh(BIKES)
    assert "Quillfeather" not in everything_stored()
    assert trainings[-1]["clean"]
    assert len(trainings[-1]["examples"]) == 3


def test_adding_to_a_row_keeps_its_example(marked):
    Bike.objects.filter(seller="Quillfeather").update(city="Turin", frame="f1")
    refresh_now(BIKES)
    assert status(BIKES).examples == 4


@pytest.mark.parametrize(
    ("saved", "edited", "is_kept"),
    [
        ("Ines Marlwo", "Ines Marlow", True),
        ("Iness Marlow", "Ines Marlow", True),
        ("ines marlow", "Ines Marlow", True),
        ("Ines Marlow", "Ines Marlow (evenings)", True),
        ("Marlow", "Ms Marlow", True),
        ("Ines Marlow", "", False),
        ("Ines Marlow", "Ines", False),
        ("Ines Marlow", "Ines Mxxxxx", False),
        ("Marlow", "deleted", False),
        ("+44 20 7946 0000", "0", False),
        ("☂", "-", False),
    ],
)
def test_an_edit_takes_the_example_only_if_it_loses_a_value(saved, edited, is_kept, trainings):
    save(text="Ines Marlow ☂, 020 7946 0000. If misdirected, this should be deleted.", seller=saved)
    Bike.objects.update(seller=edited)
    refresh_now(BIKES)
    assert Example.objects.exists() is is_kept


@pytest.mark.parametrize(
    ("text", "successor", "is_kept"),
    [("For sale", "Osprey", True), ("For sale", None, False), ("A KESTREL for sale", "Osprey", False)],
)
def test_a_foreign_key_that_the_text_never_names_may_move_to_another_row(text, successor, is_kept, trainings):
    save(text=text, brand=Brand.objects.create(name="Kestrel Cycles").pk)
    Bike.objects.update(brand=successor and Brand.objects.create(name=successor))
    refresh_now(BIKES)
    assert Example.objects.exists() is is_kept


def texts():
    return list(Example.objects.values_list("text", flat=True))


@pytest.mark.parametrize(
    ("text", "saved", "edited", "left"),
    [
        ("21 gears, $1,450.50", {"gears": 21, "price": "1450.5"}, {"price": 1300}, ["21 gears, $"]),
        ("<p>Just 2k.</p><p>Yes, 2000</p>", {"price": 2000}, {"price": 1}, ["<p>Just .</p><p>Yes, </p>"]),
        ("With three gears", {"gears": 3}, {"gears": 4}, ["With  gears"]),
        ("With 21 gears", {"price": 21}, {"price": 90}, ["With  gears"]),
        ("With 21 gears", {"price": 21, "gears": 5}, {"price": 90, "gears": 21}, ["With 21 gears"]),
        ("With 21 gears", {"gears": 21, "price": 450}, {"price": 400}, ["With 21 gears"]),
        ("Asking 4 5 0", {"price": 450}, {"price": 400}, []),
        ("Asking about 2k", {"price": 1990}, {"price": 400}, []),
        ("Asking 450", {"price": 450}, {"price": None}, []),
        ("Ines, 450", {"seller": "Ines", "price": 450}, {"seller": "gone", "price": 0}, []),
        (
            "Ines Marlow, Sales. SALES@x.example",
            {"seller": "Ines Marlow, Sales"},
            {"seller": "Ines Marlow"},
            ["Ines Marlow, . @x.example"],
        ),
        ("Dr Ines Weiß, drive", {"seller": "Dr Ines Weiß"}, {"seller": "Ines Weiß"}, [" Ines Weiß, drive"]),
        (
            "Ines Marlow Leeds",
            {"seller": "Ines Marlow Leeds", "city": "Leeds"},
            {"seller": "Ines Marlow"},
            ["Ines Marlow Leeds"],
        ),
        ("Ines Li. Yours, Ines Li", {"seller": "Ines Li"}, {"seller": "Ines"}, ["Ines . Yours, Ines "]),
        ("Ines Ana Núñez, nunez@x.example", {"seller": "Ines Ana Núñez"}, {"seller": "Ines Ana"}, []),
        ("Asking 4517, ref. 4 5 1 7", {"price": 4517}, {"price": 400}, []),
        (
            "ines@firm.example, cc noor@firm.example",
            {"seller": "ines@firm.example"},
            {"seller": "noor@firm.example"},
            [],
        ),
        ("Marlow, Ines or Marlow, Noor", {"seller": "Marlow, Ines"}, {"seller": "Marlow, Noor"}, []),
        ("Ines Marlow-Q.", {"seller": "Ines Marlow-Quist"}, {"seller": "Ines Marlow"}, []),
    ],
)
def test_an_ordinary_edit_cuts_the_old_value_out_and_keeps_the_rest(text, saved, edited, left, trainings):
    save(text=text, **saved)
    refresh(BIKES)
    Bike.objects.update(**edited)
    refresh(BIKES)
    assert texts() == left
    assert [(call["examples"], call["clean"]) for call in trainings] == [([text], True), (left, True)]
    refresh(BIKES)
    assert (texts(), len(trainings)) == (left, 2)


def test_a_corrected_value_can_be_erased_in_its_turn(trainings):
    save(text="Was 450, now 390", price=450)
    for price, left in ((390, "Was , now 390"), (1, "Was , now ")):
        Bike.objects.update(price=price)
        refresh(BIKES)
        assert texts() == [left]


@pytest.mark.parametrize(
    ("saved", "edited", "erased", "left"),
    [
        ({}, {"seller": "Ines Marlow"}, {"seller": ""}, []),
        ({"seller": "Ines"}, {"seller": "Ines Marlow"}, {"seller": "Ines"}, []),
        ({}, {"price": 450}, {"price": 1}, ["Ines Marlow asks "]),
    ],
)
def test_a_value_that_the_row_gained_later_can_be_erased_too(saved, edited, erased, left, trainings):
    save(text="Ines Marlow asks 450", **saved)
    for change, expected in ((edited, ["Ines Marlow asks 450"]), (erased, left)):
        Bike.objects.update(**change)
        refresh(BIKES)
        assert texts() == expected


@pytest.mark.parametrize("first", [None, "Heron"])
@pytest.mark.parametrize(("second", "is_kept"), [("Kestrel", False), ("Merlin", True)])
def test_a_foreign_key_that_was_set_later_is_held_to_the_text_too(first, second, is_kept, trainings):
    save(text="A Kestrel", brand=first and Brand.objects.create(name=first).pk)
    for name, expected in ((second, True), ("Osprey", is_kept)):
        Bike.objects.update(brand=Brand.objects.create(name=name))
        refresh(BIKES)
        assert Example.objects.exists() is expected


def test_a_gained_value_does_not_hasten_the_rebuild(trainings):
    save(text="In Porto")
    refresh(BIKES)
    LearnedModel.objects.update(rebuild_seconds=100)
    Bike.objects.update(city="Porto")
    refresh(BIKES)
    assert (len(trainings), list(Example.objects.get().digests)) == (1, ["city"])


class TestABooking:
    @pytest.fixture
    def form(self, trainings):
        class BookingForm(FormFillMixin, forms.ModelForm):
            class Meta:
                model = Booking
                fields = "__all__"

        return BookingForm

    def texts_after(self, **edited):
        Booking.objects.update(**edited)
        refresh(Learner("testapp.booking"))
        return texts()

    @pytest.mark.parametrize(
        ("text", "left"),
        [
            ("Born 4 March 1980.", ["Born ."]),
            ("Ring twice", ["Ring twice"]),
            ("Born 4 Adar 5740", []),
            ("Born: 29284", []),  # As a spreadsheet counts days.
            ("Born 4 March 1980, ines04031980@x.example", []),
        ],
    )
    def test_a_changed_date_is_cut_out_if_it_can_be_found(self, form, text, left):
        save(form, text, day="1980-03-04")
        assert self.texts_after(day=datetime.date(1980, 1, 1)) == left

    def test_a_moment_is_found_in_the_sites_time_zone(self, form, settings):
        settings.TIME_ZONE = "Asia/Tokyo"
        save(form, "From 2031-03-04 08:30 on", start="2031-03-04 08:30")
        assert self.texts_after(guests=2) == ["From 2031-03-04 08:30 on"]
        assert self.texts_after(start=timezone.now()) == ["From  on"]

    def test_what_the_column_made_of_a_value_is_no_edit(self, form):
        filled = form({"phone": "tel. 555-0143", "guests": 7, "formfill_text": "7, tel. 555-0143"})
        booking = filled.save(commit=False)
        booking.guests = Value(3) + 4
        booking.save()
        assert self.texts_after(day=datetime.date(2031, 3, 4)) == ["7, tel. 555-0143"]
        assert self.texts_after(guests=8) == [", tel. 555-0143"]


def test_a_refresh_under_way_does_not_store_what_was_deleted_meanwhile(marked):
    bike, without = marked
    version = status(BIKES).version

    def delete(step, share):
        Bike.objects.filter(pk=bike.pk).delete()

    assert refresh(BIKES, delete, now=True) is Result.OVERTAKEN
    assert status(BIKES).version == version
    refresh(BIKES)
    assert stored_model() == without


def test_constant_deletes_cannot_keep_an_old_model_in_place(marked):
    def delete(step, share):
        Bike.objects.create().delete()

    assert refresh_now(BIKES, delete) is Result.DONE
    assert status(BIKES).pending


def test_a_refresh_under_way_does_not_bring_back_what_was_forgotten(marked):
    assert refresh_now(BIKES, lambda step, share: erasing.forget_everything()) is Result.SUPERSEDED
    assert not LearnedModel.objects.exists()
    assert not Example.objects.exists()


def test_the_command_forgets_a_row_and_rebuilds_now(marked):
    bike, without = marked
    Bike.objects.filter(pk=bike.pk)._raw_delete("default")
    call_command("formfill_forget", "testapp.Bike", str(bike.pk), stdout=io.StringIO())
    assert "Quillfeather" not in everything_stored()
    assert stored_model() == without


def test_examples_expire(marked, trainings):
    Example.objects.filter(text__contains="Quill").update(created=timezone.now() - datetime.timedelta(731))
    sweeping.expire()
    assert "Quillfeather" not in everything_stored()
    refresh(BIKES)
    assert trainings[-1]["clean"]


def test_only_the_newest_examples_are_kept(marked, settings):
    settings.FORMFILL = {"MAX_EXAMPLES": 2}
    refresh(BIKES)
    assert [example.text for example in Example.objects.order_by("pk")] == ["In Ghent", "Ask Quillfeather"]


def test_the_model_of_a_form_that_is_gone_is_deleted():
    LearnedModel.objects.create(subject="shop.order", refreshed=timezone.now() - datetime.timedelta(3))
    sweeping.expire()
    assert not LearnedModel.objects.exists()
