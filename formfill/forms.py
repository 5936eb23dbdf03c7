"""The mixin that gives a form its paste box and its `fill()`."""

import json
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

from asgiref.sync import sync_to_async
from django import forms
from django.conf import settings
from django.db.models import Model
from django.forms.forms import DeclarativeFieldsMetaclass
from django.http import HttpRequest
from django.urls import NoReverseMatch, URLResolver, get_resolver, get_script_prefix, get_urlconf, reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from formfill import filling, registry, tokens
from formfill.faults import contained
from formfill.learning import keeping
from formfill.learning.encoding import digest
from formfill.results import FillResult
from formfill.schema import FillOptions, Source
from formfill.schema.source import TEXT_FIELD
from formfill.widgets import MARKS_FIELD, PasteWidget

if TYPE_CHECKING:
    _Base = forms.BaseForm
else:
    # Django collects a mixin's fields only if it has this metaclass.
    _Base = DeclarativeFieldsMetaclass("_Base", (), {})


class PasteField(forms.Field):
    """Takes any text, and never makes a form invalid or changed."""

    widget = PasteWidget

    def clean(self, value: Any) -> Any:
        # Even where the host's __init__ makes every field required, or gives each a validator.
        return value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class FormFillMixin(_Base):
    formfill_text = PasteField(label=_("Paste text"), required=False)

    base_fields: ClassVar[dict[str, forms.Field]]
    formfill_key: ClassVar[str] = ""
    formfill_options: ClassVar[FillOptions] = FillOptions()
    # Where the widget sends its text, if not to `formfill.urls`. Such a view is sent no token.
    formfill_url: str | None = None
    formfill_many_url: str | None = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.formfill_options = FillOptions.read(getattr(cls, "FormFill", None))
        if not issubclass(cls, forms.BaseForm):
            return
        is_model_form = issubclass(cls, forms.BaseModelForm)
        model = getattr(getattr(cls, "Meta", None), "model", None) if is_model_form else None
        if not registry.is_generated(cls):
            own = vars(cls).get("FormFill")
            cls.formfill_key = (own and vars(own).get("name")) or registry.default_key(cls)
            if model or not is_model_form:
                cls._formfill_register(f"{cls.__module__}.{cls.__qualname__}", model)
        elif model and (key := _factory_key(cls, model)):
            cls.formfill_key = key
            # A view may call the factory for each request.
            if key not in registry.forms():
                parent = cls.__bases__[0]
                cls._formfill_register(f"{parent.__module__}.{parent.__qualname__} ({key})", model)

    @classmethod
    def _formfill_register(cls, origin: str, model: type[Model] | None) -> None:
        options, source = cls.formfill_options, cls.formfill_bare_source
        registry.register(registry.Entry(cls.formfill_key, origin, model, options, source, cls))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if field := self.fields.get(TEXT_FIELD):
            # Weakly, so that a form is freed at once and costs the garbage collector nothing.
            field.widget.context = partial(type(self)._formfill_context, weakref.proxy(self))
            if TEXT_FIELD not in (kwargs.get("field_order") or self.field_order or ()):
                self.fields = {TEXT_FIELD: field, **self.fields}

    @classmethod
    def for_request(cls, request: HttpRequest) -> Self:
        """Build the form for the fill endpoint. Override it if your view passes the form arguments."""
        return cls()

    def fill(
        self,
        text: str,
        corrections: Mapping[str, Any] | None = None,
        *,
        tenant: object = None,
        trusted: bool = True,
    ) -> FillResult:
        """Suggest values from the text. Neither the form nor the database is changed."""
        return filling.fill(self.formfill_source(), text, corrections, tenant=tenant, trusted=trusted)

    def fill_many(
        self, text: str, corrections: Sequence[Mapping[str, Any] | None] = (), **options: Any
    ) -> list[FillResult]:
        """One result for each record in the text. The options are those of `filling.fill_many`."""
        return filling.fill_many(self.formfill_source(), text, corrections, **options)

    async def afill(self, *args: Any, **kwargs: Any) -> FillResult:
        def fill() -> FillResult:
            result = self.fill(*args, **kwargs)
            # Alternatives are validated when first read, and a validator may query the database.
            for field in result.fields.values():
                field.alternatives  # noqa: B018
            return result

        return await sync_to_async(fill)()

    def keep_example(self, row: Model | None = None, *, tenant: object = None) -> None:
        """Learn from this valid form's paste. A `ModelForm` does so by itself when its instance is saved.

        Call it for a plain form, or with the `row` that you saved in place of the form's instance.
        """
        if self.is_valid() and (paste := self._formfill_paste()):
            keeping.keep(paste, row, tenant=tenant)

    keep_example.alters_data = True  # type: ignore[attr-defined]

    def formfill_source(self) -> Source:
        return self._formfill_source(self.fields)

    @classmethod
    def formfill_bare_source(cls) -> Source:
        """Every field that the form may have, as far as that can be told with no request."""
        fields = dict(cls.base_fields)
        # A form that needs arguments can fail in any way without them.
        with suppress(Exception):
            fields.update(cls().fields)
        return cls._formfill_source(fields)

    @classmethod
    def _formfill_source(cls, fields: Mapping[str, forms.Field]) -> Source:
        model = cls._meta.model if issubclass(cls, forms.BaseModelForm) else None
        key = cls.formfill_key or (model._meta.label if model else "")
        return Source(key, fields, cls.formfill_options, model)

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and isinstance(self, forms.BaseModelForm):
            # The admin and many views save the instance later, and some never do.
            keeping.keep_when_saved(None if self.errors else self._formfill_paste(), self.instance)

    def _clean_fields(self) -> None:
        super()._clean_fields()  # type: ignore[misc]
        # Before clean() runs, so that no host code meets the paste among its own data.
        self.cleaned_data.pop(TEXT_FIELD, None)

    def _formfill_paste(self) -> keeping.Paste | None:
        text = self.data.get(self.add_prefix(TEXT_FIELD))
        if not text or not isinstance(text, str):
            return None
        try:
            marks = json.loads(self._formfill_marks())
        except (ValueError, RecursionError):
            marks = None
        if not isinstance(marks, dict):
            marks = {}
        if marks.get("keep") is False:
            return None
        unreviewed = marks.get("unreviewed")
        return keeping.Paste(
            self.formfill_source(),
            text,
            self.cleaned_data,
            unreviewed if isinstance(unreviewed, list) else (),
        )

    def _formfill_marks(self) -> str:
        marks = self.data.get(self.add_prefix(MARKS_FIELD))
        return marks if isinstance(marks, str) else ""

    def _formfill_context(self) -> dict[str, Any]:
        """What the script needs. It holds no prefix, since a formset's rows are cloned and renumbered."""
        source = self.formfill_source()
        instance = getattr(self, "instance", None)
        many_url = self.formfill_many_url
        if not many_url and self.prefix:  # Only a formset's rows are filled many at once.
            many_url = _url("formfill:fill-many", source.key)
        return {
            "token": None if self.formfill_url else tokens.issue(source),
            "url": self.formfill_url or _url("formfill:fill", source.key),
            "manyUrl": many_url,
            "keeps": keeping.keeps(source),
            "editing": isinstance(instance, Model) and not instance._state.adding,
            "typed": self._formfill_typed(),
            "marks": self._formfill_marks(),
            "renamed": self._formfill_renamed(),
        }

    def _formfill_typed(self) -> list[str]:
        # A field may raise over data that failed its validation, and the page must still show the error.
        with contained("tell which fields were typed in"):
            return self.changed_data if self.is_bound else []
        return list(self.fields)

    def _formfill_renamed(self) -> dict[str, str]:
        """A host may override `add_prefix` to give its inputs other names."""
        if type(self).add_prefix is forms.BaseForm.add_prefix:
            return {}
        prefix = self.add_prefix(TEXT_FIELD).removesuffix(TEXT_FIELD)
        return {name: self.add_prefix(name).removeprefix(prefix) for name in self.fields}


def _factory_key(form_class: Any, model: type[Model]) -> str | None:
    """A generated class keeps its parent's key, unless the parent is no form of this model."""
    key, meta = form_class.formfill_key, form_class.Meta
    parent = registry.forms().get(key)
    # The admin's callback is bound to one request, so no other may be given the fields that it made.
    if not key or (parent and parent.model is model) or getattr(meta, "formfield_callback", None):
        return None
    fields = [sorted(getattr(meta, option, None) or ()) for option in ("fields", "exclude")]
    return f"{key}.{model._meta.label_lower}.{digest(fields)[:6]}"


def _url(view: str, key: str) -> str | None:
    if not getattr(settings, "ROOT_URLCONF", None):
        return None
    return _reversed(view, key, get_resolver(get_urlconf()), get_script_prefix(), get_language())


@lru_cache(maxsize=512)
def _reversed(view: str, key: str, resolver: URLResolver, prefix: str, language: str | None) -> str | None:
    """The last three are what else `reverse` depends on."""
    try:
        return reverse(view, kwargs={"name": key})
    except NoReverseMatch:
        return None
