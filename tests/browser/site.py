"""Pages that lay a form out in the ways that the demo does not. Everything else is the demo's."""

from django import forms
from django.http import HttpResponse
from django.template import engines
from django.urls import include, path
from django.utils.translation import get_language_bidi

from formfill.forms import FormFillMixin


def options(*labels):
    return [(label.lower(), label) for label in labels]


class PersonForm(FormFillMixin, forms.Form):
    name = forms.CharField()
    email = forms.EmailField(required=False)
    city = forms.CharField(required=False, initial="Springfield")


class RenamedForm(PersonForm):
    def add_prefix(self, field_name):
        return super().add_prefix({"email": "mail"}.get(field_name, field_name))


class EventForm(FormFillMixin, forms.Form):
    room = forms.ChoiceField(choices=[("", "-"), *options("Library", "Garden")], required=False)
    format = forms.ChoiceField(choices=options("Lecture", "Workshop"), widget=forms.RadioSelect)
    languages = forms.MultipleChoiceField(choices=options("Dutch", "French", "Polish"))
    equipment = forms.MultipleChoiceField(
        choices=options("Projector", "Microphone", "Whiteboard"), widget=forms.CheckboxSelectMultiple
    )
    catering = forms.BooleanField(required=False)
    recorded = forms.NullBooleanField()
    starts = forms.SplitDateTimeField()
    seats = forms.IntegerField()


PAGE = """{% load static crispy_forms_tags %}<!doctype html>
<html lang="en" dir="{{ rtl|yesno:'rtl,ltr' }}"><title>Test</title><link rel="icon" href="data:,">
<meta name="htmx-config" content='{"includeIndicatorStyles": false}'>
<main><h1>Test</h1>BODY</main></html>"""

FORM = '<form method="post" novalidate>{%% csrf_token %%}%s<button>Save</button></form>'

LAYOUTS = {
    "div": FORM % "{{ person }}",
    "p": FORM % "{{ person.as_p }}",
    "table": FORM % "<table>{{ person.as_table }}</table>",
    "crispy": FORM % "{{ person|crispy }}",
    "by-hand": FORM % "{{ person.name }} {{ person.email }} {{ person.formfill_text }}",
    "renamed": FORM % "{{ renamed }}",
    "media": "{{ person.media }}" + FORM % "{{ person }}",
    "stacked": FORM.replace("<form", '<form data-formfill-layout="stacked"') % "{{ person }}",
    "two-forms": FORM % "{{ host }}" + FORM % "{{ guest }}",
    "two-prefixes": FORM % "{{ host }}{{ guest }}",
    "formset": FORM % "{{ people }}",
    "hidden-empty-form": FORM
    % """{{ event }}{{ people.management_form }}
        <div hidden data-formfill-empty><fieldset>{{ people.empty_form }}</fieldset></div>""",
    "htmx": """<script src="{% static 'django_htmx/htmx-2.min.js' %}"></script>
        <button hx-get="/layouts/div/" hx-select="form" hx-target="#place">Load</button>
        <div id="place"></div>""",
    "event": FORM % "{{ event }}",
    "select2": """<link rel="stylesheet" href="{% static 'admin/css/vendor/select2/select2.css' %}">
        <script src="{% static 'admin/js/vendor/jquery/jquery.js' %}"></script>
        <script src="{% static 'admin/js/vendor/select2/select2.full.js' %}"></script>"""
    + FORM % "{{ event }}",
}


def layout(request, name):
    context = {
        "person": PersonForm(request.POST or None),
        "host": PersonForm(prefix="host"),
        "guest": PersonForm(prefix="guest"),
        "people": forms.formset_factory(PersonForm, extra=0 if "empty" in name else 2, max_num=2)(),
        "renamed": RenamedForm(prefix="a"),
        "event": EventForm(),
        "rtl": get_language_bidi(),
    }
    template = engines["django"].from_string(PAGE.replace("BODY", LAYOUTS[name]))
    return HttpResponse(template.render(context, request))


urlpatterns = [path("layouts/<name>/", layout), path("", include("demo_site.urls"))]
