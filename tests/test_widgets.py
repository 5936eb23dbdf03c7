import html
import json
import re

from django.forms.renderers import BaseRenderer
from django.test.utils import override_script_prefix
from django.utils import translation

from demo_site.contacts.forms import ContactForm
from formfill.widgets import PasteWidget


def config_of(form, name="config"):
    return json.loads(html.unescape(re.search(f'data-{name}="(.*?)"', str(form["formfill_text"]))[1]))


def test_the_configuration_holds_no_prefix_so_that_rows_can_be_cloned():
    form = ContactForm(prefix="people-__prefix__")
    assert "__prefix__" not in json.dumps(config_of(form))


def test_posted_text_and_marks_come_back_escaped():
    form = ContactForm({"formfill_text": "</textarea><b>", "formfill_marks": '"><i>'})
    markup = str(form["formfill_text"])
    assert "&lt;/textarea&gt;&lt;b&gt;" in markup
    assert 'name="formfill_marks" value="&quot;&gt;&lt;i&gt;"' in markup


def test_strings_come_from_the_catalog_of_the_active_language():
    with translation.override("de"):
        assert config_of(ContactForm(), "strings")["clear"] == "Leeren"


def test_outside_the_mixin_it_is_a_plain_text_area():
    assert PasteWidget().render("text", "").strip().startswith("<textarea")


def test_inputs_that_the_host_renames_are_named():
    class Renamed(ContactForm):
        def add_prefix(self, field_name):
            return super().add_prefix({"email": "mail"}.get(field_name, field_name))

    assert config_of(Renamed(prefix="a"))["renamed"]["email"] == "mail"


def test_the_url_follows_the_script_prefix():
    plain = config_of(ContactForm())["url"]
    with override_script_prefix("/shop/"):
        assert config_of(ContactForm())["url"] == f"/shop{plain}"


def test_it_needs_no_template_of_the_forms_renderer():
    assert "<formfill-paste" in str(ContactForm(renderer=BaseRenderer())["formfill_text"])
