import json

import pytest

from tests.engine.text.helpers import read, source_of


def test_keys_become_labels():
    data = {
        "firstName": "Zoë 😀",
        "home_address": {"zipCode": 10115, "street": "1 Mill Lane\nFlat 2"},
        "tags": ["a", "b"],
        "active": True,
        "fax": None,
        "notes": "",
    }
    document = read(json.dumps(data, indent=2))
    assert document.structured
    assert document.text.split("\n") == [
        "first Name: Zoë 😀",
        "home address zip Code: 10115",
        "home address street: 1 Mill Lane, Flat 2",
        "tags: a, b",
        "active: yes",
    ]


def test_values_map_to_their_escaped_form():
    assert source_of(r'{"a": "x", "b": "Zo\u00eb \"Z\""}', 'Zoë "Z"') == r"Zo\u00eb \"Z\""


def test_text_around_a_code_fence_stays():
    text = read('Here:\n```json\n{"name": "Ann",}\n```\nBye').text
    assert [line for line in text.split("\n") if line] == ["Here:", "name: Ann", "Bye"]


def test_json_that_is_cut_short_is_read():
    assert read('[{"name": "Ann"}, {"name": "Bo"').text == "name: Ann\n\nname: Bo"


def test_objects_in_an_inner_list_are_line_items():
    document = read('{"no": 7, "items": [{"sku": "A"}, {"sku": "B"}], "total": 3}')
    assert document.text == "no: 7\n\nitems sku: A\n\nitems sku: B\n\ntotal: 3"
    assert [document.text[start:end] for start, end in document.tables] == ["items sku: A", "items sku: B"]


def test_deep_json_keeps_its_innermost_keys():
    assert read('{"a":' * 10_000 + '{"b": 1}' + "}" * 10_000).text == "a a b: 1"


@pytest.mark.parametrize("raw", ['use {"quotes" like this}', "[1, 2] and {x}", '{"a": oops}'])
def test_other_braces_stay(raw):
    assert (read(raw).text, read(raw).structured) == (raw, False)


def test_escaped_colour_codes_are_dropped():
    assert read(r'{"name": "\u001b[32mAnn Lee\u001b[0m"}').text == "name: Ann Lee"


def test_numbers_that_are_none_are_left_out():
    assert read('{"a": NaN, "b": -Infinity, "city": "Hull"}').text == "city: Hull"
