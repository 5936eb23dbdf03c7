import pytest

from formfill.engine.schema import Kind
from tests.engine.helpers import choice, field, form, values

HEADS = {
    "en-gb": "Name: Ada Turner\nCity: Leeds\n",
    "de": "Name: Ada Turner\nStadt: Kassel\n",
    "fr": "Nom : Ada Turner\nVille : Dijon\n",
    "es": "Nombre: Ada Turner\nCiudad: Soria\n",
    "pt": "Nome: Ada Turner\nCidade: Braga\n",
}


def box(label, text, language="en-gb"):
    schema = form("name", "city", field("box", Kind.BOOLEAN, label=label), language=language)
    return values(schema, HEADS[language] + text).get("box")


@pytest.mark.parametrize(
    ("label", "text", "language"),
    [
        ("Parking", "Parking is not included.", "en-gb"),
        ("Parking", "Parking?\nNo", "en-gb"),
        ("Parking", "- [x] Lift\n- [ ] Parking", "en-gb"),
        ("Parking", "Lift [x] Parking [ ]", "en-gb"),
        ("Parking", "Parking [ ] Lift [x]", "en-gb"),
        ("Parking", "Extras: [ ] Parking [x] Lift", "en-gb"),
        ("Parking", "Parking: [ ]\nLift: [x]", "en-gb"),
        ("Injured", "It was a small bump, nobody injured.", "en-gb"),
        ("Furnished", "The flat is unfurnished.", "en-gb"),
        ("Family friendly", "Family unfriendly", "en-gb"),
        ("Wheelchair accessible", "The mill is wheelchair inaccessible.", "en-gb"),
        ("Accessible entrance", "It has an inaccessible entrance.", "en-gb"),
        ("Vertrag befristet", "Vertrag unbefristet", "de"),
        ("Voiture disponible", "Voiture indisponible", "fr"),
        ("Befristet", "Die Stelle ist unbefristet.", "de"),
        ("Frühstück", "Frühstück brauchen wir nicht.", "de"),
        ("Facture", "Inutile de joindre la facture.", "fr"),
    ],
)
def test_a_denied_box_is_not_ticked(label, text, language):
    assert not box(label, text, language)


@pytest.mark.parametrize(
    "text",
    [
        "Parking is included.",
        "Parking and no stairs.",
        "Parking is no problem.",
        "- [x] Parking",
        "[x] Parking [ ] Lift",
        "Lift [ ] Parking [x]",
        "Lift [ ]\nParking [x]",
        "Tags: []\nParking",
        "There is parking at no. 5",
    ],
)
def test_a_denial_of_something_else_leaves_the_tick(text):
    assert box("Parking", text) is True


@pytest.mark.parametrize(
    ("label", "text", "language", "ticked"),
    [
        ("Chain free", "A terraced house, chain free.", "en-gb", True),
        ("Chain free", "A terraced house with no chain.", "en-gb", True),
        ("Alcohol-free", "Alcohol: none", "en-gb", True),
        ("Alcohol-free", "Alcohol: yes", "en-gb", False),
        ("No pets", "Sorry, no pets.", "en-gb", True),
        ("No pets", "Pets are welcome.", "en-gb", False),
        ("Zuckerfrei", "Gebacken ohne Zucker.", "de", True),
        ("Sans ascenseur", "Ascenseur : oui", "fr", False),
    ],
)
def test_a_box_for_an_absence_is_ticked_when_the_thing_is_denied(label, text, language, ticked):
    assert bool(box(label, text, language)) is ticked


def test_an_option_is_not_a_misspelling_of_its_opposite():
    schema = form("name", choice("hours", "Regular", "Nights"))
    assert values(schema, "Name: Ada Turner\nHours: irregular") == {"name": "Ada Turner"}


def test_a_contrary_word_in_another_phrase_denies_nothing():
    assert box("Family friendly", "Family friendly, unfriendly staff") is True


@pytest.mark.parametrize(
    ("label", "text", "language", "ticked"),
    [
        ("Terraço", "Há uma churrasqueira no terraço.", "pt", True),
        ("Garagem", "Garagem: no subsolo", "pt", True),
        ("Garagem", "Garagem: no", "pt", False),
        ("Terraza", "Tiene patio, pero no terraza.", "es", False),
        ("Garaje", "Portal nº 4 garaje incluido", "es", True),
        ("Balcon", "Surface de 60 m² dont balcon.", "fr", True),
        ("Garage", "Garage: nah am Haus", "de", True),
    ],
)
def test_an_english_denial_that_is_an_ordinary_word_of_the_language_denies_nothing(
    label, text, language, ticked
):
    assert bool(box(label, text, language)) is ticked
