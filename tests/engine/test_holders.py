import datetime
from decimal import Decimal
from itertools import product
from random import Random

import pytest

from formfill.engine.filling import fill_many
from formfill.engine.holders import learn_holders
from formfill.engine.model import Model
from formfill.engine.profile import Profile
from formfill.engine.schema import Example, Kind
from tests.engine.helpers import (
    FIRST_NAMES,
    LAST_NAMES,
    MAKES,
    TODAY,
    TOWNS,
    choice,
    field,
    form,
    learn,
    suggest,
    values,
)

SHOP = form("title", choice("make", *MAKES), "town")
COURSE = form("teacher", field("first_day", Kind.DATE), field("last_day", Kind.DATE))


def adverts(count):
    chance = Random(0)
    for _ in range(count):
        make, town = chance.choice(list(MAKES)), chance.choice(TOWNS)
        title = (
            f"{chance.choice(['Red', 'Tidy', 'Old'])} {make} {chance.choice(['tandem', 'racer', 'trike'])}"
        )
        yield Example(f"{title}\nCollect from {town}", {"title": title, "make": make.lower(), "town": town})


def courses(count):
    chance = Random(0)
    for _ in range(count):
        teacher = f"{chance.choice(FIRST_NAMES)} {chance.choice(LAST_NAMES)}"
        day = TODAY + datetime.timedelta(chance.randrange(200))
        saved = {"teacher": teacher, "first_day": day, "last_day": day}
        yield Example(f"A day with {teacher} on {day:%B %d, %Y}", saved, day=TODAY)


@pytest.mark.parametrize("pasted", [False, True])
def test_a_title_and_the_make_inside_it_both_fill(pasted):
    examples = list(adverts(40))
    model = learn(SHOP, (), examples) if pasted else learn(SHOP, [each.values for each in examples])
    model = Model.from_bytes(model.to_bytes())
    text, expected = "Old Kestrow racer\nCollect from Leeds", {"make": "kestrow", "town": "Leeds"}
    assert values(SHOP, text, model=model) == expected | {"title": "Old Kestrow racer"}
    assert values(SHOP, text, {"title": "Kestrow racer"}, model=model) == expected | {
        "title": "Kestrow racer"
    }


def test_one_date_fills_two_fields_that_are_usually_the_same():
    found = values(
        COURSE, "A day with Anna Walsh on June 03, 2031", model=learn(COURSE, (), list(courses(30)))
    )
    assert found["first_day"] == found["last_day"] == datetime.date(2031, 6, 3)


@pytest.mark.parametrize(
    ("records", "holders"),
    [
        ([{"part": "Leeds", "whole": "4 Mill Lane, LEEDS"}] * 5, {"whole:text"}),
        ([{"part": "Leeds", "whole": "4 Mill Lane, Leeds"}] * 4, set()),
        (
            [{"part": "Leeds", "whole": "4 Leeds Road"}, *[{"part": "York", "whole": "2 Hill Road"}] * 2] * 9,
            set(),
        ),
        ([{"part": "Lee", "whole": "4 Mill Lane, Leeds"}] * 9, set()),
        ([{"part": "4", "whole": "4 Mill Lane"}] * 9, set()),
        ([{"part": "Turner", "whole": "ada.turner@example.com"}] * 9, set()),
    ],
)
def test_only_a_field_that_often_has_anothers_whole_words_holds_it(records, holders):
    assert learn_holders(Profile(form("part", "whole")), records) == holders


def test_a_date_that_holds_another_is_never_a_line_of_text():
    model = learn(COURSE, [each.values for each in courses(30)])
    for text in "Anna Walsh", "Last day: to be agreed\nTeacher: Anna Walsh":
        found = suggest(COURSE, text, model=model)["last_day"]
        assert found.value is None
        assert not found.alternatives


def test_fields_that_only_share_a_default_hold_nothing():
    chance, levels = Random(0), ["normal"] * 8 + ["low", "high"]
    records = [{"priority": chance.choice(levels), "severity": chance.choice(levels)} for _ in range(100)]
    assert not learn_holders(Profile(form("priority", "severity")), records)


def test_correcting_a_holder_in_some_records_mends_the_others():
    examples = list(adverts(40))
    model = learn(SHOP, [each.values for each in examples])
    rows = [each.values for each in examples[:6]]
    text = "\n".join(f"{row['title']}, {row['town']}" for row in rows)
    titles = [row["title"].split(" ", 1)[1] for row in rows]
    records = fill_many(SHOP, model, text, [{"title": title} for title in titles[:2]], today=TODAY)
    assert [record.fields["title"].value for record in records] == titles
    assert [record.fields["make"].value for record in records] == [row["make"] for row in rows]


def test_line_items_that_are_mostly_a_holders_words_are_found():
    schema = form("title", choice("make", *MAKES), field("price", Kind.INTEGER))
    rows = [
        {
            "title": f"{colour} {make} folding city bike with lights",
            "make": make.lower(),
            "price": Decimal(price),
        }
        for price, (colour, make) in enumerate(product(["Red", "Blue", "Green", "Black"], MAKES), 200)
    ]
    lines = "\n".join(f"{row['title']} ${row['price']}" for row in rows[:4])
    text = f"Harbour Supplies Ltd\n4 Quay Road, Hull\n\n{lines}\n\nTotal $806"
    records = fill_many(schema, learn(schema, rows), text, today=TODAY, partial=True)
    assert [record.fields["title"].value for record in records] == [row["title"] for row in rows[:4]]
