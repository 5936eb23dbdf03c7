"""The REST API, and the mixin that gives a host's own viewset a `fill` action."""

from importlib import import_module

from django.apps import apps

from formfill.rest.viewsets import FormFillViewSetMixin

__all__ = ["FormFillViewSetMixin"]

if apps.is_installed("drf_spectacular"):
    import_module("formfill.rest.openapi")
