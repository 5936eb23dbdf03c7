"""The demo's settings, and the apps that only tests use."""

from demo_site.settings import *  # noqa: F403
from demo_site.settings import DATABASES, INSTALLED_APPS

INSTALLED_APPS = [
    *INSTALLED_APPS,
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
    "tests.admin.club",
    "tests.testapp",
    "tests.rest.crm",
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Only created for the tests that ask for it.
DATABASES = {**DATABASES, "other": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
FORMFILL = {"TENANTS": "tests.testapp.tenants.ByHeader"}
