"""Filling with rows, and with pastes."""

from dataclasses import replace
from decimal import Decimal
from itertools import permutations
from random import Random

import pytest

from formfill.engine.evidence import Evidence
from formfill.engine.lessons import Lesson
from formfill.engine.profile import Profile
from formfill.engine.results import Status
from formfill.engine.schema import Example, Kind
from tests.engine.helpers import (
    BIKE,
    FIRST_NAMES,
    TOWNS,
    bikes,
    field,
    form,
    learn,
    shop,
    sources,
    suggest,
    values,
)

learned = pytest.mark.parametrize("stage", ["rows", "pastes"])
ADVERT = "Kestrow Metro for sale in Exeter, $415. Ring Helen Okafor on 202-555-0177"


@learned
def test_new_adverts_are_filled_as_the_shop_would_save_them(stage):
    right = [
        example.values[name] == value
        for example in bikes(20, seed=9)
        for name, value in values(BIKE, example.text, model=shop(stage)).items()
    ]
    assert sum(right) / (20 * len(BIKE.fields)) >= {"rows": 0.9, "pastes": 0.98}[stage]


@learned
def test_values_are_written_in_the_sites_case_and_layout(stage):
    found = suggest(BIKE, ADVERT, model=shop(stage))
    assert [(found[name].value, *sources(ADVERT, found[name])) for name in ("town", "phone")] == [
        ("EXETER", "Exeter"),
        ("(202) 555-0177", "202-555-0177"),
    ]


def test_values_that_were_never_saved_are_filled():
    found = values(BIKE, ADVERT.replace("Exeter", "Ludlow"), model=shop("pastes"))
    assert (found["seller"], found["town"]) == ("Helen Okafor", "LUDLOW")


@learned
def test_a_model_implies_its_make(stage):
    text = "Selling my Alpina, hardly used. Asking $300.\nAnna Novak, Leeds\n202-555-0101"
    make = suggest(BIKE, text, model=shop(stage))["make"]
    assert (make.value, make.status, make.spans) == ("kestrow", Status.INFERRED, ())


@learned
def test_a_corrected_model_implies_its_make(stage):
    text = "Selling my bike, hardly used. Asking $300.\nAnna Novak, Leeds\n202-555-0101"
    assert "make" not in values(BIKE, text, model=shop(stage))
    assert values(BIKE, text, {"model": "pacer"}, model=shop(stage))["make"] == "dunmore"


@learned
def test_a_make_that_is_named_beats_one_that_is_implied(stage):
    assert suggest(BIKE, ADVERT.replace("Kestrow", "Velora"), model=shop(stage))["make"].value == "velora"


@learned
def test_a_make_that_is_denied_is_not_filled_though_the_site_never_saw_a_denial(stage):
    assert "make" not in values(BIKE, "My bike, not a Velora, $300, Leeds", model=shop(stage))


@learned
def test_a_make_that_is_both_implied_and_denied_is_not_sure(stage):
    assert suggest(BIKE, "Swift, not a Velora, $300", model=shop(stage))["make"].confidence < 0.9


def test_a_model_serves_a_form_with_other_fields():
    schema = form(field("email", Kind.EMAIL), BIKE.fields[4], BIKE.fields[2])
    found = values(schema, f"{ADVERT}\nEmail: helen@example.com", model=shop("pastes"))
    assert found == {"email": "helen@example.com", "town": "EXETER", "price": 415}


def test_a_language_with_no_built_in_words_is_learned():
    schema, chance = form(field("a", Kind.INTEGER), field("b", Kind.INTEGER), language="fi"), Random(0)
    examples = []
    for _ in range(30):
        a, b = chance.sample(range(10, 99), 2)
        parts = chance.sample([f"leveys {a}", f"korkeus {b}", f"paino {chance.randrange(10, 99)}"], 3)
        examples.append(Example(", ".join(parts), {"a": Decimal(a), "b": Decimal(b)}))
    assert values(schema, "paino 31, korkeus 47, leveys 52", model=learn(schema, [], examples)) == {
        "a": 52,
        "b": 47,
    }


def test_the_sites_pastes_outweigh_what_is_built_in():
    schema = form("phone", "fax")
    examples = [
        Example(f"Tel: 202-555-01{n}\nFax: 303-555-01{n + 40}", {"phone": None, "fax": f"202-555-01{n}"})
        for n in range(10, 50)
    ]
    text = "Tel: 202-555-0199\nFax: 303-555-0100"
    assert values(schema, text, model=learn(schema, [], examples)) == {"fax": "202-555-0199"}


def test_a_suggestion_that_nobody_looked_at_teaches_less():
    schema = form(field("size", Kind.INTEGER))

    def belief_in_the_left(ignored_side):
        chance, examples = Random(0), []
        for side in (0, 1) * 20:
            sizes = chance.sample(range(10, 99), 2)
            unreviewed = frozenset({"size"} if side == ignored_side else ())
            examples.append(
                Example("left {} right {}".format(*sizes), {"size": Decimal(sizes[side])}, unreviewed)
            )
        model, belief = learn(schema, [], examples), 0
        for left, right in permutations((23, 48, 71), 2):
            found = suggest(schema, f"left {left} right {right}", model=model)["size"]
            belief += sum(one.confidence for one in (found, *found.alternatives) if one.value == left)
        return belief

    assert belief_in_the_left(ignored_side=1) > belief_in_the_left(ignored_side=0)


def test_a_field_that_a_form_lacked_is_not_learned_as_empty():
    schema = form("name", "town")
    pairs = [(name, town) for name in FIRST_NAMES[:5] for town in TOWNS]
    examples = [Example(f"Name: {name}\nTown: {town}", {"name": name}) for name, town in pairs]
    assert values(schema, "Name: Anna\nTown: Leeds", model=learn(schema, [], examples))["town"] == "Leeds"


def test_accuracy_comes_from_pastes_only():
    assert shop("rows").accuracy == {}
    price = shop("pastes").accuracy["price"]
    assert (price.precision > 0.9, price.recall > 0.9, price.examples) == (True, True, 60)


def test_training_is_deterministic_and_reports_its_progress():
    examples, shares = list(bikes(8)), []
    first = learn(BIKE, [], examples, progress=lambda step, share: shares.append(share))
    assert first.to_bytes() == learn(BIKE, [], examples).to_bytes()
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_training_may_start_from_a_model_of_other_fields():
    schema = form(*BIKE.fields[2:], "colour")
    examples = [replace(example, values={**example.values, "colour": None}) for example in bikes(12)]
    assert values(schema, ADVERT, model=learn(schema, [], examples, start=shop("pastes")))["price"] == 415


def test_rows_alone_teach_a_script_without_spaces():
    schema, chance = form(field("品牌"), field("商品"), language="zh-hans"), Random(0)
    brands, goods = ("青山", "白云", "金龙", "海燕", "松风"), ("茶杯", "雨伞", "台灯", "书包", "水壶")
    rows = [{"品牌": chance.choice(brands), "商品": chance.choice(goods)} for _ in range(100)]
    assert values(schema, "全新海燕大号折叠雨伞包邮", model=learn(schema, rows)) == {
        "品牌": "海燕",
        "商品": "雨伞",
    }


def test_an_unfamiliar_first_word_stays_in_a_name():
    schema = form("supplier", "invoice_number", field("total", Kind.DECIMAL))
    chance, trades = Random(0), ("Office Supply", "Freight", "Print Works")
    rows = [
        {
            "supplier": f"{chance.choice(TOWNS)} {chance.choice(trades)}",
            "invoice_number": f"INV-{chance.randrange(1000, 9999)}",
            "total": Decimal(chance.randrange(1000, 90000)) / 100,
        }
        for _ in range(80)
    ]
    text = "Larkspur Office Supply\nInvoice INV-4471\nTotal due $86.20"
    assert values(schema, text, model=learn(schema, rows))["supplier"] == "Larkspur Office Supply"


def test_density_is_the_share_of_words_in_values_other_than_descriptions():
    schema = form("name", field("notes", Kind.LONG_TEXT))
    paste = Example(
        "Ada Turner rang twice about the broken gate", {"name": "Ada Turner", "notes": "broken gate"}
    )
    assert Lesson(Profile(schema), Evidence(), [paste], counted=False).density() == 2 / 8


@pytest.mark.parametrize(
    ("language", "letters", "pattern"),
    [
        ("th", "กขคงจชซดตทนบปพมยรลวสหอ", "ติดต่อคุณ{name}จาก{firm}เรื่องใบสั่งซื้อ"),
        ("ko", "가나다라마바사아자차카타파하고노도로모보", "{firm}에서 {name}님께 연락했습니다"),
    ],
)
def test_pastes_teach_long_values_that_run_into_the_next_word(language, letters, pattern):
    schema, chance = form("name", "firm", language=language), Random(0)
    saved = [
        {"name": "".join(chance.choices(letters, k=4)), "firm": "".join(chance.choices(letters, k=size))}
        for size in chance.choices(range(8, 18), k=125)
    ]
    model = learn(schema, (), [Example(pattern.format(**record), record) for record in saved[5:]])
    assert [values(schema, pattern.format(**record), model=model) for record in saved[:5]] == saved[:5]
