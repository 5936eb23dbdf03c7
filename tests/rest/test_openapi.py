import json
from io import StringIO

import pytest
import requests
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from demo_site.cars.seeding import stock_catalogue

OPERATIONS = [
    ("GET", "/formfill/forms/"),
    ("GET", "/formfill/forms/{name}/"),
    ("POST", "/formfill/forms/{name}/fill/"),
    ("POST", "/formfill/forms/{name}/fill-many/"),
    ("POST", "/formfill/forms/{name}/batch/"),
    ("POST", "/formfill/route/"),
    ("POST", "/api/cars/fill/"),
]


@pytest.fixture
def description(settings):
    settings.ROOT_URLCONF = "demo_site.urls"
    settings.FORMFILL = {"USER_RATE": None}
    output = StringIO()
    call_command("spectacular", format="openapi-json", validate=True, fail_on_warn=True, stdout=output)
    return schemathesis.openapi.from_dict(json.loads(output.getvalue()))


@pytest.fixture
def caller(signed_in):
    stock_catalogue()
    return signed_in("someone", "add_carad")


def check(caller, case):
    path = case.operation.path.format(name="car")
    response = caller.generic(case.method, path, json.dumps(case.body, default=repr), "application/json")
    reply = schemathesis.Response(
        response.status_code,
        {name: [value] for name, value in response.items()},
        response.content,
        request=requests.Request(case.method, f"http://testserver{path}").prepare(),
        elapsed=0,
        verify=False,
    )
    case.validate_response(reply, [not_a_server_error, status_code_conformance, response_schema_conformance])
    return response


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
@pytest.mark.parametrize(("method", "path"), OPERATIONS[2:])
def test_generated_requests_get_the_replies_that_are_described(description, caller, method, path, mode):
    @settings(
        max_examples=12,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(description[path][method].as_strategy(mode))
    def run(case):
        check(caller, case)

    run()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_a_full_reply_is_as_described(description, caller, method, path):
    text = "2017 Volkswagen Golf, diesel, sunroof. Price: $12,500"
    body = {"body": {"text": text, "texts": [text]}} if method == "POST" else {}
    case = description[path][method].Case(path_parameters={"name": "car"}, **body)
    assert check(caller, case).status_code == 200
