import subprocess
import sys
from collections import defaultdict
from decimal import Decimal

import pytest
from asgiref.sync import async_to_sync
from django import forms
from django.contrib import admin
from django.utils import translation
from django.utils.dates import MONTHS

from formfill import registry
from formfill.engine.results import Filled, Status, Suggestion
from formfill.forms import FormFillMixin
from formfill.results import CorrectionError, Span, TextTooLongError
from tests.testapp.forms import BikeForm, CallbackForm, ParcelForm
from tests.testapp.models import Bike, Brand, Extra

pytestmark = pytest.mark.django_db
TEXT = "Seller: Ines Marlow\nCity: Porto\nBrand: Kestrel\nPrice: 420.50\nFrame: Carbon"


class TestTheHostsForm:
    def test_never_meets_the_paste(self):
        class Form(CallbackForm):
            def clean(self):
                assert "formfill_text" not in self.cleaned_data

        form = Form({"caller": "Ines", "formfill_text": "a\0b\ud800" * 50_000})
        assert form.is_valid()
        assert form.cleaned_data == {"caller": "Ines", "day": None, "wait": None}
        assert form.changed_data == ["caller"]

    def test_has_the_paste_box_first_unless_it_says_otherwise(self):
        assert next(iter(BikeForm().fields)) == "formfill_text"
        assert list(CallbackForm(field_order=["day", "formfill_text"]).fields)[:2] == ["day", "formfill_text"]

    def test_shows_its_errors_though_a_field_cannot_compare_the_data(self):
        form = BikeForm({"price": "sNaN"}, initial={"price": Decimal(3)})
        assert "Enter a number." in str(form)
        assert "price" in form.fields["formfill_text"].widget.context()["typed"]

    def test_tells_the_widget_its_marks(self):
        form = CallbackForm({"a-formfill_marks": "{}"}, prefix="a")
        context = form.fields["formfill_text"].widget.context()
        assert (context["marks"], context["keeps"], context["editing"]) == ("{}", True, False)


class TestKeys:
    def test_are_the_name_or_the_app_and_class(self):
        assert registry.forms()["bike"].form_class is BikeForm
        assert registry.forms()["testapp.ParcelForm"].form_class is ParcelForm

    def test_are_inherited_by_generated_classes_only(self):
        class Shorter(BikeForm):
            pass

        generated = forms.modelform_factory(Bike, BikeForm, fields=["city"])
        assert generated.formfill_key == "bike"
        assert registry.forms()["bike"].form_class is BikeForm
        assert Shorter.formfill_key == "tests.Shorter"

    def test_are_made_for_what_a_factory_gives_a_model(self, client):
        class Base(FormFillMixin, forms.ModelForm):
            pass

        towns, sellers, again = (
            forms.modelform_factory(Bike, Base, fields=[name]) for name in ("city", "seller", "city")
        )
        assert towns.formfill_key == again.formfill_key != sellers.formfill_key
        form = again()
        config = form.fields["formfill_text"].widget.context()
        reply = client.post(config["url"], {"text": TEXT, "token": config["token"]}, "application/json")
        assert {name: field["value"] for name, field in reply.json()["fields"].items()} == {"city": "Porto"}

    def test_are_not_made_for_the_admins_classes(self, rf, admin_user):
        class Base(FormFillMixin, forms.ModelForm):
            pass

        class BikeAdmin(admin.ModelAdmin):
            form = Base

        request, before = rf.get("/"), registry.entries()
        request.user = admin_user
        BikeAdmin(Bike, admin.site).get_form(request)
        assert registry.entries() == before


class TestFill:
    def test_gives_values_as_initial_takes_them(self):
        brand = Brand.objects.create(name="Kestrel")
        result = BikeForm().fill(TEXT)
        assert result.initial == {
            "seller": "Ines Marlow",
            "city": "Porto",
            "brand": brand.pk,
            "price": Decimal("420.50"),
            "frame": "f2",
        }
        found = result.fields["brand"]
        assert [TEXT[start:end] for start, end in found.spans] == ["Kestrel"]
        assert (found.display, found.labels) == ("Kestrel", {str(brand.pk): "Kestrel"})
        assert BikeForm(result.initial).is_valid()
        assert "Kestrel" not in repr(result.fields)

    def test_uses_the_instances_own_choices(self):
        BikeForm().fill(TEXT)
        form = BikeForm()
        form.fields["frame"].choices = [("f1", "Steel")]
        assert "frame" not in form.fill(TEXT).initial

    def test_reads_lazy_labels_in_the_active_language(self):
        class Form(FormFillMixin, forms.Form):
            month = forms.ChoiceField(choices=MONTHS)

        for language, label in ("en", "October"), ("de", "Oktober"), ("en", "October"):
            with translation.override(language):
                assert Form().fill(f"Month: {label}").fields["month"].display == label

    def test_offers_no_option_that_the_field_cannot_coerce(self):
        class Form(FormFillMixin, forms.Form):
            size = forms.TypedChoiceField(choices=[("1", "Small"), ("x", "Huge")], coerce=int)

        assert Form().fill("Size: small").initial == {"size": "1"}
        assert Form().fill("Size: huge").initial == {}

    def test_says_when_nothing_fits(self):
        result = BikeForm().fill("")
        assert (result.initial, result.message) == ({}, "Nothing in this text fits the form.")

    def test_keeps_only_as_many_items_as_the_field_takes(self, monkeypatch):
        tags = Suggestion(Status.SURE, ("lightweight", "commuter", "vintage", "restored"))
        filled = Filled(defaultdict(lambda: Suggestion(Status.EMPTY), tags=tags), Span(0, 0))
        monkeypatch.setattr("formfill.engine.filling.fill", lambda *args, **kwargs: filled)
        assert BikeForm().fill("").initial == {"tags": "lightweight, commuter, vintage"}

    def test_refuses_too_long_a_text(self):
        with pytest.raises(TextTooLongError):
            BikeForm().fill("a" * 100_001)

    def test_works_in_async_code(self):
        assert async_to_sync(BikeForm().afill)(TEXT).initial["city"] == "Porto"

    def test_alternatives_need_no_database_in_async_code(self):
        class Form(FormFillMixin, forms.Form):
            price = forms.IntegerField(validators=[lambda value: Brand.objects.exists()])

        async def prices():
            field = (await Form().afill("Price: 40\nPrice: 45")).fields["price"]
            return {field.value, *(other.value for other in field.alternatives)}

        assert async_to_sync(prices)() == {40, 45}

    def test_many_gives_a_result_for_each_record(self):
        results = BikeForm().fill_many("Seller\tCity\nInes Marlow\tPorto\nTom Reyes\tLeeds")
        assert [result.initial["city"] for result in results] == ["Porto", "Leeds"]


class TestCorrections:
    def test_are_values_spans_or_empty(self):
        bell = Extra.objects.create(name="Bell")
        corrections = {
            "gears": "21",
            "extras": [str(bell.pk)],
            "seller": Span(8, 12),
            "city": {"span": [13, 19]},
            "price": None,
            "frame": {"inputs": ["f1"]},
        }
        result = BikeForm().fill(TEXT, corrections)
        assert result.initial == {
            "gears": 21,
            "extras": [bell.pk],
            "seller": "Ines",
            "city": "Marlow",
            "frame": "f1",
        }
        assert {result.fields[name].status for name in corrections} == {"corrected"}

    def test_a_half_typed_one_leaves_the_field_to_the_person(self):
        assert "price" not in BikeForm().fill(TEXT, {"price": {"inputs": ["4e"]}}).initial

    @pytest.mark.parametrize(
        "corrections",
        [
            {"colour": "secret"},
            {"advert": "secret"},
            {"gears": "secret"},
            {"price": float("nan")},
            {"brand": "secret"},
            {"extras": {"secret": 1}},
            {"seller": ["secret"]},
            {"seller": {"span": "secret"}},
            {"seller": Span(0, 999)},
        ],
    )
    def test_a_wrong_one_is_refused_without_being_quoted(self, corrections):
        with pytest.raises(CorrectionError) as caught:
            BikeForm().fill(TEXT, corrections)
        assert "secret" not in str(caught.value)


def test_a_field_may_be_removed():
    class Form(FormFillMixin, forms.Form):
        formfill_text = None
        city = forms.CharField()

    assert Form({"city": "Porto"}).is_valid()


def test_starting_rendering_and_saving_import_nothing_heavy():
    script = """
import sys, django
from django.conf import settings
settings.DATABASES["default"].update(ENGINE="django.db.backends.sqlite3", NAME=":memory:")
django.setup()
from django.core.management import call_command
call_command("migrate", run_syncdb=True, verbosity=0)
from tests.testapp.forms import BikeForm
str(BikeForm())
BikeForm({"city": "Porto", "formfill_text": "In Porto"}).save().delete()
import threading
print(threading.active_count(), *{"numpy", "scipy", "babel", "rapidfuzz"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_starting_and_loading_the_urls_do_not_import_the_rest_framework():
    script = """
import sys, django
from django.conf import settings
apps = [f"django.contrib.{app}" for app in ("admin", "auth", "contenttypes")]
settings.configure(INSTALLED_APPS=[*apps, "formfill"])
django.setup()
import formfill.urls
from django.contrib.admin import ModelAdmin, site
from django.contrib.auth.models import User
from formfill.admin import FormFillAdminMixin
type("Admin", (FormFillAdminMixin, ModelAdmin), {})(User, site).get_urls()
print("rest_framework" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_host_that_requires_every_field_does_not_require_a_paste():
    form = CallbackForm({"caller": "Ines", "day": "2031-03-04", "wait": "90"})
    for field in form.fields.values():
        field.required = True
    assert form.is_valid()
    assert "required" not in form["formfill_text"].build_widget_attrs({})
