"""The records of one paste have one writer, so what one shows of dates and numbers holds for the others."""

from collections.abc import Sequence

from formfill.engine.conventions import Conventions
from formfill.engine.records.reading import Reader
from formfill.engine.results import Corrections
from formfill.engine.schema import Item
from formfill.engine.text.offsets import Range
from formfill.engine.values import read
from formfill.engine.values.dates import shown_date_order
from formfill.engine.values.language import get_language
from formfill.engine.values.numbers import shown_decimal_mark
from formfill.engine.values.reading import Passage

# For each sort of value, the two ways of writing that its spelling may leave open.
DATE_ORDERS = Conventions(date_order="dmy"), Conventions(date_order="mdy")
DECIMAL_MARKS = Conventions(decimal_mark="."), Conventions(decimal_mark=",")
RIVALS = {"date": DATE_ORDERS, "datetime": DATE_ORDERS, "number": DECIMAL_MARKS}


def conventions_of(reader: Reader, parts: Sequence[Range], corrections: Sequence[Corrections]) -> Conventions:
    """What the corrections agree on; failing that, what a 25/03/2031 or a 1.200,50 shows."""
    taught = {
        way
        for part, corrected in zip(parts, corrections, strict=False)
        for way in _taught(reader, reader.text(part), corrected)
    }
    orders, marks = (taught.intersection(rivals) for rivals in (DATE_ORDERS, DECIMAL_MARKS))
    passage = Passage("\n".join(map(reader.text, parts)), get_language(reader.profile.language), reader.today)
    order = next(iter(orders)).date_order if orders else shown_date_order(passage)
    mark = next(iter(marks)).decimal_mark if marks else shown_decimal_mark(passage)
    return Conventions(order if len(orders) < 2 else "", mark if len(marks) < 2 else "")


def _taught(reader: Reader, text: str, corrected: Corrections) -> list[Conventions]:
    """Each way of writing under which alone the text spells a corrected value."""
    profile, taught = reader.profile, []
    for sort, rivals in RIVALS.items():
        names = (profile.fields[index].name for index in profile.typed.get(sort, ()))
        if not (values := [corrected[name] for name in names if corrected.get(name)]):
            continue
        spelled = {way: _values(reader, sort, text, way) for way in rivals}
        for value in values:
            ways = [way for way in rivals if value in spelled[way]]
            taught += ways if len(ways) == 1 else []
    return taught


def _values(reader: Reader, sort: str, text: str, way: Conventions) -> list[Item]:
    readings = read([sort], text, reader.profile.language, reader.today, way).get(sort, ())
    return [reading.value for reading in readings if not {"other", "part"}.intersection(reading.tags)]
