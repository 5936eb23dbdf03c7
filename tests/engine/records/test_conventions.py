from datetime import date
from decimal import Decimal

from formfill.engine.schema import Field, Kind, Schema
from tests.engine.records.helpers import column, fill_many

STAY = Schema(
    (
        Field("arrival", Kind.DATE, "Arrival"),
        Field("departure", Kind.DATE, "Departure"),
        Field("price", Kind.DECIMAL, "Price"),
    )
)
TABLE = "Arrival\tDeparture\tPrice\n03/04/2031\t05/04/2031\t1.250\n01/06/2031\t02/07/2031\t2.500\n"


def test_a_corrected_date_gives_its_order_to_every_date():
    assert column(fill_many(TABLE, schema=STAY), "arrival") == [date(2031, 3, 4), date(2031, 1, 6)]
    records = fill_many(TABLE, [{"arrival": date(2031, 4, 3)}], STAY)
    assert column(records, "arrival") == [date(2031, 4, 3), date(2031, 6, 1)]
    assert column(records, "departure") == [date(2031, 4, 5), date(2031, 7, 2)]
    assert not records[1].fields["arrival"].ambiguity


def test_a_date_that_has_one_reading_gives_its_order_too():
    records = fill_many(TABLE + "25/08/2031\t27/08/2031\t90", schema=STAY)
    assert column(records, "arrival") == [date(2031, 4, 3), date(2031, 6, 1), date(2031, 8, 25)]


def test_a_records_own_dates_outweigh_a_correction_of_another():
    records = fill_many(TABLE + "08/02/2031\t08/27/2031\t90", [{"arrival": date(2031, 4, 3)}], STAY)
    assert column(records, "arrival") == [date(2031, 4, 3), date(2031, 6, 1), date(2031, 8, 2)]


def test_a_date_that_is_not_in_the_text_teaches_no_order():
    other = fill_many(TABLE, [{"arrival": date(2031, 9, 8)}], STAY)[1].fields["arrival"]
    assert (other.value, other.ambiguity) == (date(2031, 1, 6), "date-order")


def test_a_number_that_has_one_reading_gives_its_decimal_mark():
    records = fill_many(TABLE + "01/08/2031\t02/08/2031\t1.200,50", schema=STAY)
    assert column(records, "price") == [1250, 2500, Decimal("1200.5")]


def test_a_corrected_number_gives_its_decimal_mark():
    assert column(fill_many(TABLE, schema=STAY), "price") == [Decimal("1.25"), Decimal("2.5")]
    assert column(fill_many(TABLE, [{"price": Decimal(1250)}], STAY), "price") == [1250, 2500]
