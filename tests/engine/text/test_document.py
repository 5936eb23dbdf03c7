import random

import pytest

from formfill.engine.text.records import candidate_splits
from tests.engine.text.helpers import read

PIECES = [
    *'\n\n\n\t\t,,;;||""  :{}[]<>*_`\\#-=\r\x00\ud800\u200b\u0301İﬁ😀',
    *[
        "\r\n",
        "Name",
        "City",
        "Name,City\n",
        "Name\tCity\tAge\n",
        "|---|---|\n",
        '{"a":',
        '[{"b":"',
        '"},',
        "Total",
    ],
    *[
        "BEGIN:VCARD\n",
        "END:VCARD\n",
        "BEGIN:VEVENT\n",
        "BEGIN:VCALENDAR\n",
        "\nN:",
        "\nDTEND:00010101",
        "\nTEL;CN=",
    ],
    *[
        "&amp;",
        "&#0;",
        "<br>",
        "\\n",
        "\\u0000",
        "](http://x)",
        "\nThanks,\n",
        "Hi ",
        "\n> ",
        "\n1. ",
        "©",
        "\n--\n",
    ],
]


def test_a_part_keeps_offsets_in_the_whole_raw_text():
    raw = "Name,City\r\nAnn,Leeds\r\nBo,York"
    document = read(raw)
    part = document.part(*document.tables[1])
    assert (part.text, part.tables) == ("Name: Bo\nCity: York", ())
    assert raw[slice(*part.to_source(0, len(part.text)))] == "Bo,York"
    assert part.part(15, 19).to_source(0, 4) == (raw.index("York"), len(raw))
    assert part.from_source((raw.index("Bo"), raw.index("Bo") + 2)) == (6, 8)
    assert part.from_source((raw.index("Ann"), raw.index("Ann") + 3)) is None


def test_what_was_dropped_has_no_place():
    assert read("a<b>c").from_source((1, 4)) is None


@pytest.mark.parametrize("seed", range(4))
def test_any_text_maps_back_to_its_source(seed):
    chance = random.Random(seed)
    for _ in range(400):
        words = [f"q{number:02}z" for number in range(12)]
        pieces = words + chance.choices(chance.sample(PIECES, 12), k=chance.randrange(40))
        chance.shuffle(pieces)
        raw = "".join(pieces)
        document = read(raw)
        text = document.text
        assert not set(text) & set("\r\x00\ud800\u200b")
        spans = [document.to_source(index, index + 1) for index in range(len(text))]
        assert all(0 <= start <= end <= len(raw) for start, end in spans)
        for word in words:
            span = (raw.index(word), raw.index(word) + len(word))
            if (place := document.from_source(span)) and text[slice(*place)] == word:
                assert document.to_source(*place) == span
            elif not document.structured and word in text:
                pytest.fail(f"{word} is misplaced in {raw!r}")
        assert all(0 <= zone.start < zone.end <= len(text) for zone in document.zones)
        for split in candidate_splits(document):
            edges = [0, *(edge for part in split.parts for edge in part), len(text)]
            assert edges == sorted(edges)


def test_long_labels_over_short_cells_do_not_blow_the_text_up():
    raw = "Name,City," + "a" * 70 + "," + "b" * 70 + "\n" + "1,2,3,4\n" * 2_000
    assert read(raw).text == raw
