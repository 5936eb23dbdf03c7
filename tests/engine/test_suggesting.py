"""What is offered beside the values that are filled."""

import copy
import gc
import pickle
import weakref

import pytest

from formfill.engine.filling import fill, fill_many
from formfill.engine.schema import Kind
from tests.engine.helpers import (
    BLANK,
    FIRST_NAMES,
    LAST_NAMES,
    TODAY,
    choice,
    field,
    form,
    learn,
    suggest,
    values,
)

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


def test_a_record_is_copied_and_pickled_with_its_fit_and_without_the_text():
    arguments = MAIL, BLANK, TWO_ADDRESSES
    for record in fill(*arguments, today=TODAY), fill_many(*arguments, today=TODAY)[0]:
        stored = pickle.dumps(record)
        assert b"else" not in stored
        for twin in pickle.loads(stored), copy.deepcopy(record):
            assert (twin, twin.fit) == (record, record.fit)


def test_alternatives_that_were_read_keep_nothing_of_their_fill():
    def valid(name, value):
        return True

    found, held = suggest(MAIL, TWO_ADDRESSES, valid=valid)["email"], weakref.ref(valid)
    del valid
    assert len(found.alternatives) == 1
    gc.collect()
    assert held() is None


@pytest.mark.parametrize("many", [False, True])
@pytest.mark.parametrize("text", ["Extras: no sunroof", "Comes without a sunroof", "Sunroof: no"])
def test_an_option_that_the_text_denies_is_not_offered(text, many):
    found = suggest(form(choice("extras", "Sunroof", "Tow bar", many=many)), text)["extras"]
    assert (found.value, found.alternatives) == (None, ())


def test_a_value_has_a_question_mark_only_if_it_is_the_question():
    assert values(form("company"), "Can we invoice Harlow Fine Joinery Ltd?") == {
        "company": "Harlow Fine Joinery Ltd"
    }
    assert values(form("subject", "name"), "Subject: Is the hall free?\nName: Ada Turner") == {
        "subject": "Is the hall free?",
        "name": "Ada Turner",
    }


@pytest.mark.parametrize("name", ["O'Hara", "O’Hara", "D'Amico"])
def test_a_name_is_not_cut_at_its_apostrophe(name):
    schema = form("first_name", "middle_name", "last_name")
    rows = [
        {"first_name": first, "middle_name": "ODA"[len(first + last) % 3], "last_name": last}
        for first in FIRST_NAMES
        for last in LAST_NAMES
    ]
    assert values(schema, f"Laura {name}", model=learn(schema, rows)) == {
        "first_name": "Laura",
        "last_name": name,
    }
