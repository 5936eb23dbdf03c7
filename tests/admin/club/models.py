import uuid

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models


class Team(models.Model):
    name = models.CharField(max_length=60)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self):
        return self.name


class Sport(models.Model):
    name = models.CharField(max_length=60)

    def __str__(self):
        return self.name


class Member(models.Model):
    name = models.CharField(max_length=60)
    email = models.EmailField(unique=True)
    city = models.CharField(max_length=60, blank=True)
    joined = models.DateTimeField(null=True, blank=True)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True)
    sports = models.ManyToManyField(Sport, blank=True)
    active = models.BooleanField(default=True)
    card = models.UUIDField(default=uuid.uuid4, unique=True)
    rank = models.CharField(max_length=20, blank=True)
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False)

    def __str__(self):
        return self.name


class Payment(models.Model):
    member = models.ForeignKey(Member, models.CASCADE)
    description = models.CharField(max_length=60)
    amount = models.DecimalField(max_digits=7, decimal_places=2)


class Portrait(models.Model):
    member = models.ForeignKey(Member, models.CASCADE)
    picture = models.FileField()


class Trophy(models.Model):
    title = models.CharField(max_length=60)
    slug = models.SlugField(max_length=16)
    city = models.CharField(max_length=60, blank=True)
    holder = models.ForeignKey(Team, models.CASCADE)

    def __str__(self):
        return self.title

    def clean(self):
        """It raises for a trophy with no holder, as many a host's does."""
        if self.holder.secret:
            raise ValidationError("That team does not compete.")


class Visitor(models.Model):
    name = models.CharField("full name", max_length=60, blank=True)
    email = models.EmailField(blank=True)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True)
    remark = models.TextField(blank=True)
    locker = models.CharField(max_length=10, blank=True)

    def __str__(self):
        return self.name
