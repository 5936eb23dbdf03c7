import pytest
from django import forms
from django.contrib import admin
from django.core.exceptions import ImproperlyConfigured
from rest_framework import serializers, viewsets

from formfill.admin import FormFillAdminMixin
from formfill.checks import check_entries, check_settings
from formfill.forms import FormFillMixin
from formfill.rest import FormFillViewSetMixin
from formfill.tenants import Tenants
from tests.testapp.models import Bike, Prospect

urlpatterns = []


class HalfIsolated(Tenants):
    isolated = True


def found():
    return {message.id.removeprefix("formfill.") for message in [*check_settings(), *check_entries()]}


def test_a_right_set_up_passes():
    assert found() == set()


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"QUEUES": "slow"}, "E001"),
        ({"USER_RATE": "fast"}, "E002"),
        ({"EXAMPLE_DAYS": "30"}, "E002"),
        ({"CACHE_MB": -1}, "E002"),
        ({"TENANTS": "nowhere.Tenants"}, "E003"),
        ({"TENANTS": "builtins.dict"}, "E003"),
        ({"TENANTS": f"{__name__}.HalfIsolated"}, "E004"),
        ({"TENANTS": None}, "W003"),
    ],
)
def test_a_wrong_setting_is_reported(settings, given, expected):
    settings.FORMFILL = {**settings.FORMFILL, **given}
    assert found() == {expected}


@pytest.mark.parametrize(
    ("owner", "options", "expected"),
    [
        (Bike, {"name": "bike"}, "E005"),
        (Bike, {"name": "a/b"}, "E006"),
        (Bike, {"excludes": ["city"]}, "E007"),
        (Bike, {"exclude": "city"}, "E008"),
        (Bike, {"synonyms": {"brand": {"Kestrel": "KC"}}}, "E008"),
        (Bike, {"source": "price"}, "E010"),
        (Bike, {"scope": "extras"}, "E011"),
        (Bike, {"scope": "city__name"}, "E011"),
        (Prospect, {"scope": "town"}, "E012"),
        (Bike, {"exclude": ["cty"]}, "W002"),
    ],
)
def test_a_wrong_option_is_reported(owner, options, expected):
    class Form(FormFillMixin, forms.ModelForm):
        FormFill = type("FormFill", (), options)

        class Meta:
            model = owner
            fields = "__all__"

    assert found() == {expected}


def test_the_mixin_must_come_first():
    class Form(forms.Form, FormFillMixin):
        pass

    assert found() == {"E009"}


@pytest.mark.parametrize(
    "bases", [(admin.ModelAdmin, FormFillAdminMixin), (viewsets.ModelViewSet, FormFillViewSetMixin)]
)
def test_an_admins_or_a_viewsets_mixin_must_come_first_too(bases):
    with pytest.raises(ImproperlyConfigured, match=f"List {bases[1].__name__} first"):
        type("Late", bases, {})


@pytest.mark.parametrize(("name", "expected"), [("city", set()), ("extra", set()), ("cty", {"W002"})])
class TestAMisspeltName:
    def test_in_an_admin(self, name, expected):
        class Admin(FormFillAdminMixin, admin.ModelAdmin):
            form = type("Form", (forms.ModelForm,), {"extra": forms.CharField()})
            FormFill = type("FormFill", (), {"exclude": [name]})

        Admin(Bike, admin.site)
        assert found() == expected

    def test_in_a_viewset(self, name, expected):
        class ViewSet(FormFillViewSetMixin, viewsets.ModelViewSet):
            queryset = Bike.objects.all()
            serializer_class = type("Bikes", (serializers.Serializer,), {"extra": serializers.CharField()})
            FormFill = type("FormFill", (), {"exclude": [name]})

        assert found() == expected


def test_missing_urls_are_reported(settings):
    settings.ROOT_URLCONF = __name__
    assert found() == {"W001"}
