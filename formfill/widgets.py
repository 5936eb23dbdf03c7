"""The paste box, which brings the review interface with it."""

from collections.abc import Callable
from typing import Any

from django import forms


class PasteWidget(forms.Textarea):
    # Set by the mixin for each form instance, and called only when the widget is rendered.
    context: Callable[[], dict[str, Any]] | None = None
