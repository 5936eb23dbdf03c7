"""What is offered beside the values that are filled."""

import pickle

import pytest

from formfill.engine.schema import Kind
from tests.engine.helpers import choice, field, form, suggest

MAIL = form(field("email", Kind.EMAIL))
TWO_ADDRESSES = "Email: ida@example.org, or else try kit@example.org"


def test_alternatives_are_validated_when_first_read():
    asked = []
    found = suggest(MAIL, TWO_ADDRESSES, valid=lambda _, value: not asked.append(value))["email"]
    assert asked == [found.value] == ["ida@example.org"]
    assert [other.value for other in found.alternatives] == ["kit@example.org"]
    assert len(found.alternatives) == 1
    assert asked == ["ida@example.org", "kit@example.org"]


def test_an_invalid_value_is_no_alternative():
    found = suggest(MAIL, TWO_ADDRESSES, valid=lambda _, value: value.startswith("ida"))["email"]
    assert (found.value, found.alternatives) == ("ida@example.org", ())


def test_a_suggestion_is_pickled_with_its_alternatives_and_without_the_text():
    found = suggest(MAIL, TWO_ADDRESSES)["email"]
    stored = pickle.dumps(found)
    assert pickle.loads(stored) == found
    assert b"kit@example.org" in stored
    assert b"else" not in stored


@pytest.mark.parametrize("many", [False, True])
@pytest.mark.parametrize("text", ["Extras: no sunroof", "Comes without a sunroof", "Sunroof: no"])
def test_an_option_that_the_text_denies_is_not_offered(text, many):
    found = suggest(form(choice("extras", "Sunroof", "Tow bar", many=many)), text)["extras"]
    assert (found.value, found.alternatives) == (None, ())
