import io
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from formfill import tasks
from formfill.learning import erasing, loading, paging, sharing, sweeping
from formfill.learning.reading import training_set
from formfill.learning.refreshing import refresh_now
from formfill.learning.status import status
from formfill.learning.subjects import Learner
from formfill.models import Example
from formfill.tenants import tenants
from tests.testapp.forms import BikeForm, ProspectForm, VisitForm
from tests.testapp.helpers import BIKES, everything_stored, model_for, outcome, save
from tests.testapp.models import Agent, Bike, Region, Visit
from tests.testapp.tenants import Isolated, current

pytestmark = pytest.mark.django_db(transaction=True, databases=["default", "other"])


def prospect(region, name, town="", **data):
    return save(ProspectForm, f"{name} / {town}", {"region": region}, name=name, town=town, **data)


def learner(region, name="testapp.prospect"):
    return Learner(name, str(region.pk))


class TestAColumn:
    @pytest.fixture
    def north(self):
        return Region.objects.create(name="North")

    @pytest.fixture
    def south(self):
        return Region.objects.create(name="South")

    def test_replies_are_the_same_whatever_another_tenant_saved(self, north, south):
        def reply():
            call_command("formfill_refresh", "testapp.Prospect", verbosity=0)
            return outcome(ProspectForm(region=north).fill("Quillfeather / Tarn", tenant=north))

        for name in ("Ines Marlow", "Tom Reyes", "Ada Quist"):
            prospect(north, name, "Leeds")
        before = reply()
        agent = Agent.objects.create(name="Tarn", region=south)
        for _ in range(5):
            prospect(south, "Tarn", "Quillfeather", agent=agent.pk)
        assert reply() == before
        assert [status(learner(region)).rows for region in (north, south)] == [3, 5]

    def test_an_unknown_tenant_gets_built_in_knowledge(self, north, trainings):
        prospect(north, "Ines")
        refresh_now(learner(north))
        source = ProspectForm(region=north).formfill_source()
        assert model_for(source) is loading.built_in()
        assert model_for(source, north.pk).evidence.rows == 1

    def test_training_sees_only_the_tenants_own_options(self, north, south):
        for region in (north, south):
            prospect(region, "Ines", agent=Agent.objects.create(name=region.name, region=region).pk)
        [agents] = [field for field in training_set(learner(north)).schema.fields if field.name == "agent"]
        assert [option.label for option in agents.options] == ["North"]

    def test_the_scope_may_lie_across_a_relation(self, north):
        visit = Visit(prospect=prospect(north, "Ines"))
        save(VisitForm, "At the mill", {"instance": visit}, place="the mill")
        assert len(training_set(learner(north, "testapp.visit")).examples) == 1
        north.delete()
        assert not Example.objects.exists()

    def test_rows_that_are_deleted_together_ask_for_their_tenant_once(
        self, north, django_assert_max_num_queries
    ):
        ines = prospect(north, "Ines")
        Visit.objects.bulk_create(Visit(prospect=ines) for _ in range(50))
        with django_assert_max_num_queries(12):
            Visit.objects.all().delete()

    def test_a_long_refresh_gives_way_to_a_small_tenant_but_to_no_large_one(
        self, north, south, trainings, monkeypatch
    ):
        monkeypatch.setattr(sweeping, "SMALL_ROWS", 2)
        monkeypatch.setattr(paging, "PAGE", 1)
        monkeypatch.setattr(sharing, "LOOK_SECONDS", 0)
        monkeypatch.setattr(sharing, "time", SimpleNamespace(monotonic=lambda: 0))
        east = Region.objects.create(name="East")
        for region, rows in ((north, 4), (east, 3), (south, 2)):
            for _ in range(rows):
                prospect(region, "Ines")
        tasks.refresh("testapp.prospect", str(north.pk))
        assert [call["rows"] for call in trainings] == [2, 4]
        assert sweeping.due(thorough=False) == [learner(east)]

    def test_one_tenant_can_be_forgotten(self, north, south, trainings):
        prospect(north, "Quillfeather")
        prospect(south, "Tarn")
        call_command("formfill_refresh", "testapp.Prospect", verbosity=0)
        call_command("formfill_forget", tenant=str(north.pk), stdout=io.StringIO())
        assert "Quillfeather" not in everything_stored()
        assert [status(learner(region)).examples for region in (north, south)] == [0, 1]


@pytest.mark.parametrize("router", ["TenantRouter", "SharedTablesRouter"])
def test_a_database_for_each_tenant_mixes_nothing(router, settings, trainings):
    settings.FORMFILL = {"TENANTS": "tests.testapp.tenants.Isolated"}
    settings.DATABASE_ROUTERS = [f"tests.testapp.tenants.{router}"]
    both = [Learner("testapp.bike", key) for key in ("default", "other")]
    for key, cities in {"default": ["Porto"], "other": ["Leeds", "Ghent"]}.items():
        with tenants().enter(key):
            for pk, city in enumerate(cities, 1):
                save(text=f"In {city}", city=city, form_kwargs={"instance": Bike(pk=pk)})
    assert sweeping.due(thorough=False) == both
    call_command("formfill_refresh", "bike", verbosity=0)
    assert [call["examples"] for call in trainings] == [["In Porto"], ["In Leeds", "In Ghent"]]

    source = BikeForm().formfill_source()
    assert model_for(source) is loading.built_in()
    assert model_for(source, "default").evidence.rows == 1
    with tenants().enter("other"):
        assert model_for(source).evidence.rows == 2
        Bike.objects.get(pk=1).delete()
    assert [[e.text for e in training_set(one).examples] for one in both] == [["In Porto"], ["In Ghent"]]
    erasing.forget_everything()
    assert "In " not in everything_stored() + everything_stored("other")


class TestTenantsThatTheHostDidNotDeclare:
    @pytest.fixture(autouse=True)
    def rows(self, trainings):
        loading._warn_of_reach.cache_clear()
        Bike.objects.bulk_create(Bike(city=city) for city in ("Porto", "Leeds", "Leeds"))

    def filter_bikes(self, monkeypatch, narrow):
        manager = Bike._default_manager
        every = manager.get_queryset
        monkeypatch.setattr(manager, "get_queryset", lambda: narrow(every()))

    def rows_behind_a_fill(self, tenant=None):
        with Isolated().enter(tenant):
            return model_for(BikeForm().formfill_source()).evidence.rows

    def test_a_filtering_manager_gets_no_model_of_all_tenants(self, monkeypatch, caplog):
        self.filter_bikes(
            monkeypatch, lambda rows: rows.filter(city=current.get()) if current.get() else rows
        )
        refresh_now(BIKES)
        assert [self.rows_behind_a_fill(tenant) for tenant in (None, "Porto")] == [3, 0]
        assert "isolated = True" in caplog.text
        with Isolated().enter("Porto"):
            assert (status(BIKES).rows, "other rows" in status(BIKES).error) == (0, True)

    def test_what_one_tenant_taught_serves_no_other(self, monkeypatch):
        self.filter_bikes(monkeypatch, lambda rows: rows.filter(city=current.get().title()))
        with Isolated().enter("Leeds"):
            refresh_now(BIKES)
        assert [self.rows_behind_a_fill(tenant) for tenant in ("Leeds", "Porto", None)] == [2, 0, 0]

    def test_another_database_gets_no_model(self, settings):
        settings.DATABASE_ROUTERS = ["tests.testapp.tenants.SharedTablesRouter"]
        refresh_now(BIKES)
        assert [self.rows_behind_a_fill(tenant) for tenant in ("default", "other")] == [3, 0]

    def test_another_schema_gets_no_model(self, monkeypatch):
        refresh_now(BIKES)
        assert self.rows_behind_a_fill() == 3
        monkeypatch.setattr(connection, "schema_name", "north", raising=False)
        assert self.rows_behind_a_fill() == 0

    def test_a_manager_that_filters_alike_for_everyone_is_no_tenant(self, monkeypatch):
        self.filter_bikes(monkeypatch, lambda rows: rows.exclude(city="Porto"))
        refresh_now(BIKES)
        assert self.rows_behind_a_fill("Porto") == 2


def test_formfills_tables_may_be_in_another_database(settings, trainings):
    settings.DATABASE_ROUTERS = ["tests.testapp.tenants.SideRouter"]
    with transaction.atomic():
        save(text="Rolled back")
        transaction.set_rollback(True)
    bike = save(text="In Porto", city="Porto")
    refresh_now(BIKES)
    assert trainings[0]["examples"] == ["In Porto"]
    bike.delete()
    assert "Porto" not in everything_stored() + everything_stored("other")
