"""What the user of a request may do with a model."""

from typing import Any

from django.contrib.auth import get_permission_codename
from django.db.models import Model
from django.http import HttpRequest


def user_of(request: HttpRequest) -> Any:
    """None for an anonymous caller, whatever the host's UNAUTHENTICATED_USER is."""
    return request.user if request.user and request.user.is_authenticated else None


def may(request: HttpRequest, action: str, model: type[Model] | None) -> bool:
    # Users that an API key or a stateless token stands for may have no permissions at all.
    has_perm = getattr(user_of(request), "has_perm", None)
    if model is None or has_perm is None:
        return False
    return bool(has_perm(f"{model._meta.app_label}.{get_permission_codename(action, model._meta)}"))
