import datetime

from formfill.engine import filling
from formfill.engine.model import Model
from formfill.engine.schema import Field, Kind, Schema

TODAY = datetime.date(2027, 1, 2)
CONTACT = Schema(
    (
        Field("name", Kind.TEXT, "Name"),
        Field("company", Kind.TEXT, "Company"),
        Field("email", Kind.EMAIL, "Email"),
        Field("phone", Kind.TEXT, "Phone"),
    )
)
LINE = Schema(
    (
        Field("description", Kind.TEXT, "Description"),
        Field("quantity", Kind.INTEGER, "Quantity"),
        Field("unit_price", Kind.DECIMAL, "Unit price"),
        Field("amount", Kind.DECIMAL, "Amount"),
    )
)
PEOPLE = [
    ("Ann Lee", "Harbour Supplies Ltd", "ann@example.com", "202-555-0101"),
    ("Thomas Baker", "Northwind Inc", "thomas@example.org", "202-555-0102"),
    ("Maria Lopez", "Bluebird Systems LLC", "maria@example.net", "202-555-0103"),
    ("David Clark", "Acme Corp", "david@example.com", "202-555-0104"),
]
EMAILS = [person[2] for person in PEOPLE]


def listed(within, between, people=PEOPLE):
    return between.join(map(within.join, people))


def fill(text, corrections=None, schema=CONTACT):
    return filling.fill(schema, Model(), text, corrections, today=TODAY)


def fill_many(text, corrections=(), schema=CONTACT, **options):
    return filling.fill_many(schema, Model(), text, corrections, today=TODAY, **options)


def column(records, name):
    return [record.fields[name].value if record.fields[name].filled else None for record in records]


def texts(text, records):
    return [text[slice(*record.span)] for record in records]
