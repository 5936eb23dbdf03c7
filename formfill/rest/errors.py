"""Every refusal as one shape of JSON: a sentence in `detail`, and a `code` for programs."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.utils.translation import gettext as _
from rest_framework import exceptions, views
from rest_framework.response import Response

from formfill.engine.results import CorrectionError, FillError, TextTooLongError, TooManyRecordsError
from formfill.tokens import TokenError

CODES = {
    TextTooLongError: "text_too_long",
    TooManyRecordsError: "too_many_records",
    CorrectionError: "bad_correction",
}


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


class FormUnavailable(exceptions.APIException):
    status_code = 409
    default_code = "form_unavailable"


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, FillError):
        error = exceptions.ValidationError(str(error), CODES.get(type(error)))
    elif isinstance(error, TokenError):
        error = exceptions.PermissionDenied(str(error), error.code)
    elif isinstance(error, RequestDataTooBig):
        error = TooLarge(_("The request is too large."))
    response = views.exception_handler(error, context)
    if response is not None:
        detail = error.detail if isinstance(error, exceptions.APIException) else response.data["detail"]
        response.data = _first_cause(detail)
    return response


def _first_cause(detail: Any, path: tuple[str, ...] = ()) -> dict[str, str]:
    """The first of DRF's nested messages, after the path to the part of the body that it is about."""
    if isinstance(detail, dict):
        key, inner = next(iter(detail.items()))
        return _first_cause(inner, path if key == "non_field_errors" else (*path, str(key)))
    if isinstance(detail, list):
        return _first_cause(next(filter(None, detail)), path)
    return {"detail": f"{'.'.join(path)}: {detail}" if path else str(detail), "code": detail.code}
