import pytest
from django.contrib.auth.models import Permission, User
from django.core.cache import cache
from django.test import Client


@pytest.fixture(autouse=True)
def club_urls(settings, db):
    """A URLconf without formfill.urls."""
    settings.ROOT_URLCONF = "tests.admin.club.site"
    cache.clear()


@pytest.fixture
def staff():
    """Makes a client for a member of staff with only these permissions."""

    def signed_in(*codenames, **options):
        user = User.objects.create_user(f"staff{User.objects.count()}", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client(**options)
        client.force_login(user)
        client.user = user
        return client

    return signed_in
