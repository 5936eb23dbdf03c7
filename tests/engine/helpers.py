"""Small forms, and a bicycle shop whose adverts are made up by chance."""

import datetime
from decimal import Decimal
from functools import cache
from random import Random

from formfill.engine.evidence import Evidence
from formfill.engine.filling import fill
from formfill.engine.model import Model
from formfill.engine.schema import Example, Field, Kind, Option, Schema
from formfill.engine.training import train

TODAY = datetime.date(2031, 3, 12)  # A Wednesday.
BLANK = Model()


def field(name, kind=Kind.TEXT, **more):
    return Field(name, kind, **{"label": name.replace("_", " ").capitalize(), **more})


def choice(name, *labels, **more):
    return field(name, Kind.CHOICE, options=tuple(Option(label.lower(), label) for label in labels), **more)


def form(*fields, language="en-us"):
    return Schema(tuple(field(one) if isinstance(one, str) else one for one in fields), language)


def suggest(schema, text, corrections=None, model=BLANK, **options):
    return fill(schema, model, text, corrections, today=TODAY, **options).fields


def values(*arguments, **options):
    return {name: one.value for name, one in suggest(*arguments, **options).items() if one.filled}


def sources(text, suggestion):
    return [text[start:end] for start, end in suggestion.spans]


def counted(schema, records):
    evidence = Evidence()
    evidence.add(schema, records)
    return evidence


def learn(schema, rows=(), examples=(), **options):
    evidence = counted(schema, [*rows, *(example.values for example in examples)])
    return train(schema, evidence, rows, examples, **options)


CONTACT = form(
    "first_name", "last_name", "job_title", "company", field("email", Kind.EMAIL),
    "phone", "mobile", "fax", "street", "city", "state", "postal_code",
)  # fmt: skip

MAKES = {"Velora": ("Swift", "Ranger"), "Kestrow": ("Alpina", "Metro"), "Dunmore": ("Tourer", "Pacer")}
TOWNS = ("Leeds", "Bristol", "Norwich", "Exeter", "Dundee", "Swansea")
FIRST_NAMES = ("Anna", "Peter", "Maria", "David", "Laura", "James", "Sofia", "Martin")
LAST_NAMES = ("Walsh", "Becker", "Novak", "Turner", "Duarte", "Fisher", "Larsen", "Moreno")
BIKE = form(
    choice("make", *MAKES),
    choice("model", *(model for models in MAKES.values() for model in models)),
    field("price", Kind.INTEGER),
    "seller",
    "town",
    "phone",
)
ADVERTS = (
    "{make} {model} for sale in {town}, ${price}. Ring {seller} on {phone}",
    "Selling my {model}, hardly used. Asking ${price}.\n{seller}, {town}\n{phone}",
    "{seller} in {town} has a {make} {model} going for ${price}, tel {phone}",
)


def bikes(count, seed=0):
    """The shop saves towns in capitals and phones with brackets; its adverts have neither."""
    chance = Random(seed)
    for _ in range(count):
        make, town, line = chance.choice(list(MAKES)), chance.choice(TOWNS), chance.randrange(100, 200)
        model, price = chance.choice(MAKES[make]), chance.randrange(80, 900)
        seller = f"{chance.choice(FIRST_NAMES)} {chance.choice(LAST_NAMES)}"
        text = chance.choice(ADVERTS).format(
            make=make, model=model, price=price, seller=seller, town=town, phone=f"202-555-0{line}"
        )
        saved = make.lower(), model.lower(), Decimal(price), seller, town.upper(), f"(202) 555-0{line}"
        yield Example(
            text, {one.name: value for one, value in zip(BIKE.fields, saved, strict=True)}, day=TODAY
        )


@cache
def shop(stage):
    """The shop's model with nothing saved, with rows only, or with pastes too."""
    rows = [example.values for example in bikes(120, seed=1)]
    return BLANK if stage == "blank" else learn(BIKE, rows, list(bikes(60 * (stage == "pastes"), seed=2)))
