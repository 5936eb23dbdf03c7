from decimal import Decimal

from formfill.engine.associations import Facts
from formfill.engine.profile import Profile
from formfill.engine.schema import Kind
from tests.engine.helpers import field, form


def test_zero_is_a_value_and_not_the_mere_filling_of_its_field():
    facts = Facts.of(Profile(form(field("rooms", Kind.INTEGER))), [{"rooms": Decimal(0)}])
    assert len(set(facts.keys.tolist())) == 2
