"""CPU time of preparing a text, with its zones: ordinary texts, then awkward ones at two lengths."""

import time

from formfill.engine.text import prepare
from formfill.engine.text.records import candidate_splits

SENTENCE = "The flat has two bedrooms, a small garden and a view of the river. It is free from May. "
ORDINARY = {
    "prose": SENTENCE * 6,
    "lines": "Name: Ann Lee\nStreet: 1 Mill Lane, Flat 2\nCity: Leeds\nPhone: 202 555 0100\n" * 6,
    "mail": f"Hi Tom,\n\n{SENTENCE * 4}\n\nBest regards,\nAnn Lee\nMills Ltd\nann@example.com",
}
# A start, and what is repeated after it.
AWKWARD = [
    *(("", unit) for unit in 'a,;\t|"\n *_`<[{\\>-\u0301\u200b'),
    *(("", unit) for unit in ("a,", "a,b\n", "a\tb\n", "Name\tCity\n", '"a,\n', "|a|b|\n|-|-|\n", "\r\n")),
    *(("", unit) for unit in ('{"a":', '[{"a":1,"b":', '{"a":1}\n', '{"', '{"a":"\\', "<p ", "<p>", "<!--")),
    *(("", unit) for unit in ("[a](http://", "*a ", "Thanks,\n", "1. a\n", "From: a@b\nTo: c\n\n", "a: b\n")),
    *(
        ("", unit)
        for unit in ("BEGIN:VCARD\n", "\u0301\u0316", "on 1 @ a @ :\n" + "@" * 230 + ":\n", "a\t\t\n\t\n")
    ),
    ("", "if you are not the intended recipient of this, tell us\n"),
    ("", "Name,City\n1,2\n\nx\n"),
    ("Name,City\n", "1,2\n"),
    ("Name,City\n", ","),
    ("Name,City\n", " "),
    ("Name|City\n", "-"),
    ('{"a":', "["),
    ('{"a":1', " "),
    ("BEGIN:VCARD\nN", ";a"),
    ("BEGIN:VCARD\nN:", "=\n"),
    ("BEGIN:VCARD\nN:", "a\n "),
    ("BEGIN:VCARD\nFN:", "\\n"),
]


def is_label(words: str) -> bool:
    return words.lower() in {"name", "city"}


def seconds(text: str, repeats: int = 1, split: bool = False) -> float:
    start = time.process_time()
    for _ in range(repeats):
        document = prepare(text, is_label)
        document.zones  # noqa: B018
        if split:
            candidate_splits(document)
    return (time.process_time() - start) / repeats


def main() -> None:
    for name, text in ORDINARY.items():
        seconds(text)
        print(f"{name}: {seconds(text, 2000) * 500e6 / len(text):.0f} µs per 500 characters")
    for start, unit in AWKWARD:
        short, long = (seconds(start + unit * (size // len(unit)), split=True) for size in (25_000, 100_000))
        print(f"{long * 1000:6.0f} ms, {long / short:4.1f} times a quarter of it: {(start + unit)[:40]!r}")


if __name__ == "__main__":
    main()
