import pytest

from formfill.engine.knowledge import LANGUAGES, knowledge, words
from formfill.engine.knowledge.concepts import catalogue
from formfill.engine.knowledge.files import read_toml, split


def test_the_catalogue_names_only_its_own_concepts():
    known = catalogue()
    named = {*known.parts, *known.by_autocomplete.values(), *known.by_kind.values()}
    named.update(*known.parts.values(), read_toml("concepts.toml")["kinds"])
    for readings in known.readings.values():
        for concept, beside in readings:
            named |= {concept, *(beside - known.readings.keys())}
    assert named <= known.concepts.keys()


def test_qualifiers_and_heads_speak_only_of_known_meanings():
    known = catalogue()
    named = set(known.heads)
    for narrowed in known.qualified.values():
        named.update(narrowed, narrowed.values())
    for head in known.heads.values():
        named.update(head.yields_to, [head.otherwise])
    families = {concept.family for concept in known.concepts.values()}
    assert named <= {"", *known.concepts, *known.readings, *families}
    for language in LANGUAGES:
        assert read_toml(f"{language}/labels.toml")["qualifiers"].keys() <= {"turn", *known.qualified}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_concept_has_a_cue_and_every_cue_a_concept(language):
    known = knowledge(language)
    assert set().union(*known.cues.values()) == catalogue().concepts.keys()
    assert set().union(*known.units.values()) <= catalogue().concepts.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_empty_and_no_language_has_a_class_of_its_own(language):
    known = knowledge(language)
    assert () not in {*known.cues, *known.units}
    assert "" not in known.classes
    assert set().union(*known.classes.values()) == set().union(*knowledge("en").classes.values())


@pytest.mark.parametrize(
    ("language", "phrase", "word_class"),
    [
        ("en", "Margaret", "common_first_name"),
        ("en", "San Francisco", "big_city"),
        ("en", "invoice", "common_word"),
        ("en", "not included", "negation_after"),
        ("en", "GmbH", "legal_form"),
        ("de", "Rechnung", "common_word"),
        ("de", "März", "month"),
        ("de", "without", "negation_before"),
        ("fr", "sans", "negation_before"),
        ("es", "Avda.", "street_word"),
        ("pt", "Gonçalves", "last_name"),
    ],
)
def test_words_have_their_classes(language, phrase, word_class):
    assert word_class in knowledge(language).classes[" ".join(words(phrase))]


@pytest.mark.parametrize(
    ("language", "name"), [("en", "John"), ("de", "Schmidt"), ("fr", "Sophie"), ("es", "Juan")]
)
def test_a_name_is_not_an_ordinary_word(language, name):
    assert "common_word" not in knowledge(language).classes[" ".join(words(name))]


def test_cues_come_before_a_value_and_units_after():
    known = knowledge("en")
    assert known.cues[words("Apply by")] == {"due_date"}
    assert known.cues[words("📱")] == {"mobile"}
    assert known.units[words("bdrm")] == {"bedrooms"}


def test_concepts_have_a_family_and_parts():
    known = knowledge("en")
    assert (known.family("fax"), known.family("")) == ("phone", "")
    assert {"street", "city"} <= known.parts["address"]
    assert "strasse" in known.street_endings
    assert "vertriebsleiterin".endswith(known.job_endings)


def test_one_language_does_not_leak_into_another():
    assert "ohne" in knowledge("de-at").classes
    assert "ohne" not in knowledge("en").classes


def test_a_language_without_words_gets_english():
    assert knowledge("fi") is knowledge("en-gb")


def test_a_list_may_run_over_several_lines():
    assert split("\n  po box,\n  zip\n  code,") == ["po box", "zip code"]


@pytest.mark.parametrize(
    ("language", "phrase", "concept"),
    [
        ("en", "run by", "organiser"),
        ("en", "leaves", "end_date"),
        ("de", "Platz für", "capacity"),
        ("fr", "assurée chez", "insurer"),
        ("es", "cita con", "doctor"),
        ("pt", "parcelado em", "instalments"),
    ],
)
def test_usual_phrases_of_prose_are_cues(language, phrase, concept):
    assert concept in knowledge(language).cues[words(phrase)]
