import datetime
from decimal import Decimal
from random import Random

import pytest

from formfill.engine.schema import Kind
from practice.cases import cases, random_case
from practice.domains import LANGUAGES, domains
from practice.layouts import LAYOUTS
from practice.templates import Choice, Slot, parse

TYPES = {
    Kind.INTEGER: Decimal,
    Kind.DECIMAL: Decimal,
    Kind.DATE: datetime.date,
    Kind.TIME: datetime.time,
    Kind.DATETIME: datetime.datetime,
    Kind.DURATION: datetime.timedelta,
    Kind.BOOLEAN: bool,
}


def test_a_seed_decides_the_cases():
    assert list(cases(10, seed=1)) == list(cases(20, seed=1))[:10]
    assert list(cases(10, seed=1)) != list(cases(10, seed=2))


@pytest.mark.parametrize("domain", domains().values(), ids=domains())
def test_every_value_suits_its_field_and_texts_stand_in_the_paste(domain):
    for seed in range(25):
        case = random_case(domain, Random(seed), texts=3)
        for field in case.schema.fields:
            assert len({option.key for option in field.options}) == len(field.options)
        for example in case.examples:
            # Only a box for free prose may be left unknown.
            unknown = [field for field in case.schema.fields if field.name not in example.values]
            assert {field.kind for field in unknown} <= {Kind.LONG_TEXT}
            assert len(example.values) + len(unknown) == len(case.schema.fields)
            for field in case.schema.fields:
                value = example.values.get(field.name)
                if value is None:
                    continue
                if field.kind is Kind.CHOICE:
                    assert set(value if field.many else [value]) <= {option.key for option in field.options}
                elif field.kind in TYPES:
                    assert type(value) is TYPES[field.kind]
                    assert field.kind is not Kind.INTEGER or value == int(value)
                else:
                    assert value
                    for item in value if field.many else [value]:
                        assert item.lower() in example.text.lower()


def slots(choice):
    for template in choice.alternatives:
        for part in template:
            if isinstance(part, Choice):
                yield from slots(part)
            elif isinstance(part, Slot):
                yield part


@pytest.mark.parametrize("domain", domains().values(), ids=domains())
def test_every_rule_that_a_text_can_reach_exists_in_every_language(domain):
    made_up = {"sentence", "mention"} if "odd_form" in domain.rules else set()
    for locale in domain.rules.get("site", "en_US|en_GB|de_DE|fr_FR|es_ES|pt_BR").split("|"):
        seen, pending = set(made_up), ["paste", "unrelated", "clutter"]
        while pending:
            if (name := pending.pop()) in seen:
                continue
            seen.add(name)
            for slot in slots(parse(domain.rule(name, locale))):
                if slot.sigil == "!":
                    assert slot.name in LAYOUTS or slot.name.partition("_")[2] in domain.facts
                elif slot.sigil in {"", "~"}:
                    pending += filter(None, (slot.rule, slot.joiner))
                    if slot.name in domain.rules or slot.name not in domain.facts:
                        pending.append(slot.name)


@pytest.mark.parametrize("domain", domains().values(), ids=domains())
def test_translated_rules_and_labels_cover_all_languages(domain):
    lists = [rule for rule in domain.rules.values() if isinstance(rule, list)]
    lists += [fact.labels for fact in domain.facts.values() if len(fact.labels) > 1]
    assert [texts for texts in lists if len(texts) != len(LANGUAGES)] == []
