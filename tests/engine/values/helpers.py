import datetime

from formfill.engine.values import read

MONDAY = datetime.date(2027, 1, 4)


def readings(sort, text, language="en-us"):
    return read([sort], text, language, MONDAY).get(sort, [])


def found(sort, text, language="en-us", without=("other", "part")):
    """The span and the value, as text, of each reading that has none of the given tags."""
    return [
        (text[reading.start : reading.end], str(reading.value))
        for reading in readings(sort, text, language)
        if not set(without) & set(reading.tags)
    ]


def values(sort, text, language="en-us"):
    """The values with their alternatives, as text."""
    return [value for _, value in found(sort, text, language, without=("part",))]


def tagged(tag, sort, text, language="en-us"):
    return [text[each.start : each.end] for each in readings(sort, text, language) if tag in each.tags]
