import datetime
from random import Random

import pytest

from practice import noise
from practice.domains import domains
from practice.layouts import LAYOUTS
from practice.sheet import Sheet

LOCALES = ("en_GB", "de_DE", "fr_FR", "es_ES", "pt_BR")


def sheets(domain, locale, *asked):
    for seed in range(60):
        sheet = Sheet(domains()[domain], Random(seed), locale, locale, datetime.date(2025, 3, 1))
        sheet.layouts, sheet.asked = LAYOUTS, dict.fromkeys(asked, "")
        yield sheet


@pytest.mark.parametrize("locale", LOCALES)
def test_clutter_keeps_the_text_and_states_nothing(locale):
    for sheet in sheets("vehicle", locale, "fuel", "price", "city", "features"):
        assert "One line" in noise.cluttered(sheet, "One line")
        assert sheet.stated == {}


@pytest.mark.parametrize("locale", LOCALES)
def test_the_value_after_a_revision_is_the_one_that_the_added_sentence_gives(locale):
    for sheet in sheets("contact", locale, "email"):
        text = sheet.state("email")
        added = noise.revised(sheet, text).removeprefix(text)
        assert sheet.stated["email"] in added.lower()


def test_the_amounts_of_a_receipt_add_up():
    for sheet in sheets("receipt", "en_GB"):
        items = sum(sheet.value(f"{place}_item") for place in ("first", "second", "third", "fourth"))
        assert items + sheet.value("tax") == sheet.value("total")
        assert sheet.value("change") == sheet.value("tendered") - sheet.value("total") > 0
