import html
import json
import re

from django.utils import translation

from demo_site.contacts.forms import ContactForm
from formfill.widgets import PasteWidget


def config_of(form):
    return json.loads(html.unescape(re.search('data-config="(.*?)"', str(form["formfill_text"]))[1]))


def test_the_configuration_holds_no_prefix_so_that_rows_can_be_cloned():
    config = config_of(ContactForm(prefix="people-__prefix__"))
    assert ["email", "Email", False, "email"] in config["fields"]
    assert "__prefix__" not in json.dumps(config)


def test_posted_text_and_marks_come_back_escaped():
    form = ContactForm({"formfill_text": "</textarea><b>", "formfill_marks": '"><i>'})
    markup = str(form["formfill_text"])
    assert "&lt;/textarea&gt;&lt;b&gt;" in markup
    assert 'name="formfill_marks" value="&quot;&gt;&lt;i&gt;"' in markup


def test_strings_come_from_the_catalog_of_the_active_language():
    with translation.override("de"):
        assert config_of(ContactForm())["strings"]["clear"] == "Leeren"


def test_outside_the_mixin_it_is_a_plain_text_area():
    assert PasteWidget().render("text", "").strip().startswith("<textarea")
