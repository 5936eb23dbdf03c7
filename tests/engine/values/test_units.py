from decimal import Decimal

import pytest

from formfill.engine.values import in_unit, unit_named
from tests.engine.values.helpers import readings


@pytest.mark.parametrize(
    ("label", "language", "unit"),
    [
        ("Weight (kg)", "en", "kg"),
        ("Área (m²)", "es", "m2"),
        ("mileage in km", "en", "km"),
        ("area_m2", "en", "m2"),
        ("Height (in)", "en", "in"),
        ("Dauer in Stunden", "de", "h"),
        ("Hours worked", "en", "h"),
        ("Min price", "en", None),
        ("Year", "en", None),
        ("Price per kg", "en", None),
        ("Price (€/m²)", "en", None),
    ],
)
def test_a_label_may_name_a_unit(label, language, unit):
    assert unit_named(label, language) == unit


@pytest.mark.parametrize(
    ("sort", "text", "unit", "expected"),
    [
        ("number", "2.5 lb", "kg", Decimal("1.133981")),
        ("number", "90 min", "h", Decimal("1.5")),
        ("number", "2 years", "month", 24),
        ("number", "2-3 km", "m", 2000),
        ("duration", "1h30", "min", 90),
        ("number", "2 kg", "km", None),
        ("number", "2", "km", None),
    ],
)
def test_a_reading_converts_within_its_dimension(sort, text, unit, expected):
    assert in_unit(readings(sort, text)[0], unit) == expected
