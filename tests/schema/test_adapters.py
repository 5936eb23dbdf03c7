import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django import forms
from django.contrib.admin.widgets import AdminSplitDateTime
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.utils import timezone, translation

from demo_site.contacts.forms import ContactForm
from formfill.engine.schema import Kind, Option
from formfill.schema import ADAPTERS, FillOptions, IntegerAdapter
from tests.testapp.forms import BikeForm
from tests.testapp.helpers import adapter_of, source_of

URL = "https://example.com"
DAY = datetime.date(2031, 3, 4)
MOMENT = datetime.datetime(2031, 3, 4, 19, 30)
SIZES = [("Small", [(1, "Child"), (2, "Youth")]), (3, "Adult"), ("", "---")]


@pytest.mark.parametrize(
    ("field", "kind", "item", "value", "typed"),
    [
        (forms.CharField(), Kind.TEXT, "Ada", "Ada", "Ada"),
        (forms.CharField(widget=forms.Textarea), Kind.LONG_TEXT, "a\nb", "a\nb", "a\nb"),
        (forms.EmailField(), Kind.EMAIL, "a@example.com", "a@example.com", "a@example.com"),
        (forms.URLField(assume_scheme="https"), Kind.URL, URL, URL, URL),
        (forms.SlugField(), Kind.SLUG, "a-b", "a-b", "a-b"),
        (forms.IntegerField(), Kind.INTEGER, Decimal("4.5E+4"), 45000, "45000"),
        (forms.DecimalField(), Kind.DECIMAL, Decimal("4.5E+4"), Decimal(45000), "45000"),
        (forms.DecimalField(decimal_places=1), Kind.DECIMAL, Decimal("2.50"), Decimal("2.5"), "2.5"),
        (forms.FloatField(), Kind.DECIMAL, Decimal("0.1"), 0.1, "0.1"),
        (forms.DateField(), Kind.DATE, DAY, DAY, "2031-03-04"),
        (forms.TimeField(), Kind.TIME, MOMENT.time(), MOMENT.time(), "19:30:00"),
        (forms.DateTimeField(), Kind.DATETIME, MOMENT, MOMENT.replace(tzinfo=datetime.UTC), str(MOMENT)),
        (
            forms.DurationField(),
            Kind.DURATION,
            datetime.timedelta(0, 90),
            datetime.timedelta(0, 90),
            "00:01:30",
        ),
        (forms.NullBooleanField(), Kind.BOOLEAN, False, False, "false"),
        (forms.TypedChoiceField(choices=SIZES, coerce=int), Kind.CHOICE, "2", 2, "2"),
    ],
)
def test_each_kind_goes_to_the_form_and_comes_back(field, kind, item, value, typed):
    adapter = adapter_of(field)
    assert adapter.describe().kind is kind
    assert adapter.value_of(item) == value
    assert type(adapter.value_of(item)) is type(value)
    assert adapter.accepts(item)
    assert adapter.control.inputs(value) == {"it": typed}
    assert adapter.read(value) == adapter.read(adapter.control.data_of([typed])) == item


@pytest.mark.parametrize(
    ("field", "item"),
    [
        (forms.CharField(max_length=2), "Ada"),
        (forms.RegexField(r"^\d+$"), "Ada"),
        (forms.EmailField(), "ada@"),
        (forms.IntegerField(), Decimal("1.5")),
        (forms.IntegerField(min_value=5), Decimal(4)),
        (forms.DecimalField(decimal_places=1), Decimal("1.25")),
        (forms.ChoiceField(choices=SIZES), "9"),
    ],
)
def test_what_the_field_would_refuse_is_not_accepted(field, item):
    assert not adapter_of(field).accepts(item)


def test_the_models_validators_count_too():
    gears = BikeForm().formfill_source().adapters["gears"]
    assert (gears.describe().minimum, gears.describe().maximum) == (0, 33)
    assert not gears.accepts(Decimal(34))


@pytest.mark.django_db
def test_a_url_gets_the_scheme_that_its_field_assumes():
    form = ContactForm()
    form.fields["website"].assume_scheme = "https"
    website = form.fill("Ines Marlow\nWebsite: www.example.com").fields["website"]
    assert website.value == website.inputs["website"] == "https://www.example.com"
    half_typed = form.fill("Ines", {"website": {"inputs": ["https://[ex"]}})
    assert half_typed.fields["website"].value == "https://[ex"


def test_the_engine_is_told_how_the_field_is_named():
    widget = forms.TextInput({"autocomplete": "tel"})
    field = adapter_of(
        forms.CharField(help_text="At work", widget=widget), synonyms={"it": ["line"]}
    ).describe()
    assert (field.label, field.help_text, field.autocomplete, field.synonyms) == (
        "It",
        "At work",
        "tel",
        ("line",),
    )


def test_codes_that_people_write_are_synonyms_and_ids_are_not():
    choices = [("CA", "California"), ("part_time", "Half days"), (7, "Seven"), ("k1", "Other")]
    adapter = adapter_of(
        forms.ChoiceField(choices=choices), synonyms={"it": {"Seven": ["VII"], "CA": ["Cali"]}}
    )
    assert adapter.describe().options == (
        Option("CA", "California", ("Cali", "CA")),
        Option("part_time", "Half days", ("part time",)),
        Option("7", "Seven", ("VII",)),
        Option("k1", "Other"),
    )


def test_several_choices_are_a_list():
    adapter = adapter_of(forms.MultipleChoiceField(choices=SIZES))
    assert adapter.read([3, "1"]) == ("3", "1")
    assert adapter.read([]) is None
    assert adapter.control.inputs(adapter.value_of(("3", "1"))) == {"it": ["3", "1"]}
    assert adapter.labels(("3",)) == {"3": "Adult"}
    with pytest.raises(ValidationError):
        adapter.read([4])


def test_a_list_is_joined_with_commas():
    adapter = adapter_of(forms.CharField(), lists=["it"])
    assert adapter.value_of(("red", "fast")) == "red, fast"
    assert adapter.read(" red,, fast") == adapter.read(["red", "fast"]) == ("red", "fast")


def test_a_split_datetime_has_two_inputs_in_the_active_zone():
    adapter = adapter_of(forms.SplitDateTimeField(widget=AdminSplitDateTime))
    with timezone.override("Europe/Lisbon"):
        value = adapter.value_of(MOMENT.replace(tzinfo=ZoneInfo("Europe/Berlin")))
        assert adapter.control.inputs(value) == {"it_0": "2031-03-04", "it_1": "18:30:00"}
        assert adapter.read(adapter.control.data_of(["2031-03-04", "19:30"])) == MOMENT
        assert adapter.read("2031-03-04T19:30") == MOMENT
        assert adapter.accepts(MOMENT)


@pytest.mark.parametrize(
    ("field", "value", "inputs"),
    [
        (forms.DateField(), DAY, {"it": "04.03.2031"}),
        (forms.DateField(widget=forms.DateInput({"type": "date"})), DAY, {"it": "2031-03-04"}),
        (forms.DateField(input_formats=["%Y/%m/%d"]), DAY, {"it": "2031/03/04"}),
        (
            forms.DateField(widget=forms.SelectDateWidget),
            DAY,
            {"it_year": "2031", "it_month": "3", "it_day": "4"},
        ),
        (forms.DecimalField(), Decimal("1234.5"), {"it": "1234.5"}),
        (forms.DecimalField(localize=True), Decimal("1234.5"), {"it": "1234,5"}),
        (forms.BooleanField(required=False), True, {"it": True}),
        (forms.CharField(), "Main Street\n5", {"it": "Main Street 5"}),
    ],
)
def test_inputs_are_spelt_as_the_widget_and_the_language_need(field, value, inputs, settings):
    settings.USE_THOUSAND_SEPARATOR = True
    with translation.override("de"):
        assert adapter_of(field).control.inputs(value) == inputs
        assert adapter_of(field).accepts(value)


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("pin", forms.CharField(widget=forms.PasswordInput)),
        ("old_password", forms.CharField()),
        ("mailbox_pass", forms.CharField(label="Mailbox password")),
        ("mdp", forms.CharField(label="Mot de passe du serveur")),
        ("mailbox", forms.CharField(label="Mailbox password (optional):")),
        ("key", forms.CharField(label="Shop API key")),
        ("shopApiKeyLive", forms.CharField()),
        ("api_keys", forms.CharField()),
        ("secret_key", forms.CharField()),
        ("shop_access_token", forms.CharField()),
        ("next", forms.CharField(widget=forms.HiddenInput)),
        ("plan", forms.CharField(disabled=True)),
        ("total", forms.CharField(widget=forms.TextInput({"readonly": True}))),
        ("photo", forms.FileField()),
        ("extra", forms.JSONField()),
        ("unknown", forms.Field()),
        ("consent", forms.BooleanField()),
        ("DELETE", forms.BooleanField(required=False)),
        ("is_staff", forms.BooleanField(required=False)),
        ("is_active", forms.BooleanField(required=False)),
        ("roles", forms.ModelMultipleChoiceField(Group.objects.all())),
        ("note", forms.CharField()),
    ],
)
def test_some_fields_are_never_filled(name, field):
    assert source_of(User, FillOptions(exclude=["note"]), **{name: field}).adapters == {}


@pytest.mark.parametrize(
    "label",
    [
        "Address for password resets",
        "Boarding pass",
        "Resenha",
        "Token",
        "Token count",
        "Pin number",
        "Client secretary",
        "Private keynote",
        "API keywords",
        "Capi key",
        "Senhas vendidas",
    ],
)
def test_a_field_that_only_sounds_secret_is_filled(label):
    name = label.lower().replace(" ", "_").replace("password", "pw")
    assert list(source_of(User, FillOptions(), **{name: forms.CharField(label=label)}).adapters) == [name]


def test_a_host_adds_a_kind_with_one_entry(monkeypatch):
    class StarsField(forms.Field):
        pass

    class GoldStarsField(StarsField):
        pass

    monkeypatch.setitem(ADAPTERS, StarsField, IntegerAdapter)
    assert adapter_of(GoldStarsField()).describe().kind is Kind.INTEGER
