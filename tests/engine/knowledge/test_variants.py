import pytest

from formfill.engine.knowledge import knowledge


@pytest.mark.parametrize(
    ("language", "label", "variant"),
    [
        ("en", "Gasoline", "petrol"),
        ("en", "Has air conditioning", "A/C"),
        ("en", "Sunroof (electric)", "moonroof"),
        ("en", "Volkswagen", "VW"),
        ("en", "Ontario", "ON"),
        ("en", "United Kingdom", "UK"),
        ("en", "Germany", "Deutschland"),
        ("en", "EUR", "€"),
        ("en", "Three-month", "3 month"),
        ("en", "4 seater", "four seater"),
        ("en", "Health and safety", "H&S"),
        ("en", "Quote", "quotation"),
        ("de", "Zwei Wochen", "2 wochen"),
        ("fr", "CDD", "contrat à durée déterminée"),
        ("fr", "Contrat à durée indéterminée", "CDI"),
        ("es", "Domiciliación", "domiciliada"),
        ("de", "Gasoline", "Benziner"),
        ("de", "Herr", "Herrn"),
        ("fr", "Blanc", "blanche"),
        ("es", "Alemania", "DE"),
        ("pt", "São Paulo", "SP"),
    ],
)
def test_a_label_has_its_other_spellings(language, label, variant):
    variants = knowledge(language).variants(label)
    assert variant in variants
    assert label not in variants


def test_a_narrower_word_implies_its_group_but_not_its_siblings():
    assert "dogs" in knowledge("en").variants("Pets allowed")
    assert "cats" not in knowledge("en").variants("Dogs allowed")


def test_a_word_is_not_taken_for_a_code():
    assert "Norway" in knowledge("en").variants("NO")
    assert knowledge("en").variants("No") == ()


@pytest.mark.parametrize("label", ["", "---", "Zorblat"])
def test_an_unknown_label_has_none(label):
    assert knowledge("en").variants(label) == ()


@pytest.mark.parametrize("label", ["Seven", "7", "Twenty-one days"])
def test_a_number_alone_or_in_several_words_is_not_respelled(label):
    assert knowledge("en").variants(label) == ()
