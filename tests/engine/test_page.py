import pytest

from formfill.engine.schema import Kind
from tests.engine.helpers import choice, field, form, sources, suggest, values

FLAT = form("city", field("garage", Kind.BOOLEAN), choice("extras", "Sauna", "Pool", many=True))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ('{"city": "Hull", "garage": true, "sauna": true, "pool": false}', "true"),
        ("City,Garage,Sauna,Pool\nHull,yes,yes,no", "yes"),
        ("<city>Hull</city><garage>1</garage><sauna>1</sauna><pool>0</pool>", "1"),
    ],
)
def test_a_box_that_a_header_or_a_key_names_is_found_at_its_answer(text, answer):
    assert values(FLAT, text) == {"city": "Hull", "garage": True, "extras": ("sauna",)}
    assert sources(text, suggest(FLAT, text)["garage"]) == [answer]
