import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test import AsyncClient, Client
from django.urls import resolve

from tests.rest.crm.forms import EnquiryForm
from tests.rest.helpers import token_of, values

FILL = "/formfill/forms/lead/fill/"


def test_middleware_can_name_the_view_as_it_does_any_other():
    view = resolve(FILL).func
    assert (view.__module__, view.__name__, view.__qualname__) == (
        "formfill.rest.views",
        "FillView",
        "FillView",
    )


@pytest.mark.parametrize("is_async", [False, True])
def test_a_token_is_enough_with_atomic_requests_and_login_required(is_async, settings, monkeypatch):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "django.contrib.auth.middleware.LoginRequiredMiddleware"]
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    client = (AsyncClient if is_async else Client)(enforce_csrf_checks=True)
    post = async_to_sync(client.post) if is_async else client.post
    body = {"text": "Write to ada@example.com", "token": token_of(EnquiryForm())}
    response = post(f"/formfill/forms/{EnquiryForm.formfill_key}/fill/", body, "application/json")
    assert values(response)["email"] == "ada@example.com"
