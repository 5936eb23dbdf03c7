import pytest
from django import forms
from django.contrib.auth.models import Group
from django.utils import translation
from django.utils.translation import gettext_lazy

from formfill.forms import FormFillMixin
from formfill.schema.outlines import outline_of
from tests.testapp.models import Brand


class VisitForm(FormFillMixin, forms.Form):
    guest = forms.CharField(label=gettext_lazy("Clear"))
    lunch = forms.BooleanField(required=False)
    arrival = forms.SplitDateTimeField()
    room = forms.ChoiceField(choices=[("a", "Attic"), ("b", "Barn")])
    brand = forms.ModelChoiceField(Brand.objects.all())


def outline(form):
    outline_of(VisitForm().formfill_source())  # The unchanged form's layout is there to be mistaken for it.
    return outline_of(form.formfill_source())


def test_a_row_names_inputs_only_if_they_are_not_the_fields_name():
    rows = outline(VisitForm()).layout.rows
    assert rows[1:3] == (("lunch", "Lunch", False), ("arrival", "Arrival", False, "arrival_0", "arrival_1"))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("guest", lambda field: setattr(field, "disabled", ["any true value"])),
        ("guest", lambda field: setattr(field, "widget", forms.PasswordInput())),
        ("guest", lambda field: setattr(field.widget, "input_type", "hidden")),
        ("guest", lambda field: field.widget.attrs.update(readonly=True)),
        ("guest", lambda field: field.widget.attrs.update(disabled="")),
        ("guest", lambda field: field.widget.attrs.update(autocomplete="new-password")),
        ("lunch", lambda field: setattr(field, "required", True)),
        ("brand", lambda field: setattr(field, "queryset", Group.objects.all())),
    ],
)
def test_a_field_that_one_instance_closes_is_left_out(name, change):
    form = VisitForm()
    change(form.fields[name])
    assert set(outline(form).layout.names) == {"guest", "lunch", "arrival", "room", "brand"} - {name}


def test_a_subclass_leaves_out_what_it_excludes():
    class Shorter(VisitForm):
        class FormFill:
            exclude = ["lunch"]

    assert "lunch" not in outline(Shorter()).layout.names


def test_labels_follow_the_instance_and_the_language():
    form = VisitForm()
    form.fields["guest"].label = "Visitor"
    assert outline(form).layout.rows[0][1] == "Visitor"
    assert outline(VisitForm()).layout.rows[0][1] == "Clear"
    with translation.override("de"):
        assert outline(VisitForm()).layout.rows[0][1] == "Zurücksetzen"


def test_options_are_read_from_each_instance():
    form = VisitForm()
    form.fields["room"].choices = [("a", "Attic")]
    form.fields["brand"].queryset = Brand.objects.filter(code="ours")
    narrow, wide = outline(form).fingerprints, outline(VisitForm()).fingerprints
    assert [name for name in wide if wide[name] != narrow[name]] == ["room", "brand"]
