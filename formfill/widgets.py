"""The paste box, which brings the review interface with it."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.templatetags.static import static
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from formfill.engine.results import MAX_CHARACTERS
from formfill.schema.source import TEXT_FIELD

MARKS_FIELD = "formfill_marks"
STYLES, SCRIPT = "formfill/formfill.css", "formfill/formfill.js"
# Browsers drop the first line break of a text area, so a text that starts with one needs another.
TEXTAREA = '<textarea name="{}"{}>\n{}</textarea>'
# Phrasing content only, so that it survives inside the <p> of as_p.
BOX = """<link rel="stylesheet" href="{styles}">
<formfill-paste data-config="{config}" data-strings="{strings}">
{textarea}
<input type="hidden" name="{marks_name}" value="{marks}" autocomplete="off">
</formfill-paste>
<script type="module" src="{script}"></script>"""


class PasteWidget(forms.Textarea):
    """It has no template: its markup belongs to its script, and so it suits every form renderer."""

    # Set by the mixin for each form instance, and called only when the widget is rendered.
    context: Callable[[], dict[str, Any]] | None = None

    class Media:
        # The markup loads these too. Media serves pages that insert the form with innerHTML.
        css = {"all": [STYLES]}
        js = [forms.Script(SCRIPT, type="module")]

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"rows": 3, "dir": "auto", "spellcheck": "false", **(attrs or {})})

    def use_required_attribute(self, initial: Any) -> bool:
        return False

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        textarea = format_html(TEXTAREA, name, attributes, self.format_value(value) or "")
        if self.context is None:
            return textarea
        config = {**self.context(), "limit": MAX_CHARACTERS}
        marks = config.pop("marks")
        return format_html(
            BOX,
            styles=static(STYLES),
            script=static(SCRIPT),
            config=_json(config),
            strings=_escaped_strings(get_language()),
            textarea=textarea,
            marks_name=name.removesuffix(TEXT_FIELD) + MARKS_FIELD,
            marks=marks,
        )


_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


@lru_cache(maxsize=32)
def _escaped_strings(language: str | None) -> SafeString:
    """In the active language, which the caller names for the cache's sake."""
    return escape(_json(_strings()))


def _strings() -> dict[str, str]:
    # Catalogues are merged, so without a context our "Clear" would also relabel the host's file inputs.
    return {
        "title": _("Paste text"),
        "placeholder": _("Paste a text here, or drop a text file, to fill in the form."),
        "keep": _("Keep this text when the form is saved, to improve later suggestions"),
        "hint": _("Select any text to send or drag it to a field."),
        "next": _("Check next"),
        "acceptAll": _("Accept all"),
        "undo": pgettext("formfill", "Undo"),
        "clear": pgettext("formfill", "Clear"),
        "retry": _("Try again"),
        "send": _("Send to a field"),
        "goTo": _("Go to %(field)s"),
        "sure": pgettext("formfill", "Sure"),
        "check": pgettext("formfill", "Check"),
        "inferred": pgettext("formfill", "Inferred"),
        "candidate": _("Left blank"),
        "offered": _("The text differs"),
        "corrected": pgettext("formfill", "Corrected"),
        "accepted": pgettext("formfill", "Accepted"),
        "empty": pgettext("formfill", "Not found"),
        "changed": pgettext("formfill", "Changed"),
        "accept": pgettext("formfill", "Accept"),
        "use": _("Use “%(value)s”"),
        "add": _("Add “%(value)s”"),
        "useSelection": _("Use the selected text"),
        "leaveEmpty": _("Leave empty"),
        "implied": _("The text implies this, but does not say it."),
        "rowField": _("%(field)s, row %(number)s"),
        "busy": _("Reading the text…"),
        "filled": _("Fields filled: %(count)s."),
        "left": _("Left to check: %(count)s."),
        "done": _("Nothing left to check."),
        "alsoChanged": _("Also changed: %(fields)s."),
        "undone": _("Undone."),
        "noRoom": _("Items left out, since no more rows can be added: %(count)s."),
        "repeats": _("New rows that repeat a saved one: %(count)s."),
        "unreadable": _("The selected text does not fit %(field)s."),
        "tooLong": _("The text is too long. Shorten it to %(limit)s characters."),
        "notText": _("That file is not plain text."),
        "expired": _(
            "This page has been open too long to fill in more. "
            "You can still finish the form and save it, or copy your text and reload the page."
        ),
        "failed": _("The form could not be filled in just now. Nothing you entered was lost."),
    }
