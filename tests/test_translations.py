"""`make messages` brings the catalogues and their compiled files up to date."""

import gettext
import re
import shutil
from contextlib import chdir
from pathlib import Path

import django
import pytest
from babel.messages.pofile import read_po
from django.core.management import call_command
from django.utils import translation

import formfill
from formfill.engine.knowledge import LANGUAGES
from tests.testapp.forms import BikeForm

PACKAGE = Path(formfill.__file__).parent
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|\{\w+\}")

each_language = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def catalogue(language, package=PACKAGE):
    """Each form of each message, as {(context, singular, plural, count): translation}."""
    with (package / f"locale/{language}/LC_MESSAGES/django.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    entries = {}
    for message in messages:
        if message.pluralizable:
            for count, text in enumerate(message.string, 1):
                entries[message.context, *message.id, count] = text
        else:
            entries[message.context, message.id, None, 1] = message.string
    return entries


def look_up(compiled, context, singular, plural, count):
    if plural:
        return compiled.ngettext(singular, plural, count)
    return compiled.pgettext(context, singular) if context else compiled.gettext(singular)


@pytest.fixture(scope="module")
def source_messages(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("gettext is not installed")
    copy = tmp_path_factory.mktemp("messages") / "formfill"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("locale", "data", "__pycache__"))
    (copy / "locale").mkdir()
    with chdir(copy):
        call_command("makemessages", locale=["de"], verbosity=0)
    return set(catalogue("de", copy))


@each_language
def test_the_catalogue_has_exactly_the_messages_of_the_source(language, source_messages):
    assert set(catalogue(language)) == source_messages


@each_language
def test_every_message_is_translated_with_its_placeholders(language):
    for (_, singular, _, _), text in catalogue(language).items():
        assert text, singular
        assert sorted(PLACEHOLDER.findall(text)) == sorted(PLACEHOLDER.findall(singular))


@each_language
def test_the_compiled_catalogue_is_current(language):
    compiled, entries = gettext.translation("django", PACKAGE / "locale", [language]), catalogue(language)
    assert {key: look_up(compiled, *key) for key in entries} == entries


@each_language
@pytest.mark.parametrize("part", ["conf", "contrib/admin"])
def test_djangos_own_messages_are_not_reworded(language, part):
    djangos = gettext.translation("django", Path(django.__file__).parent / part / "locale", [language])
    for key, text in catalogue(language).items():
        assert look_up(djangos, *key).replace("\xa0", " ") in (text.replace("\xa0", " "), *key)


@pytest.mark.django_db
@pytest.mark.parametrize(("language", "label"), [("de", "Text einfügen"), ("pt-br", "Colar texto")])
def test_the_paste_box_speaks_the_active_language(language, label):
    with translation.override(language):
        assert label in str(BikeForm()["formfill_text"])
