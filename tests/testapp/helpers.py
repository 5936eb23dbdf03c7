from django import forms
from django.apps import apps
from django.db import DEFAULT_DB_ALIAS

from formfill.learning.loading import serving
from formfill.learning.subjects import Learner
from formfill.schema import FillOptions, Source
from tests.testapp.forms import BikeForm

BIKES = Learner("testapp.bike")


def source_of(model=None, options=None, **fields):
    return Source("test", fields, options or FillOptions(), model)


def adapter_of(field: forms.Field, **options):
    return source_of(options=FillOptions(**options), it=field).adapters["it"]


def save(form_class=BikeForm, text="", form_kwargs=None, **data):
    form = form_class({**data, "formfill_text": text}, **(form_kwargs or {}))
    assert form.is_valid(), form.errors
    return form.save()


def model_for(source, tenant=None):
    with serving(source, tenant) as model:
        return model


def outcome(result):
    return {name: (f.value, f.confidence, f.spans, f.status) for name, f in result.fields.items()}


def everything_stored(using=DEFAULT_DB_ALIAS):
    tables = apps.get_app_config("formfill").get_models()
    return repr([list(table.objects.using(using).values_list()) for table in tables])
