"""JSON in and out, for any text at all."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import parsers, renderers
from rest_framework.exceptions import ParseError


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError(_("The JSON is nested too deeply.")) from None


class JSONRenderer(renderers.JSONRenderer):
    # A lone surrogate can be escaped, but has no UTF-8 form.
    ensure_ascii = True
