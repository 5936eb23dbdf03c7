"""Giving the admin's generated forms the paste box, whatever class the host made them from."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.admin.options import BaseModelAdmin, InlineModelAdmin
from django.contrib.admin.utils import flatten, flatten_fieldsets
from django.forms import ALL_FIELDS, modelform_factory
from django.forms.models import modelform_defines_fields

from formfill import registry
from formfill.forms import FormFillMixin
from formfill.schema import FillOptions, Source
from formfill.schema.source import TEXT_FIELD

Fieldset = tuple[Any, dict[str, Any]]


def equipped(form: Any, admin: "BaseModelAdmin[Any]", prepopulated: Collection[str]) -> Any:
    """A subclass of the form that has the mixin, and the options of both the admin and the form."""
    options: Any = _options(admin, form)
    if prepopulated:
        # The admin's own script makes these from other fields, and stops once another writes to them.
        options.exclude = [*FillOptions.read(options).exclude, *prepopulated]
    bases = (form,) if issubclass(form, FormFillMixin) else (FormFillMixin, form)
    namespace = {"__module__": __name__, "FormFill": options}
    subclass: Any = type(form.__name__, bases, namespace)
    # The metaclass has built the fields afresh, without what another admin class did to them.
    box = {name: field for name, field in subclass.base_fields.items() if name == TEXT_FIELD}
    subclass.base_fields = box | form.base_fields
    return subclass


def _options(*owners: Any) -> type:
    declared = dict.fromkeys(owner.FormFill for owner in owners if hasattr(owner, "FormFill"))
    return type("FormFill", tuple(declared), {})


def without_box(fields: Iterable[Any]) -> list[Any]:
    return [field for field in fields if field != TEXT_FIELD]


def fieldsets_without_box(fieldsets: Iterable[Fieldset]) -> list[Fieldset]:
    return [(name, {**options, "fields": without_box(options["fields"])}) for name, options in fieldsets]


def announce(admin: "BaseModelAdmin[Any]") -> None:
    """Have the admin's model learned, though its form exists only during a request."""
    model, admin_class = admin.model, type(admin)
    registry.register(
        registry.Entry(
            key=model._meta.label,
            # One admin class may serve several models.
            origin=f"{admin_class.__module__}.{admin_class.__qualname__} ({model._meta.label})",
            model=model,
            options=FillOptions.read(_options(admin, admin.form)),
            source=lambda: _bare_source(admin),
            declared=getattr(admin.form, "declared_fields", ()),
        )
    )


def _bare_source(admin: "BaseModelAdmin[Any]") -> Source:
    """The fields that the admin's attributes allow. Its methods cannot be asked without a request."""
    listed = flatten_fieldsets(admin.fieldsets) if admin.fieldsets else flatten(admin.fields or ())
    every = listed or not modelform_defines_fields(admin.form)
    form = modelform_factory(
        admin.model,
        admin.form,
        fields=ALL_FIELDS if every else None,
        # With a callback, as the admin's own have, the class is not served by `formfill.urls`.
        formfield_callback=lambda column, **options: column.formfield(**options),
    )
    source: Source = equipped(form, admin, admin.prepopulated_fields).formfill_bare_source()
    unlisted = source.fields.keys() - listed if listed else ()
    return source.without([*unlisted, *(admin.exclude or ()), *admin.readonly_fields, *_links(admin)])


def _links(admin: "BaseModelAdmin[Any]") -> list[str]:
    """The columns that tie an inline's row to its parent."""
    if not isinstance(admin, InlineModelAdmin):
        return []
    if admin.fk_name:
        return [admin.fk_name]
    keys = [
        field.name
        for field in admin.opts.concrete_fields
        if isinstance(field.related_model, type) and issubclass(admin.parent_model, field.related_model)
    ]
    return [*keys, getattr(admin, "ct_field", ""), getattr(admin, "ct_fk_field", "")]
