import pytest
from django.contrib.auth.models import Permission, User
from django.core.cache import cache
from rest_framework.test import APIClient

from formfill import filling
from formfill.memory import memory
from tests.rest.crm.models import Agent, Office


class Caller(APIClient):
    default_format = "json"

    def fill(self, form, text, **body):
        return self.post(f"/formfill/forms/{form}/fill/", {"text": text, **body})


@pytest.fixture(autouse=True)
def site(db, settings):
    settings.ROOT_URLCONF = "tests.rest.crm.urls"
    settings.FORMFILL = {"TENANTS": "tests.rest.crm.tenants.Offices"}
    yield
    cache.clear()
    memory.clear()


@pytest.fixture
def north():
    return office("north", agent="Priya Raman")


@pytest.fixture
def south():
    return office("south", agent="Tobias Wendt")


def office(name, agent):
    made = Office.objects.create(name=name)
    Agent.objects.create(office=made, name=agent)
    return made


@pytest.fixture
def anonymous():
    return Caller()


@pytest.fixture
def signed_in():
    def sign_in(username, *permissions, **attributes):
        user = User.objects.create_user(username, **attributes)
        user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        caller = Caller()
        caller.force_login(user)
        caller.user = user
        return caller

    return sign_in


@pytest.fixture
def clerk(north, south, signed_in):
    """Works in the north office, and may add and view leads."""
    return signed_in("north-clerk", "add_lead", "view_lead")


@pytest.fixture
def fills(monkeypatch):
    """The keyword arguments of each fill that a request leads to."""
    calls, fill = [], filling.fill

    def record(*args, **options):
        calls.append(options)
        return fill(*args, **options)

    monkeypatch.setattr(filling, "fill", record)
    return calls
