import datetime

import pytest
from django import forms
from django.db import connection
from django.utils import timezone

from formfill.engine import training
from formfill.forms import FormFillMixin
from formfill.learning import loading, paging, sweeping
from formfill.learning.refreshing import Claim, Result, refresh, refresh_now
from formfill.learning.status import request_refresh, status
from formfill.learning.subjects import Learner
from formfill.models import LearnedModel, Mark
from tests.testapp.forms import BikeForm
from tests.testapp.helpers import BIKES, model_for, outcome, save
from tests.testapp.models import Bike, Brand, Seat

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def learned(trainings):
    Bike.objects.bulk_create(Bike(city="Porto") for _ in range(20))
    assert refresh_now(BIKES) is Result.DONE
    LearnedModel.objects.update(rebuild_seconds=100)
    trainings.clear()


def served():
    return model_for(BikeForm().formfill_source())


def let_time_pass():
    past = timezone.now() - datetime.timedelta(hours=3)
    LearnedModel.objects.update(rebuilt=past, checked=past)
    LearnedModel.objects.exclude(busy_until=None).update(busy_until=past)


def is_due(thorough=False):
    return BIKES in sweeping.due(thorough=thorough)


def test_pastes_teach_what_built_in_knowledge_lacks():
    for number in range(30):
        gears, price = 3 + number % 20, 100 + 17 * number
        save(text=f"zorp {gears} / blick {price}", gears=gears, price=price)
    refresh_now(BIKES)
    assert BikeForm().fill("zorp 27 / blick 350").initial == {"gears": 27, "price": 350}
    assert (status(BIKES).rows, status(BIKES).examples, status(BIKES).error) == (30, 30, "")


@pytest.mark.usefixtures("learned")
class TestAfterTheFirst:
    def test_nothing_new_stores_nothing(self):
        assert not is_due(thorough=True)
        assert refresh(BIKES) is Result.DONE
        assert status(BIKES).version == 1

    def test_a_new_row_is_counted_once_and_without_training(self, trainings):
        save(city="Leeds").save()
        assert is_due()
        refresh(BIKES)
        refresh(BIKES)
        assert (served().evidence.rows, status(BIKES).version, trainings) == (21, 2, [])
        assert not status(BIKES).pending

    def test_a_paste_trains_from_the_last_weights(self, trainings):
        save(text="In Leeds", city="Leeds")
        refresh(BIKES)
        assert trainings == [{"rows": 21, "examples": ["In Leeds"], "clean": False}]

    def test_an_edit_is_rebuilt_after_a_rest(self, trainings):
        Bike.objects.first().save()
        refresh(BIKES)
        assert (trainings, is_due()) == ([], False)
        let_time_pass()
        assert is_due()
        refresh(BIKES)
        assert trainings == [{"rows": 20, "examples": [], "clean": True}]

    def test_the_sweep_finds_rows_that_sent_no_signal(self):
        Bike.objects.bulk_create([Bike()])
        let_time_pass()
        assert (is_due(), is_due(thorough=True)) == (False, True)
        refresh(BIKES)
        assert status(BIKES).rows == 21

    @pytest.mark.parametrize("change", [{"city": "anonymous"}, {"gears": 3}, {"advert": "Bike in Porto"}])
    def test_the_sweep_finds_an_update_of_a_row_with_no_example(self, change, trainings):
        save(city="Leeds")
        refresh(BIKES)
        let_time_pass()
        assert not is_due(thorough=True)
        Bike.objects.filter(city="Leeds").update(**change)
        assert is_due(thorough=True)
        refresh(BIKES)
        assert [(call["rows"], call["clean"]) for call in trainings] == [(21, True)]
        let_time_pass()
        assert not is_due(thorough=True)

    def test_a_large_table_is_checked_by_its_refresh_and_then_rests(self, monkeypatch, trainings):
        monkeypatch.setattr(sweeping, "SMALL_ROWS", 10)
        let_time_pass()
        assert is_due(thorough=True)
        refresh(BIKES)
        assert (is_due(thorough=True), status(BIKES).version, trainings) == (False, 1, [])

    def test_new_rows_hide_no_update_and_are_not_taken_for_one(self, trainings):
        for city, rebuilds in (("Porto", 0), ("anonymous", 1)):
            Bike.objects.filter(city="Porto").update(city=city)
            save(city="Leeds")
            let_time_pass()
            refresh(BIKES)
            assert len(trainings) == rebuilds

    def test_a_row_saved_during_a_rebuild_is_counted_once(self, monkeypatch):
        monkeypatch.setattr(paging, "PAGE", 15)
        saved = []
        refresh_now(BIKES, lambda step, share: saved or saved.append(save(city="Leeds")))
        refresh(BIKES)
        assert status(BIKES).rows == 21

    def test_a_person_can_ask_for_a_rebuild(self, trainings):
        request_refresh(BIKES)
        assert status(BIKES).pending
        refresh(BIKES)
        assert trainings[0]["clean"]

    def test_another_processes_model_is_picked_up(self, monkeypatch):
        first = served()
        LearnedModel.objects.update(version=7)
        assert served() is first
        monkeypatch.setattr(loading.time, "monotonic", lambda: float("inf"))
        assert served() is not first

    def test_only_one_runs_at_a_time_until_its_claim_lapses(self):
        assert Claim.take(BIKES)
        assert (refresh(BIKES), status(BIKES).running, is_due()) == (Result.BUSY, True, False)
        let_time_pass()
        assert "stopped before it finished" in status(BIKES).error
        assert is_due()
        assert (refresh(BIKES), status(BIKES).error) == (Result.DONE, "")

    def test_one_that_was_taken_over_stores_nothing(self):
        assert refresh_now(BIKES, lambda step, share: Claim.take(BIKES, force=True)) is Result.SUPERSEDED
        assert status(BIKES).version == 1

    def test_a_failure_keeps_the_last_model_and_the_work(self, monkeypatch, caplog):
        save(text="In Zanzibar", city="Zanzibar")
        with monkeypatch.context() as patch:
            patch.setattr(training, "train", lambda *args, **kwargs: {}[args[3][0].text])
            assert refresh(BIKES) is Result.FAILED
        assert "KeyError" in status(BIKES).error
        assert "Zanzibar" not in caplog.text + status(BIKES).error
        assert (served().evidence.rows, is_due()) == (20, False)
        let_time_pass()
        assert is_due()
        refresh(BIKES)
        assert (status(BIKES).examples, status(BIKES).error) == (1, "")

    def test_a_damaged_model_leaves_the_last_good_one_in_use_and_is_rebuilt(self, monkeypatch):
        monkeypatch.setattr(loading, "CHECK_SECONDS", 0)
        before = outcome(BikeForm().fill("Porto"))
        LearnedModel.objects.update(data=b"junk", version=2)
        assert outcome(BikeForm().fill("Porto")) == before
        assert "cannot be read" in status(BIKES).error
        refresh(BIKES)
        assert (status(BIKES).version, status(BIKES).error) == (3, "")

    def test_a_new_field_is_filled_at_once_and_forces_a_rebuild(self, trainings):
        class Wider(FormFillMixin, forms.ModelForm):
            email = forms.EmailField()

            class Meta:
                model = Bike
                fields = ["city"]

        assert Wider().fill("Email: ines@example.com").initial == {"email": "ines@example.com"}
        assert "fields have changed" in status(BIKES).error
        assert is_due(thorough=True)
        refresh(BIKES)
        assert trainings[0]["clean"]


def test_a_custom_fields_values_are_not_taken_for_changed_at_each_reading(trainings, monkeypatch):
    alive = []

    class Town:
        def __init__(self, name, *args):
            self.name = name
            alive.append(self)  # So that no address is used twice.

        def __str__(self):
            return self.name

    monkeypatch.setattr(Bike._meta.get_field("city"), "from_db_value", Town, raising=False)
    Bike.objects.create(city="Porto")
    refresh(BIKES)
    let_time_pass()
    assert not is_due(thorough=True)


def test_a_table_with_a_composite_key_is_checked(trainings):
    seats = Learner("testapp.seat")
    for number in (1, 2):
        Seat.objects.create(hall=1, number=number, holder="Ines")
        assert refresh(seats) is Result.DONE
    let_time_pass()
    assert sweeping.due(thorough=True) == []
    Seat.objects.update(holder="Noor")
    assert sweeping.due(thorough=True) == [seats]


def test_a_deleted_option_is_not_suggested():
    brand = Brand.objects.create(name="Kestrel")
    for number in range(5):
        save(text=f"Kestrel, {number + 3} gears", brand=brand.pk, gears=number + 3)
    refresh_now(BIKES)
    assert BikeForm().fill("Kestrel, 9 gears").initial["brand"] == brand.pk
    brand.delete()
    assert "brand" not in BikeForm().fill("Kestrel, 9 gears").initial


def test_a_plain_save_costs_one_more_query(django_assert_num_queries, settings):
    with django_assert_num_queries(2):
        Bike.objects.create()
    settings.FORMFILL = {"AUTO_REFRESH": False}
    with django_assert_num_queries(1):
        Bike.objects.create()


@pytest.mark.django_db
def test_the_status_says_when_the_tables_are_missing():
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {Mark._meta.db_table}")
    assert "migrate" in status(BIKES).error


def test_a_model_with_no_field_to_fill_is_no_fault():
    class Form(FormFillMixin, forms.ModelForm):
        class Meta:
            model = Brand
            fields = []

    Brand.objects.create(name="Kestrel")
    assert refresh_now(Learner("testapp.brand")) is Result.DONE
    assert Form().fill("Kestrel").initial == {}
