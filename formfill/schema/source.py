"""A form or a serializer, reduced to what filling and learning need."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, Self

from django.db.models import Field, Model
from django.forms.formsets import DELETION_FIELD_NAME, ORDERING_FIELD_NAME
from django.utils.functional import cached_property

from formfill.schema.adapters import Adapter, ListAdapter, TextAdapter
from formfill.schema.controls import Control
from formfill.schema.form_controls import FormControl
from formfill.schema.options import FillOptions
from formfill.schema.relations import RelationAdapter
from formfill.schema.table import adapter_for

TEXT_FIELD = "formfill_text"
RIGHTS = frozenset({"is_staff", "is_superuser", "groups", "permissions", "user_permissions"})
RIGHTS_MODELS = frozenset({"auth.group", "auth.permission"})
# Whole words, so as to spare "client_secretary". A capital also begins a word, as in "shopApiKeyLive".
SECRET = (
    r"((?<![a-z])|(?=[A-Z]))(?i:((api|private|secret)[_ ]?key|(api|client)[_ ]?secret"
    r"|(access|api|auth|refresh)[_ ]?token)s?)(?![a-z])"
)
SECRET_NAME = re.compile(f"(?i:pass(word|wd|phrase))|{SECRET}")
# At either end, so as to spare "Address for password resets".
PASSWORD = r"(password|passwort|kennwort|contraseña|mot de passe|\bsenha\b|palavra-passe)"
SECRET_LABEL = re.compile(rf"^{PASSWORD}|({PASSWORD}|{SECRET})\W*(\(.*)?$")


@dataclass(frozen=True)
class Source:
    """Make one for each fill: it holds the options that its fields had when first asked."""

    key: str
    fields: Mapping[str, Any]
    options: FillOptions
    model: type[Model] | None = None
    control_class: type[Control] = FormControl
    # Fields that are not filled this time. Corrections of them are ignored.
    withheld: frozenset[str] = frozenset()
    # Whether the caller may view the rows of a related table. Python code may view them all.
    may_view: Callable[[type[Model] | None], bool] | None = None

    @cached_property
    def adapters(self) -> dict[str, Adapter]:
        """The fields that may be filled and learned, by name."""
        options = self.options
        skipped = {TEXT_FIELD, DELETION_FIELD_NAME, ORDERING_FIELD_NAME, *options.exclude, *self.withheld}
        reserved = {options.source, options.scope}
        columns = dict(columns_of(self.model)) if self.model else {}
        adapters = {}
        for name, field in self.fields.items():
            if name in skipped or (adapter_class := adapter_for(field)) is None:
                continue
            column = self.control_class.column_of(name, field)
            control = self.control_class(name, field, columns.pop(column, None))
            if column in reserved or not control.writable or _is_sensitive(control, column):
                continue
            if name in options.lists and issubclass(adapter_class, TextAdapter):
                adapter_class = ListAdapter
            adapters[name] = adapter_class(control, options)
        return adapters

    def shows_parents(self, child: RelationAdapter, trusted: bool) -> bool:
        """A select lists a site's customers, but not the country of each."""
        if child.name in self.options.public_links:
            return True
        return trusted and (self.may_view is None or self.may_view(child.model))

    def without(self, names: Collection[str]) -> Self:
        return replace(self, withheld=self.withheld.union(names)) if names else self


@cache
def columns_of(model: type[Model]) -> Mapping[str, "Field[Any, Any]"]:
    return {field.name: field for field in (*model._meta.concrete_fields, *model._meta.many_to_many)}


def _is_sensitive(control: Control, column: str) -> bool:
    if column in RIGHTS or _names_a_secret(f"{control.name} {column} {control.autocomplete}", control.label):
        return True
    if column == "is_active" and control.model_field and hasattr(control.model_field.model, "USERNAME_FIELD"):
        return True
    queryset = control.queryset()
    related: Any = None if queryset is None else queryset.model
    return related is not None and _holds_rights(related)


@lru_cache(maxsize=4096)
def _names_a_secret(names: str, label: str) -> bool:
    return bool(SECRET_NAME.search(names) or SECRET_LABEL.search(label.lower()))


@cache
def _holds_rights(model: type[Model]) -> bool:
    tables = model._meta.concrete_model or model, *model._meta.parents
    return any(table._meta.label_lower in RIGHTS_MODELS for table in tables)
