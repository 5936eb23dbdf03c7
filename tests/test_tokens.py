import pytest
from django import forms
from django.contrib.auth.models import Group
from django.utils import timezone, translation

from formfill import tokens
from formfill.forms import FormFillMixin
from formfill.models import Mark
from formfill.tokens import issue
from tests.testapp.forms import BikeForm
from tests.testapp.models import Brand


def test_a_token_names_its_form_and_language():
    with translation.override("de"):
        token = tokens.read(issue(BikeForm(prefix="a").formfill_source()), "bike")
    assert token.language == "de"
    assert token.narrow(BikeForm().formfill_source()).withheld == frozenset()


@pytest.mark.parametrize(("suffix", "key"), [("x", "bike"), ("\ud800", "bike"), ("", "car")])
def test_an_altered_token_or_another_forms_is_refused(suffix, key):
    with pytest.raises(tokens.TokenError) as caught:
        tokens.read(issue(BikeForm().formfill_source()) + suffix, key)
    assert caught.value.code == "token_invalid"


def test_a_token_expires(settings):
    settings.FORMFILL = {"TOKEN_HOURS": 0}
    with pytest.raises(tokens.TokenError) as caught:
        tokens.read(issue(BikeForm().formfill_source()), "bike")
    assert caught.value.code == "token_expired"


def test_fields_that_the_page_showed_differently_are_withheld(caplog):
    page = BikeForm()
    page.fields["brand"].queryset = Brand.objects.filter(code="ours")
    page.fields["frame"].choices = [("f1", "Steel")]
    del page.fields["price"]
    source = tokens.read(issue(page.formfill_source()), "bike").narrow(BikeForm().formfill_source())
    assert set(source.adapters) == {"seller", "city", "gears", "extras", "tags"}
    assert "brand, frame" in caplog.text
    assert "for_request" in caplog.text


class VisitForm(FormFillMixin, forms.Form):
    guest = forms.CharField()
    lunch = forms.BooleanField(required=False)
    brand = forms.ModelChoiceField(Brand.objects.all())


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("guest", lambda field: setattr(field, "disabled", True)),
        ("guest", lambda field: setattr(field, "widget", forms.PasswordInput())),
        ("guest", lambda field: setattr(field.widget, "input_type", "hidden")),
        ("guest", lambda field: field.widget.attrs.update(readonly=True)),
        ("guest", lambda field: field.widget.attrs.update(disabled="")),
        ("lunch", lambda field: setattr(field, "required", True)),
        ("brand", lambda field: setattr(field, "widget", forms.HiddenInput())),
        ("brand", lambda field: setattr(field, "queryset", Group.objects.all())),
    ],
)
def test_a_field_that_only_the_page_closes_is_withheld(name, change):
    page = VisitForm()
    change(page.fields[name])
    token = tokens.read(issue(page.formfill_source()), page.formfill_key)
    assert token.narrow(VisitForm().formfill_source()).withheld == {name}


def test_a_query_that_holds_the_time_is_the_same_query():
    def source():
        form = BikeForm()
        form.fields["brand"].queryset = Mark.objects.filter(created__lt=timezone.now())
        return form.formfill_source()

    assert "brand" in tokens.read(issue(source()), "bike").narrow(source()).adapters
