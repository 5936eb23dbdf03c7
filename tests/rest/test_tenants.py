from io import StringIO

import pytest
from django.core.management import call_command
from django.test import TestCase

from formfill.memory import memory
from formfill.models import Example
from tests.rest.crm.models import Agent, Lead
from tests.rest.helpers import TEXT, refusal

PROBES = [TEXT, "Zorvath Quennell of Brindlemoor, ask for Tobias Wendt", "brindlemoor"]


def refresh():
    call_command("formfill_refresh", stdout=StringIO())
    memory.clear()


def save_leads(caller, name, town):
    for number in range(6):
        lead = {"name": f"{name} {'ABCDEF'[number]}", "town": town}
        paste = f"{lead['town']} // {lead['name']}"
        assert caller.post("/leads/", {**lead, "formfill_text": paste}).status_code == 201


def replies(caller):
    urls = [
        "/formfill/forms/lead/fill/",
        "/formfill/forms/lead/fill-many/",
        "/formfill/route/",
        "/leads/fill/",
    ]
    responses = [caller.post(url, {"text": text}) for url in urls for text in PROBES]
    responses.append(caller.get("/formfill/forms/lead/"))
    assert {response.status_code for response in responses} == {200}
    return [response.json() for response in responses]


@pytest.fixture
def rival(south, signed_in):
    return signed_in("south-clerk", "add_lead", "view_lead")


def test_a_tenants_replies_are_the_same_whatever_another_has_saved(clerk, rival, south):
    save_leads(clerk, "Ada Quill", "Leeds")
    refresh()
    ours, theirs = replies(clerk), replies(rival)

    save_leads(rival, "Zorvath Quennell", "Brindlemoor")
    Agent.objects.create(office=south, name="Zorvath Quennell")
    refresh()

    assert replies(rival) != theirs
    assert replies(clerk) == ours


def test_a_caller_with_no_tenant_gets_built_in_knowledge_only(rival, signed_in):
    stranger = signed_in("stranger", "add_lead", "view_lead")
    before = replies(stranger)
    save_leads(rival, "Zorvath Quennell", "Brindlemoor")
    refresh()
    assert replies(stranger) == before


def test_another_tenants_option_is_neither_suggested_nor_accepted(clerk, south):
    for url in ["/formfill/forms/lead/fill/", "/leads/fill/"]:
        agent = clerk.post(url, {"text": "Agent: Tobias Wendt"}).json()["fields"]["agent"]
        assert "Tobias" not in str(agent)
        correction = {"text": "", "corrections": {"agent": south.agent_set.get().pk}}
        assert refusal(clerk.post(url, correction)) == (400, "bad_correction")


def test_an_example_belongs_to_its_rows_tenant_and_goes_with_the_row(clerk, rival, north, south):
    for caller in (clerk, rival):
        caller.post("/leads/", {"name": "Ada Quill", "formfill_text": TEXT})
    assert {example.tenant for example in Example.objects.all()} == {str(north.pk), str(south.pk)}
    with TestCase.captureOnCommitCallbacks(execute=True):
        rival.delete(f"/leads/{Lead.objects.get(office=south).pk}/")
    assert Example.objects.get().tenant == str(north.pk)
