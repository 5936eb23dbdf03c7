"""A real site around the test app: on PostgreSQL and Celery, or on SQLite alone, as the demo would be."""

from demo_site.settings import DATABASES, DEFAULT_AUTO_FIELD, SECRET_KEY  # noqa: F401

ALLOWED_HOSTS = ["127.0.0.1"]
INSTALLED_APPS = ["formfill", "tests.testapp", "tests.services.host"]
ROOT_URLCONF = "tests.services.host.urls"
FORMFILL = {"REFRESH_DELAY": 1, "QUEUE": "learning"}
SILENCED_SYSTEM_CHECKS = ["formfill.W001", "formfill.W003"]
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {"django.request": {"handlers": ["console"]}},
}
