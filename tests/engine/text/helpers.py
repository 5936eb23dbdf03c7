from formfill.engine.text import prepare

LABELS = {"name", "first name", "last name", "email", "phone", "city", "company", "total", "notes"}


def read(raw):
    return prepare(raw, lambda words: words.lower() in LABELS)


def source_of(raw, value):
    """What `value`, in the prepared text, was in `raw`."""
    document = read(raw)
    start = document.text.index(value)
    return raw[slice(*document.to_source(start, start + len(value)))]
