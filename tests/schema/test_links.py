import pytest
from django import forms
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework import serializers
from rest_framework.request import Request

from formfill import filling
from formfill.learning.fields import Fields
from formfill.learning.subjects import Learner, Subject
from formfill.rest.access import filler_for
from formfill.rest.controls import SerializerControl
from formfill.schema import FillOptions, Source, relations
from formfill.schema.links import paths_between
from tests.testapp.helpers import source_of
from tests.testapp.models import Agent, Depot, Prospect, Region, Route

pytestmark = pytest.mark.django_db
TEXT = "Agent: Marlow Quist"


def source(model=None, options=None, **tables):
    rows = {name: getattr(table, "objects", table).all() for name, table in tables.items()}
    return source_of(model, options, **{name: forms.ModelChoiceField(one) for name, one in rows.items()})


def region(source, text=TEXT, corrections=None, **options):
    found = filling.fill(source, text, corrections, **options).fields["region"]
    return found.display if found.status == "inferred" else None


@pytest.fixture
def agent():
    regions = Region.objects.bulk_create(Region(name=name) for name in ("Fenland", "Dales", "Weald", "Moors"))
    Agent.objects.create(name="Ida Brandt", region=regions[0])
    return Agent.objects.create(name="Marlow Quist", region=regions[1])


@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        ({"region": Region, "agent": Agent}, [("agent", "region", True)]),
        ({"agent": Agent, "delivery_region": Region}, [("agent", "delivery_region", False)]),
        ({"referrer": Agent, "region": Region}, [("referrer", "region", False)]),
        (
            {"old_agent": Agent, "new_agent": Agent, "old_region": Region, "new_region": Region},
            [("old_agent", "old_region", True), ("new_agent", "new_region", True)],
        ),
        ({"route": Route, "region": Region}, []),
        ({"route": Route, "origin": Region, "stop": Region}, [("route", "origin", True)]),
        ({"depot": Depot, "parent": Depot}, []),
        (
            {"region": Region, "agent": Agent, "depot": Depot},
            [("depot", "agent", True), ("agent", "region", True)],
        ),
    ],
)
def test_a_link_is_presumed_where_the_names_agree(tables, expected):
    paths = paths_between(source(**tables).adapters.values())
    assert [(path.child, path.parent, path.presumed) for path in paths] == expected


def test_the_parent_follows_the_table_at_once(agent):
    assert region(source(agent=Agent, region=Region)) == "Dales"
    Agent.objects.update(region=Region.objects.get(name="Weald"))
    assert region(source(agent=Agent, region=Region)) == "Weald"


def test_a_serializer_is_linked_whatever_it_submits(agent):
    fields = {
        "agent": serializers.PrimaryKeyRelatedField(queryset=Agent.objects.all()),
        "region": serializers.SlugRelatedField("name", queryset=Region.objects.all()),
    }
    bound = type("Visit", (serializers.Serializer,), fields)().fields
    result = filling.fill(Source("test", bound, FillOptions(), None, SerializerControl), TEXT)
    assert result.initial == {"agent": agent.pk, "region": "Dales"}


@pytest.mark.parametrize("most", [2000, 3, 1], ids=["small tables", "large parent", "large tables"])
class TestWhateverTheSize:
    @pytest.fixture(autouse=True)
    def _limit(self, monkeypatch, most, agent):
        monkeypatch.setattr(relations, "MAX_OPTIONS", most)

    def test_a_named_or_corrected_child_brings_its_parent(self, agent):
        assert region(source(agent=Agent, region=Region)) == "Dales"
        assert region(source(agent=Agent, region=Region), "Hello", {"agent": agent.pk}) == "Dales"

    def test_a_grandchild_brings_its_grandparent(self, agent):
        depot = Depot.objects.create(name="Quayside", agent=agent)
        assert region(source(region=Region, agent=Agent, depot=Depot), "Hello", {"depot": depot}) == "Dales"

    def test_the_parent_is_one_that_the_field_offers(self):
        assert region(source(agent=Agent, region=Region.objects.exclude(name="Dales"))) is None

    def test_a_link_costs_no_query(self):
        counts = []
        for trusted in True, True, False:
            with CaptureQueriesContext(connection) as queries:
                region(source(agent=Agent, region=Region), f"{TEXT}, not Moors", trusted=trusted)
            counts.append(len(queries))
        assert counts[1] == counts[2]


def test_a_deferred_key_is_not_fetched(agent, django_assert_num_queries):
    with django_assert_num_queries(4):
        assert region(source(agent=Agent.objects.only("name"), region=Region)) is None


def test_an_untrusted_caller_learns_only_public_links(agent):
    assert region(source(agent=Agent, region=Region), trusted=False) is None
    public = source(options=FillOptions(public_links=["agent"]), agent=Agent, region=Region)
    assert region(public, trusted=False) == "Dales"


@pytest.mark.parametrize(
    ("views", "expected"), [(["prospect"], "empty"), (["prospect", "agent"], "inferred")]
)
def test_a_caller_must_be_allowed_to_view_the_childs_table(agent, rf, django_user_model, views, expected):
    request = Request(rf.post("/"))
    request.user = django_user_model.objects.create(username="clerk")
    request.user.user_permissions.set(Permission.objects.filter(codename__in=[f"view_{v}" for v in views]))
    filler = filler_for(request, source(Prospect, agent=Agent, region=Region))
    assert filler.fill(TEXT).fields["region"].status == expected


def test_training_knows_the_links(agent):
    fields = Fields(Subject("test", Prospect, (), "", ""))
    fields.adapters = source(Prospect, agent=Agent, region=Region).adapters
    [link] = fields.schema(Learner("testapp.bike"), []).links
    assert (link.child, link.parent, link.parents[-1]) == ("agent", "region", str(agent.region_id))
