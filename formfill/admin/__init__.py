"""Pasting in the Django admin."""

from formfill.admin.mixin import FormFillAdminMixin

__all__ = ["FormFillAdminMixin"]
