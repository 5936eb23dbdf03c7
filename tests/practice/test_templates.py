import datetime
from random import Random

import pytest

from practice.domains import Domain, Fact
from practice.sheet import Sheet
from practice.templates import parse


def sheet(**rules):
    facts = {name: Fact.parse("text", name) for name in ("name", "first")}
    rules = {"name": "{first} Reed", "first": "Ada", **rules}
    return Sheet(Domain("test", 1, facts, rules), Random(0), "en_GB", "en_GB", datetime.date(2027, 1, 2))


@pytest.mark.parametrize(
    ("template", "texts"),
    [
        ("a|b\nc", {"a", "b", "c"}),
        ("a(b|c)[d]", {"ab", "ac", "abd", "acd"}),
        ("(just text) ¦ ⟦x⟧¶", {"(just text) | [x]\n"}),
        ("3×a|{1-2}", {"a", "1", "2"}),
    ],
)
def test_a_template_gives_exactly_its_alternatives(template, texts):
    writer = sheet(text=template)
    assert {writer.expand("text") for _ in range(100)} == texts


@pytest.mark.parametrize("template", ["(a|b", "[a", "{a", "{Not a slot}"])
def test_a_malformed_template_is_refused(template):
    with pytest.raises(ValueError, match=r"Unbalanced|Unknown"):
        parse(template)


def test_stating_a_fact_states_its_parts():
    writer = sheet(text="Hi {name:upper}")
    assert writer.expand("text") == "Hi ADA REED"
    assert writer.stated == {"name": "Ada Reed", "first": "Ada"}


def test_distractors_and_hints_state_nothing():
    writer = sheet(text="{~name} {name:slug}")
    assert writer.expand("text") == "Ada Reed adareed"
    assert writer.stated == {}
