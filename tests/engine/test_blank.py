"""Filling with nothing saved."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest

from formfill.engine.results import Status
from formfill.engine.schema import Kind, Option
from tests.engine.helpers import CONTACT, choice, field, form, sources, suggest, values

ADA = {"first_name": "Ada", "last_name": "Turner", "email": "ada@example.com", "city": "Denver"}
EVENT = form(
    "title",
    field("date", Kind.DATE),
    field("start_time", Kind.TIME),
    field("end_time", Kind.TIME),
    "location",
)
CAR = form(
    choice("fuel", "Petrol", "Diesel", "Electric"),
    choice("features", "Sunroof", "Leather seats", "Air conditioning", "Tow bar", many=True),
    field("price", Kind.INTEGER),
    field("mileage", Kind.INTEGER),
    field("negotiable", Kind.BOOLEAN),
)


@pytest.mark.parametrize(
    ("one", "written", "value"),
    [
        (field("venue"), "Old Corn Exchange", "Old Corn Exchange"),
        (
            field("notes", Kind.LONG_TEXT),
            "Ring twice. The dog is friendly.",
            "Ring twice. The dog is friendly.",
        ),
        (field("email", Kind.EMAIL), "ada@example.com", "ada@example.com"),
        (field("website", Kind.URL), "https://example.com/a?b=1", "https://example.com/a?b=1"),
        (field("slug", Kind.SLUG), "Spring Fair", "spring-fair"),
        (field("guests", Kind.INTEGER), "1,200", Decimal(1200)),
        (field("fee", Kind.DECIMAL), "$12.50", Decimal("12.50")),
        (field("deadline", Kind.DATE), "4 May 2031", date(2031, 5, 4)),
        (field("doors_open", Kind.TIME), "7:30 pm", time(19, 30)),
        (field("arrival", Kind.DATETIME), "2031-05-04 18:15", datetime(2031, 5, 4, 18, 15)),
        (field("duration", Kind.DURATION), "1h 30min", timedelta(minutes=90)),
        (field("parking", Kind.BOOLEAN), "yes", True),
        (field("parking", Kind.BOOLEAN), "no", False),
        (choice("size", "Small", "Large"), "large", "large"),
        (
            choice("meals", "Breakfast", "Lunch", "Dinner", many=True),
            "breakfast, dinner",
            ("breakfast", "dinner"),
        ),
        (field("tags", many=True), "folk, jazz, blues", ("folk", "jazz", "blues")),
    ],
    ids=lambda one: getattr(one, "name", ""),
)
def test_every_kind_of_field_is_filled_from_its_label(one, written, value):
    text = f"Name: Ada Turner\n{one.label}: {written}\nCity: Denver"
    assert values(form("name", one, "city"), text) == {
        "name": "Ada Turner",
        one.name: value,
        "city": "Denver",
    }


LAYOUTS = {
    "labels": "First name: Ada\nLast name: Turner\nEmail: ada@example.com\nCity: Denver",
    "synonyms": "Town: Denver\nE-mail address: ada@example.com\nSurname: Turner\nGiven name: Ada",
    "header": "City\tLast name\tFirst name\tEmail\nDenver\tTurner\tAda\tada@example.com",
    "csv": "first_name,last_name,email,city\nAda,Turner,ada@example.com,Denver",
    "no header": "Ada\tTurner\tada@example.com\tDenver",
    "vcard": "BEGIN:VCARD\nVERSION:3.0\nN:Turner;Ada;;;\nEMAIL:ada@example.com\nADR:;;;Denver;;;\nEND:VCARD",
    "json": '{"firstName": "Ada", "lastName": "Turner", "email": "ada@example.com",'
    ' "address": {"city": "Denver"}}',
    "markdown": "- **Name:** Ada Turner\n- **Email:** [ada@example.com](mailto:ada@example.com)"
    "\n- **City:** Denver",
    "prose": "Hello, my name is Ada Turner and I live in Denver. You can write to me at ada@example.com.",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_record_is_read_in_any_layout_and_each_value_shows_its_source(layout):
    text = LAYOUTS[layout]
    assert values(CONTACT, text) == ADA
    found = suggest(CONTACT, text)
    assert {name: set(sources(text, found[name])) for name in ADA} == {name: {ADA[name]} for name in ADA}


def test_a_calendar_entry_is_read():
    text = (
        "BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nSUMMARY:Spring concert\nDTSTART:20310504T193000\n"
        "DTEND:20310504T210000\nLOCATION:Town Hall\nEND:VEVENT\nEND:VCALENDAR"
    )
    assert list(values(EVENT, text).values()) == [
        "Spring concert", date(2031, 5, 4), time(19, 30), time(21), "Town Hall",
    ]  # fmt: skip


def test_a_signature_counts_and_a_quoted_reply_and_a_disclaimer_do_not():
    text = (
        "Hi Tom,\n\nThursday suits me.\n\nBest regards,\nAda Turner\nada@example.com\n\n"
        "This e-mail is confidential. If you are not the intended recipient, tell legal@example.com.\n\n"
        "On 3 March 2031, Tom Becker wrote:\n> Shall we meet?\n> Tom Becker\n> Mobile: 202-555-0188\n"
    )
    assert values(CONTACT, text) == {"first_name": "Ada", "last_name": "Turner", "email": "ada@example.com"}


def test_the_parts_of_a_business_card_are_told_apart():
    text = (
        "Maria Novak\nSenior Project Manager\nBluefield Logistics Inc.\n418 Cedar Avenue\n"
        "Portland, OR 97205\nFax 503-555-0112\nTel 503-555-0110\nCell 503-555-0111"
    )
    assert values(CONTACT, text) == {
        "first_name": "Maria", "last_name": "Novak", "job_title": "Senior Project Manager",
        "company": "Bluefield Logistics Inc.", "street": "418 Cedar Avenue", "city": "Portland",
        "state": "OR", "postal_code": "97205",
        "fax": "503-555-0112", "phone": "503-555-0110", "mobile": "503-555-0111",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("hint", "label"),
    [
        ({"label": "Berth"}, "Berth"),
        ({"help_text": "Berth"}, "Berth"),
        ({"synonyms": ("berth",)}, "Berth"),
        ({"autocomplete": "postal-code"}, "Zip"),
    ],
)
def test_a_field_is_known_by_any_of_its_hints(hint, label):
    assert (
        values(form("name", field("f1", **hint)), f"Name: Ada Turner\nBatch: 55120\n{label}: 80203")["f1"]
        == "80203"
    )


@pytest.mark.parametrize(
    ("language", "written", "price"),
    [
        ("en-us", "$1,250.50", "1250.50"),
        ("de", "1.250,50 €", "1250.50"),
        ("fr", "1 250,50 €", "1250.50"),
        ("en", "45k", "45000"),
    ],
)
def test_a_number_is_read_as_its_locale_writes_it(language, written, price):
    schema = form(field("price", Kind.DECIMAL), language=language)
    assert values(schema, f"Price: {written}") == {"price": Decimal(price)}


def test_units_tell_numbers_apart_and_are_converted():
    assert values(CAR, "Diesel, 45k miles, $6,500") == {"fuel": "diesel", "mileage": 45000, "price": 6500}
    assert values(form(field("weight", Kind.DECIMAL, label="Weight (kg)")), "Weight: 2500 g") == {
        "weight": 2.5
    }


def test_a_range_gives_both_times_and_a_day_is_counted_from_today():
    found = values(EVENT, "Quiz night tomorrow, 7.30-9pm")
    assert (found["date"], found["start_time"], found["end_time"]) == (
        date(2031, 3, 13),
        time(19, 30),
        time(21),
    )
    assert values(EVENT, "Date: next Friday")["date"] in (date(2031, 3, 14), date(2031, 3, 21))


@pytest.mark.parametrize(("language", "month", "day"), [("en-us", 4, 5), ("en-gb", 5, 4)])
def test_an_ambiguous_date_follows_the_locale_and_offers_the_other_reading(language, month, day):
    found = suggest(EVENT._replace(language=language), "Date: 04/05/2031")["date"]
    assert (found.value, found.ambiguity) == (date(2031, month, day), "date-order")
    assert date(2031, day, month) in [other.value for other in found.alternatives]


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("Diesel, leather seats, tow bar, no sunroof", ("leather seats", "tow bar")),
        ("Diesel, without air conditioning but with a sunroof", ("sunroof",)),
        ("Diesel, lether seats, air conditoning", ("leather seats", "air conditioning")),
    ],
)
def test_options_may_be_denied_or_misspelled_and_other_boxes_are_left(text, features):
    assert values(CAR, text) == {"fuel": "diesel", "features": features}


def test_a_box_is_ticked_by_its_own_word_only():
    assert values(CAR, "Diesel, $6,500, negotiable")["negotiable"] is True
    schema = form("name", field("email", Kind.EMAIL), field("newsletter", Kind.BOOLEAN))
    assert "newsletter" not in values(schema, "Name: Ada Turner\nEmail: ada@example.com")


@pytest.mark.parametrize("written", ["Next day", "ND", "overnight"])
def test_an_option_is_known_by_its_label_its_code_or_a_synonym(written):
    options = Option("ST", "Standard", ("ST",)), Option("ND", "Next day", ("ND", "overnight"))
    assert values(form(field("shipping", Kind.CHOICE, options=options)), f"Shipping: {written}") == {
        "shipping": "ND"
    }


@pytest.mark.parametrize(
    ("language", "labels"),
    [
        ("de", ("Nachname", "Vorname", "Ort", "Handy")),
        ("fr", ("Nom de famille", "Prénom", "Ville", "Portable")),
        ("es", ("Apellido", "Nombre de pila", "Ciudad", "Móvil")),
        ("pt", ("Sobrenome", "Primeiro nome", "Cidade", "Celular")),
    ],
)
def test_labels_are_known_in_other_languages(language, labels):
    saved = {"last_name": "Turner", "first_name": "Ada", "city": "Denver", "mobile": "+1 202 555 0143"}
    text = "\n".join(f"{label}: {value}" for label, value in zip(labels, saved.values(), strict=True))
    assert values(CONTACT._replace(language=language), text) == saved


@pytest.mark.parametrize(
    ("one", "written"),
    [
        (field("guests", Kind.INTEGER, maximum=Decimal(10)), "12"),
        (field("guests", Kind.INTEGER, minimum=Decimal(20)), "12"),
        (field("guests", Kind.INTEGER), "2.5"),
        (field("code", max_length=4), "ABCDEFG"),
        (choice("size", "Small", "Large"), "Gigantic"),
    ],
)
def test_a_value_that_the_field_cannot_hold_is_not_filled(one, written):
    assert values(form(one), f"{one.label}: {written}") == {}


def test_a_value_that_fails_validation_is_neither_filled_nor_offered():
    found = suggest(CONTACT, LAYOUTS["labels"], valid=lambda name, item: name != "city")
    assert (found["city"].status, found["city"].alternatives, found["last_name"].value) == (
        Status.EMPTY,
        (),
        "Turner",
    )


def test_a_rival_value_is_offered_and_lowers_the_confidence():
    schema = form(field("email", Kind.EMAIL))
    alone = suggest(schema, "Email: ada@example.com")["email"]
    found = suggest(schema, "Email: ada@example.com\nEmail: tom@example.com")["email"]
    assert {found.value, found.alternatives[0].value} == {"ada@example.com", "tom@example.com"}
    assert alone.status is Status.SURE
    assert found.confidence < alone.confidence


@pytest.mark.parametrize(("cell", "fee"), [("1.2505E+03", Decimal("1250.5")), ("#DIV/0!", None)])
def test_a_cell_is_read_as_its_spreadsheet_meant_it(cell, fee):
    found = values(
        form("name", field("fee", Kind.DECIMAL), "city"), f"Name\tFee\tCity\nAda Turner\t{cell}\tDenver"
    )
    assert (found.get("fee"), found["city"]) == (fee, "Denver")


def test_a_date_that_could_be_read_both_ways_is_less_sure():
    schema = form(field("date", Kind.DATE), field("total", Kind.DECIMAL))
    plain, either = (
        suggest(schema, f"Corner Cafe\n{day} 12:31\nLatte 4.50\nTotal 14.50")["date"]
        for day in ("03/24/2031", "03/04/2031")
    )
    assert (plain.filled, either.filled, either.ambiguity) == (True, True, "date-order")
    assert either.confidence < min(plain.confidence, 0.9)


@pytest.mark.parametrize("size", ["5kg", "330 ml", "1800W"])
def test_a_measurement_is_not_taken_for_a_price(size):
    assert "price" not in values(form("product", field("price", Kind.DECIMAL)), f"Harvest Blend {size}")


def test_a_date_of_either_order_is_not_sure_in_english_of_no_country():
    text = "Invoice number: A-1042\nDate: 03/04/2031\nTotal: 18.20"
    fields = "invoice_number", field("date", Kind.DATE), field("total", Kind.DECIMAL)
    plain, american = (suggest(form(*fields, language=code), text)["date"] for code in ("en", "en-us"))
    assert plain.value == american.value == date(2031, 3, 4)
    assert (plain.status, american.status) == (Status.CHECK, Status.SURE)


def test_arabic_marks_part_a_number_as_latin_ones_do():
    schema = form(field("price", Kind.DECIMAL), language="ar")
    assert values(schema, "Price: \u0661\u066c\u0662\u0665\u0660\u066b\u0665\u0660") == {
        "price": Decimal("1250.5")
    }
