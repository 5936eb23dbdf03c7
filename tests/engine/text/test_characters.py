import pytest

from tests.engine.text.helpers import read, source_of


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("a\r\nb\rc\u2028d\x85e\ff\r\r\ng", "a\nb\nc\nd\ne\nf\n\ng"),
        ("é\r\n\r\n\u0301", "é\n\n\u0301"),
        ("\ufeffAn\u200bna \u202aco\xadop\u202c ☎\ufe0f", "Anna coop ☎"),
        ("a\x00b\x1bc\ud800d\x7f", "a b c d "),
        ("1\xa0000\u2009€\u3000x\ty", "1 000 € x\ty"),
        ("Jose\u0301 \u1112\u1161\u11ab", "José 한"),
        ("ＡＢ１２ oﬃce 𝐁𝐨𝐥𝐝 ｶﾞ", "AB12 office Bold ガ"),
        ("٠١٢ ४२", "012 42"),
        ("555\u20110100 \u22125", "555-0100 -5"),
        ("a\u200db", "ab"),
        ("\x1b[1;32mAnna\x1b[0m Lee", "Anna Lee"),
        ("Fee: #DIV/0!\nTax: #N/A\nFlat #4", "Fee: \nTax: \nFlat #4"),
    ],
)
def test_lookalikes_become_plain(raw, text):
    assert read(raw).text == text


@pytest.mark.parametrize(
    "raw", ["80 m², ½ cup, Nº 3, Acme™ – “x”", "می\u200cخواهم", "क्\u200dष", "👩\u200d🔧"]
)
def test_characters_with_a_meaning_stay(raw):
    assert read(raw).text == raw


def test_values_map_to_what_was_pasted():
    raw = "😀\r\n\u200bRene\u0301 Duﬀy\r\nLeeds"
    assert source_of(raw, "René Duffy") == "Rene\u0301 Duﬀy"
    assert source_of(raw, "Leeds") == "Leeds"
