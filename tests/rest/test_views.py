import json

import pytest
from django.utils import translation

from formfill.engine.results import MAX_CHARACTERS
from tests.rest.crm.forms import EnquiryForm, LeadForm
from tests.rest.helpers import TEXT, refusal, token_of, values

FILL = "/formfill/forms/lead/fill/"


def test_a_fill_gives_each_value_as_json_holds_it(clerk, north):
    assert values(clerk.fill("lead", TEXT)) == {
        "name": "Ada Quill",
        "email": "ada@example.com",
        "city": None,
        "budget": "1250.50",
        "visit": "2030-05-17",
        "agent": north.agent_set.get().pk,
    }


def test_a_field_says_where_its_value_came_from_and_what_to_put_in_the_page(clerk, north):
    reply = clerk.fill("lead", TEXT).json()
    agent, key = reply["fields"]["agent"], str(north.agent_set.get().pk)
    assert reply["offsets"] == "code_points"
    assert [TEXT[start:end] for start, end in agent["spans"]] == ["Priya Raman"]
    assert agent["status"] in ("sure", "check")
    assert (agent["display"], agent["inputs"]) == ("Priya Raman", {"agent": key})
    assert agent["labels"] == {key: "Priya Raman"}


def test_offsets_count_the_code_points_of_the_text_as_sent(clerk):
    text = "  🙂\x00\ud800\r\nEmail: ada@example.com"
    reply = clerk.post(FILL, json.dumps({"text": text}), content_type="application/json")
    assert reply.json()["fields"]["email"]["spans"] == [[14, 29]]


def test_an_empty_text_fills_nothing_and_says_so(clerk):
    reply = clerk.fill("lead", "")
    assert set(values(reply).values()) == {None}
    assert reply.json()["message"] == "Nothing in this text fits the form."


@pytest.mark.parametrize(
    ("correction", "expected"),
    [("Bea", "Bea"), ({"span": [6, 9]}, "Ada"), ({"inputs": ["Cy"]}, "Cy"), (None, None)],
)
def test_a_correction_is_pinned(clerk, correction, expected):
    assert values(clerk.fill("lead", TEXT, corrections={"name": correction}))["name"] == expected


def test_every_suggested_value_is_taken_back_as_a_correction(clerk):
    suggested = values(clerk.fill("lead", TEXT))
    assert values(clerk.fill("lead", TEXT, corrections=suggested)) == suggested


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ({}, "required", "text"),
        ([], "invalid", "dictionary"),
        ({"text": 5}, "invalid", "text"),
        ({"text": "x" * (MAX_CHARACTERS + 1)}, "text_too_long", "100000"),
        ({"text": "x", "corrections": []}, "not_a_dict", "corrections"),
        ({"text": "x", "corrections": {"height": 2}}, "bad_correction", "height"),
        ({"text": "x", "corrections": {"budget": "lots"}}, "bad_correction", "budget"),
        ({"text": "x", "corrections": {"agent": [[1]]}}, "bad_correction", "agent"),
        ({"text": "x", "corrections": {"name": {"span": [0, 9]}}}, "bad_correction", "text"),
    ],
)
def test_bad_input_is_refused_with_its_cause(clerk, body, code, named):
    response = clerk.post(FILL, body)
    assert refusal(response) == (400, code)
    assert named in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ("{", "application/json", (400, "parse_error")),
        (b"\xff", "application/json", (400, "parse_error")),
        ("[" * 100_000, "application/json", (400, "parse_error")),
        (" " * 3_000_000, "application/json", (413, "too_large")),
        ("text=x", "application/x-www-form-urlencoded", (415, "unsupported_media_type")),
    ],
    ids=["cut short", "not UTF-8", "deep", "huge", "not JSON"],
)
def test_a_body_that_cannot_be_read_is_refused_in_json(clerk, body, content_type, expected):
    assert refusal(clerk.post(FILL, body, content_type=content_type)) == expected


def test_an_unknown_form_or_method_is_refused_in_json(clerk):
    assert refusal(clerk.fill("nothing", TEXT)) == (404, "not_found")
    assert refusal(clerk.get(FILL)) == (405, "method_not_allowed")


def test_a_fill_is_in_the_language_of_the_page_that_holds_the_token(clerk, north):
    with translation.override("en-gb"):
        token = token_of(LeadForm(north))
    assert values(clerk.fill("lead", "Visit: 03/04/2030", token=token))["visit"] == "2030-04-03"


def test_fill_many_gives_each_record_with_its_span(anonymous):
    body = {
        "text": "ada@example.com\nbea@example.com",
        "token": token_of(EnquiryForm()),
        "spans": [[0, 15], [16, 31]],
        "corrections": [{}, {"email": "cy@example.com"}],
    }
    records = anonymous.post("/formfill/forms/enquiry/fill-many/", body).json()["records"]
    assert [(record["span"], record["fields"]["email"]["value"]) for record in records] == [
        ([0, 15], "ada@example.com"),
        ([16, 31], "cy@example.com"),
    ]


def test_a_batch_answers_as_single_fills_do(clerk):
    texts = [TEXT, "", "Email: bea@example.com"]
    results = clerk.post("/formfill/forms/lead/batch/", {"texts": texts}).json()["results"]
    assert [result["fields"] for result in results] == [clerk.fill("lead", t).json()["fields"] for t in texts]


def test_a_batch_takes_a_hundred_texts_and_no_more(clerk):
    assert len(clerk.post("/formfill/forms/lead/batch/", {"texts": [""] * 100}).json()["results"]) == 100
    assert refusal(clerk.post("/formfill/forms/lead/batch/", {"texts": [""] * 101})) == (400, "max_length")


def test_the_list_holds_only_forms_that_the_caller_can_fill(clerk):
    forms = {form["name"]: form["label"] for form in clerk.get("/formfill/forms/").json()["forms"]}
    assert forms == {"lead": "Lead", "wide-lead": "Lead"}


def test_the_schema_describes_the_fields_with_the_callers_own_options(clerk, north):
    fields = clerk.get("/formfill/forms/lead/").json()["fields"]
    assert {name: field["kind"] for name, field in fields.items()} == {
        "name": "text",
        "email": "email",
        "city": "text",
        "budget": "decimal",
        "visit": "date",
        "agent": "choice",
    }
    assert (fields["name"]["required"], fields["name"]["max_length"]) == (True, 60)
    assert fields["agent"]["options"] == [{"value": north.agent_set.get().pk, "label": "Priya Raman"}]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("Invoice number: INV-204\nSupplier: Inkwell Ltd\nDue date: 2030-05-17\nTotal: $120.00", "invoice"),
        ("Dr. Ada Quill\nInkwell Ltd\nMobile: (503) 555-0142\nada@example.com", "contact"),
        ("it was raining again, so we stayed in and read", None),
    ],
)
def test_routing_names_the_form_that_fits_best_if_any(signed_in, text, best):
    reply = signed_in("router", "add_contact", "add_invoice").post("/formfill/route/", {"text": text}).json()
    fits = [form["fit"] for form in reply["forms"]]
    assert reply["best"] == best
    assert bool(reply["message"]) == (best is None)
    assert {form["name"] for form in reply["forms"]} == {"contact", "invoice"}
    assert fits == sorted(fits, reverse=True)
