"""System checks. None of them builds a form or queries a database."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning
from django.core.exceptions import FieldDoesNotExist
from django.db.models import CharField, TextField
from django.forms import BaseForm
from django.urls import NoReverseMatch, reverse

from formfill import registry
from formfill.conf import SETTING_TYPES, config
from formfill.forms import FormFillMixin
from formfill.learning.subjects import Subject, subjects
from formfill.schema.source import columns_of
from formfill.tenants import Tenants, tenants

RATE = re.compile(r"\d+/[smhd]\w*")
KEY = re.compile(r"[\w.-]{1,150}")


def check_settings(**kwargs: Any) -> list[CheckMessage]:
    given = getattr(settings, "FORMFILL", {})
    messages: list[CheckMessage] = []
    for name, value in given.items():
        if name not in SETTING_TYPES:
            hint = f"The settings are {', '.join(SETTING_TYPES)}."
            messages.append(Error(f"FORMFILL has no setting {name!r}.", hint, id="formfill.E001"))
        elif not _is_valid(name, value):
            hint = f"Its default is {getattr(type(config()), name)!r}."
            messages.append(Error(f"FORMFILL[{name!r}] cannot be {value!r}.", hint, id="formfill.E002"))
    return messages or list(_check_tenants())


def check_entries(**kwargs: Any) -> list[CheckMessage]:
    registry.discover()
    messages = [*_check_keys(), *_check_urls()]
    for entry in registry.entries():
        messages += [
            *_check_options(entry),
            *_check_form(entry),
            *_check_names(entry),
            *_check_columns(entry),
        ]
    for subject in subjects().values():
        messages += _check_scope(subject)
    return messages


def _is_valid(name: str, value: object) -> bool:
    expected: Any = int | float if SETTING_TYPES[name] is float else SETTING_TYPES[name]
    if not isinstance(value, expected):
        return False
    if isinstance(value, str) and name.endswith("_RATE"):
        return bool(RATE.fullmatch(value))
    return not isinstance(value, int | float) or value >= 0


def _check_tenants() -> Iterator[CheckMessage]:
    try:
        found: object = tenants()
    except (ImportError, TypeError):
        found = None
    if not isinstance(found, Tenants):
        hint = "Give the dotted path of a subclass of formfill.tenants.Tenants."
        yield Error("FORMFILL['TENANTS'] cannot be used.", hint, id="formfill.E003")
    elif found.isolated:
        for name in ("current", "all", "enter"):
            if getattr(type(found), name) is getattr(Tenants, name):
                hint = "Without it, one tenant's rows could teach another's model."
                yield Error(f"Isolated tenants need a method {name}().", hint, type(found), "formfill.E004")


def _check_keys() -> Iterator[CheckMessage]:
    origins: dict[str, str] = {}
    for entry in registry.entries():
        if entry.form_class is None:
            continue
        if (first := origins.setdefault(entry.key, entry.origin)) != entry.origin:
            hint = "Give one of them a FormFill.name of its own."
            yield Error(
                f"The key {entry.key!r} is also that of {first}.", hint, entry.origin, "formfill.E005"
            )
        if not KEY.fullmatch(entry.key):
            hint = "It goes in URLs: use letters, digits, dots, hyphens and underscores."
            yield Error(f"{entry.key!r} cannot be a form's name.", hint, entry.origin, "formfill.E006")


def _check_urls() -> Iterator[CheckMessage]:
    if registry.forms() and getattr(settings, "ROOT_URLCONF", None):
        try:
            reverse("formfill:fill", kwargs={"name": "any"})
        except NoReverseMatch:
            hint = 'Add path("formfill/", include("formfill.urls")) to the URLconf.'
            yield Warning("The paste box has no URL to send its text to.", hint, id="formfill.W001")


def _check_options(entry: registry.Entry) -> Iterator[CheckMessage]:
    options = entry.options
    for name in options.unknown:
        hint = "The options are name, exclude, lists, synonyms, public_links, source, scope and allow."
        yield Error(f"FormFill has no option {name!r}.", hint, entry.origin, "formfill.E007")
    shapes = {
        "exclude": (_is_list(options.exclude), "a list of field names"),
        "lists": (_is_list(options.lists), "a list of field names"),
        "public_links": (_is_list(options.public_links), "a list of field names"),
        "synonyms": (_are_synonyms(options.synonyms), "a dict of lists, or of dicts of lists"),
        "allow": (options.allow is None or callable(options.allow), "a function of the request"),
    }
    for name, (is_right, shape) in shapes.items():
        if not is_right:
            yield Error(f"FormFill.{name} must be {shape}.", obj=entry.origin, id="formfill.E008")


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset)


def _are_synonyms(synonyms: object) -> bool:
    return isinstance(synonyms, Mapping) and all(
        all(map(_is_list, names.values())) if isinstance(names, Mapping) else _is_list(names)
        for names in synonyms.values()
    )


def _check_form(entry: registry.Entry) -> Iterator[CheckMessage]:
    form_class = entry.form_class
    if form_class and form_class.__mro__.index(FormFillMixin) > form_class.__mro__.index(BaseForm):
        hint = "Write class MyForm(FormFillMixin, forms.ModelForm)."
        yield Error("FormFillMixin must come before the form's base.", hint, entry.origin, "formfill.E009")


def _check_names(entry: registry.Entry) -> Iterator[CheckMessage]:
    options = entry.options
    declared = entry.form_class.base_fields if entry.form_class else entry.declared
    known = {*declared, *(columns_of(entry.model) if entry.model else ())}
    for names in (options.exclude, options.lists, options.public_links, options.synonyms):
        for name in names if _is_list(names) or isinstance(names, Mapping) else ():
            if name not in known:
                hint = "If your code adds that field later, silence this check."
                yield Warning(
                    f"FormFill names an unknown field {name!r}.", hint, entry.origin, "formfill.W002"
                )


def _check_columns(entry: registry.Entry) -> Iterator[CheckMessage]:
    source, scope = entry.options.source, entry.options.scope
    if source and not (
        entry.model and isinstance(columns_of(entry.model).get(source), CharField | TextField)
    ):
        yield Error(f"FormFill.source {source!r} is not a text column.", obj=entry.origin, id="formfill.E010")
    if scope and entry.model and not _leads_to_one_value(entry.model, scope):
        hint = 'Name a column or a foreign key, or a path through foreign keys such as "invoice__company".'
        yield Error(f"FormFill.scope {scope!r} is not a field.", hint, entry.origin, "formfill.E011")


def _leads_to_one_value(model: Any, path: str) -> bool:
    for step in path.split("__"):
        try:
            field = model._meta.get_field(step)
        except (AttributeError, FieldDoesNotExist):
            return False
        if not field.concrete or field.many_to_many:
            return False
        model = field.related_model
    return True


def _check_scope(subject: Subject) -> Iterator[CheckMessage]:
    scopes = sorted({entry.options.scope for entry in subject.entries} - {""})
    if len(scopes) > 1:
        hint = "What is learned belongs to the model, so all its forms must agree."
        yield Error(
            f"The forms have different scopes: {', '.join(scopes)}.", hint, subject.name, "formfill.E012"
        )
    if scopes and not config().TENANTS:
        hint = "Set FORMFILL['TENANTS']. Until then, requests get built-in knowledge only."
        yield Warning(
            "There is a scope, but no way to tell a request's tenant.", hint, subject.name, "formfill.W003"
        )
