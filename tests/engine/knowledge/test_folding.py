import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formfill.engine.knowledge import fold, words


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Straße", "strasse"),
        ("SÃO João", "sao joao"),
        ("l’Œuvre", "l'oeuvre"),
        ("Łódź", "lodz"),
        ("서울", "서울"),
    ],
)
def test_folding_drops_case_and_accents(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("billing_address2", ("billing", "address", "2")),
        ("Tel.-Nr.:", ("tel", "nr")),
        ("R&D: 5%", ("r", "&", "d", "5", "%")),
        ("東京Tower", ("東", "京", "tower")),
        ("☎️📱✓", ("☎", "📱", "✓")),
        ("Acme™", ("acme",)),
        ("हिंदी", ("हिंदी",)),
        ("\x00\ud800", ()),
    ],
)
def test_words_are_runs_of_letters_or_digits_and_signs(text, expected):
    assert words(text) == expected


@settings(derandomize=True, max_examples=100)
@given(st.text(st.characters(max_codepoint=0x24F)))
def test_words_joined_by_spaces_are_the_same_words(text):
    assert words(" ".join(words(text))) == words(text)
