"""A field of the admin's form as a column of the review table."""

import copy
from functools import cached_property
from typing import Any

from django import forms
from django.contrib.admin.widgets import AutocompleteMixin, ForeignKeyRawIdWidget
from django.forms.utils import flatatt
from django.forms.widgets import ChoiceWidget, Input
from django.http import QueryDict
from django.utils.choices import flatten_choices
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

from formfill.admin.review.table import Texts
from formfill.schema import FormControl
from formfill.schema.controls import Inputs

# A longer list is sent once for the column, and a cell holds only its own options until it is used.
FEW_OPTIONS = 30
NOTHING = "—"


class Column:
    def __init__(self, name: str, field: forms.Field) -> None:
        self.name = name
        self.control = FormControl(name, field)
        self.label = self.control.label
        self.required = field.required
        self.widget: Any = self.control.widget
        self.multiple = getattr(self.widget, "allow_multiple_selected", False)
        # The page, which holds every value, is no place for a password; nor can it hold files.
        self.carried = not (self.widget.needs_multipart_form or isinstance(self.widget, forms.PasswordInput))
        self.editable = self.carried and not (field.disabled or self.widget.is_hidden)

    def texts_of(self, inputs: Inputs) -> Texts:
        texts: Texts = []
        for value in inputs.values():
            if isinstance(value, bool):
                value = "on" if value else ""
            texts += value if isinstance(value, list) else [value]
        return [text for text in texts if text] if self.multiple else texts

    def read(self, data: QueryDict, prefix: str) -> Texts:
        if self.multiple:
            return data.getlist(prefix + self.name)
        return [data.get(prefix + name, "").replace("\r\n", "\n") for name in self.control.input_names()]

    def write(self, data: QueryDict, texts: Texts) -> None:
        if self.multiple:
            data.setlist(self.name, texts)
        else:
            data.update(dict(zip(self.control.input_names(), texts or self._blank, strict=False)))

    def same(self, one: Texts, other: Texts) -> bool:
        if self.multiple:
            return set(one) == set(other)
        return (one or self._blank) == (other or self._blank)

    def slug_of(self, texts: Texts) -> Texts:
        field = self.control.field
        slug = slugify(" ".join(texts).casefold(), getattr(field, "allow_unicode", False))
        return [slug[: getattr(field, "max_length", None)].rstrip("-")]

    @property
    def _blank(self) -> Texts:
        return [""] * len(self.control.input_names())

    @property
    def media(self) -> forms.Media:
        return self.widget.media if isinstance(self.widget, AutocompleteMixin) else forms.Media()

    def render(self, prefix: str, texts: Texts, attrs: dict[str, Any]) -> SafeString:
        name = prefix + self.name
        attrs = {"id": f"id_{name}", **attrs}
        if self._options is None:
            rendered: SafeString = self._compact_widget.render(name, self.control.data_of(texts), attrs)
            return rendered
        options = self._options
        if self.shared_options:
            options = {key: options[key] for key in texts if key in options}
        lazy = {"data-options": f"formfill-options-{self.name}"} if self.shared_options else {}
        if self.multiple:
            return format_html(
                "<details><summary{}>{}</summary><div{}>{}</div></details>",
                flatatt({**attrs, "aria-label": None, "aria-invalid": None}),
                ", ".join(label for key, label in options.items() if key in texts) or NOTHING,
                flatatt({"role": "group", "aria-label": attrs["aria-label"], "data-name": name, **lazy}),
                _boxes(options, texts, name),
            )
        select = _select_options(options or {"": self._options[""]}, texts)
        return format_html("<select{}>{}</select>", flatatt({"name": name, **attrs, **lazy}), select)

    @cached_property
    def shared_options(self) -> str:
        if self._options is None or len(self._options) <= FEW_OPTIONS:
            return ""
        return _boxes(self._options, [], "") if self.multiple else _select_options(self._options, [])

    @cached_property
    def _options(self) -> dict[str, str] | None:
        """Labels by key, read once for all rows. None if the widget lists no options."""
        if not isinstance(self.widget, ChoiceWidget) or isinstance(self.widget, AutocompleteMixin):
            return None
        choices: Any = flatten_choices(self.widget.choices)
        options = {"" if key is None else str(key): str(label) for key, label in choices}
        if self.multiple:
            return options
        return (
            options
            if isinstance(self.widget, forms.NullBooleanSelect)
            else {"": "", **options} | {"": NOTHING}
        )

    @cached_property
    def _compact_widget(self) -> Any:
        """The field's widget, without the captions, links and editors that a cell has no room for."""
        if isinstance(self.widget, forms.Textarea):
            return forms.Textarea({"rows": 2, "cols": 30})
        widget = copy.deepcopy(self.widget)
        if isinstance(widget, forms.MultiWidget):
            widget.template_name = forms.MultiWidget.template_name
        elif isinstance(widget, Input) and not isinstance(widget, ForeignKeyRawIdWidget):
            widget.template_name = Input.template_name
        return widget


def _select_options(options: dict[str, str], chosen: Texts) -> SafeString:
    parts = ((key, " selected" if key in chosen else "", label) for key, label in options.items())
    return format_html_join("", '<option value="{}"{}>{}</option>', parts)


def _boxes(options: dict[str, str], chosen: Texts, name: str) -> SafeString:
    parts = ((name, key, " checked" if key in chosen else "", label) for key, label in options.items())
    return format_html_join("", '<label><input type="checkbox" name="{}" value="{}"{}>{}</label>', parts)
