"""formfill's own tables. None has a foreign key to the host's, which may be in another database."""

from typing import Any, ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class PrimaryManager(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        queryset = super().get_queryset()
        # Claims and marks cannot be read from a replica that lags.
        queryset._for_write = True  # type: ignore[attr-defined]
        return queryset


class Owned(models.Model):
    # A model's label, or a plain form's key.
    subject = models.CharField(max_length=200)
    # Empty where the subject has no tenants.
    tenant = models.CharField(max_length=200, blank=True)

    objects: ClassVar[PrimaryManager] = PrimaryManager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.subject} {self.tenant}".strip()


class Example(Owned):
    """A pasted text that was saved."""

    # The primary key of the saved row. Empty for a plain form.
    row = models.CharField(max_length=255, blank=True)
    text = models.TextField()
    # The fields that the form had, and those among them whose suggestion nobody looked at.
    fields = models.JSONField(default=list)
    unreviewed = models.JSONField(default=list)
    # The values that no column holds.
    values = models.JSONField(default=dict)
    # A seal for each saved column. Once one is broken, the text may hold what was meant to be erased.
    digests = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["subject", "tenant"]), models.Index(fields=["subject", "row"])]


class Mark(Owned):
    """Work for the next refresh."""

    class Reason(models.TextChoices):
        ADDED = "added"
        CHANGED = "changed"
        PASTED = "pasted"
        ERASED = "erased"
        REQUESTED = "requested"

    reason = models.CharField(max_length=10, choices=Reason)
    row = models.CharField(max_length=255, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["subject", "tenant", "reason"])]


class LearnedModel(Owned):
    """The one stored model of a subject and tenant, and how its refreshes went."""

    data = models.BinaryField(default=b"")
    version = models.PositiveIntegerField(default=0)
    # Digests of the fields and the format that it was trained for, and of the rows within its reach.
    signature = models.CharField(max_length=64, blank=True)
    rows = models.PositiveBigIntegerField(default=0)
    trained_rows = models.PositiveBigIntegerField(default=0)
    examples = models.PositiveIntegerField(default=0)
    accuracy = models.JSONField(default=dict)
    refreshed = models.DateTimeField(null=True)
    rebuilt = models.DateTimeField(null=True)
    rebuild_seconds = models.FloatField(default=0)
    # Of the rows that were counted, and when the table last matched it.
    checksum = models.BigIntegerField(default=0)
    checked = models.DateTimeField(null=True)

    error = models.CharField(max_length=300, blank=True)
    # Refreshes in a row that failed, or were dropped because something was erased meanwhile.
    setbacks = models.PositiveIntegerField(default=0)
    # Only the holder of the claim may store a model, and no other refresh starts before `busy_until`.
    claim = models.CharField(max_length=32, blank=True)
    busy_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        verbose_name = _("learned model")
        verbose_name_plural = _("learned models")
        constraints = [models.UniqueConstraint(fields=["subject", "tenant"], name="formfill_one_model")]


class Confirmation(models.Model):
    """A review table that was saved, so that confirming it twice saves once."""

    key = models.UUIDField(primary_key=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.key)
