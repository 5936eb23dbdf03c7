"""Taking a text from the "paste text" page to the add or change form."""

from dataclasses import dataclass, field
from typing import Any, Self

from django.contrib.admin import ModelAdmin
from django.db.models import Model
from django.http import HttpRequest

from formfill.admin.access import form_filler, is_throttled
from formfill.engine.results import MAX_CHARACTERS
from formfill.learning.encoding import storable
from formfill.schema.source import TEXT_FIELD


@dataclass(frozen=True)
class Paste:
    text: str = field(repr=False)
    scripted: bool

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        if (text := request.POST.get("_formfill_paste")) is None:
            return None
        return cls(storable(text.replace("\r\n", "\n")), "_formfill_unscripted" not in request.POST)

    def put_into(self, form: Any, admin: "ModelAdmin[Any]", request: HttpRequest, row: Model | None) -> None:
        form.initial[TEXT_FIELD] = self.text
        # The widget fills from the text as the page loads, and shows what it did. Without it, we do.
        if not self.scripted and len(self.text) <= MAX_CHARACTERS and not is_throttled(request):
            for name, value in form_filler(admin, request, row).fill(self.text).initial.items():
                if row is None or form.initial.get(name) in (None, "", []):
                    form.initial[name] = value
