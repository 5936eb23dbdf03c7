import random
import re

import pytest
from django.conf.global_settings import LANGUAGES

from formfill.engine import values as package
from formfill.engine.values import SORTS
from tests.engine.values.helpers import readings, values

PIECES = [
    *"0123456789" * 3, *"  ..,,--//::'+()@$€%½²İß\t\n\0\ud800年月日万TZPhkm",
    *["00", "12", "31", "2027", "0000", "9" * 11, " 000", "1/2", "March", "may ", "Friday", "next ", "in "],
    *["pm", " am", "noon", " to ", " at ", " dot ", "hours", " years", "half", "one", "dozen", "million"],
    *["http://", "www.", ".com", "UTC", "x", "tomorrow", "2027-03-18", "T14:30", "10:30", " und ", " de "],
]  # fmt: skip


@pytest.mark.parametrize("language", ["en-us", "de", "fr", "es", "pt-br", "zh-hans"])
def test_any_text_gives_well_formed_readings(language):
    vocabulary = set(re.findall(r"[a-z-]+", package.__doc__))
    generator = random.Random(language)
    for _ in range(400):
        text = "".join(generator.choices(PIECES, k=generator.randint(0, 30)))
        for sort in SORTS:
            for reading in readings(sort, text, language):
                span = text[reading.start : reading.end]
                assert 0 <= reading.start < reading.end <= len(text)
                assert span == span.strip()
                assert not {"\t", "\n"} & set(span)
                assert {tag.partition(":")[0] for tag in reading.tags} <= vocabulary


@pytest.mark.parametrize(
    "language", ["", "xx-yy", "../en", "sr-latn", "es-419", *(code for code, _ in LANGUAGES[::12])]
)
def test_english_and_iso_forms_are_read_in_any_language(language):
    assert values("date", "2027-03-18, 5 March 2027", language) == ["2027-03-18", "2027-03-05"]


@pytest.mark.parametrize("unit", ["1", ".", "a", "a.", "a@", "(", " "])
@pytest.mark.parametrize("sort", SORTS)
def test_an_endless_run_holds_no_value(sort, unit):
    assert readings(sort, unit * 20_000) == []
