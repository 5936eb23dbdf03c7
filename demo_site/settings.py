"""Settings for trying the demo on your own computer. Not for a public server.

DEMO_POSTGRES names a PostgreSQL database to use in place of SQLite; PGHOST, PGPORT, PGUSER and
PGPASSWORD say where it is. DEMO_SQLITE moves the SQLite file. CELERY_BROKER_URL turns Celery on.
"""

import os
from pathlib import Path
from typing import Any

SECRET_KEY = "django-insecure-formfill-demo"
DEBUG = True
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "formfill",
    "demo_site.showcase",
    "demo_site.contacts",
    "demo_site.cars",
    "demo_site.jobs",
    "demo_site.invoices",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "demo_site.showcase.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "demo_site.urls"
WSGI_APPLICATION = "demo_site.wsgi.application"
STATIC_URL = "static/"
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
            ],
        },
    },
]

# Nobody signs in to the demo's pages, so its visitors get the rate of a signed-in user.
FORMFILL: dict[str, Any] = {"ANON_RATE": "120/min"}
REST_FRAMEWORK = {
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {"TITLE": "formfill demo", "VERSION": "1", "SERVE_INCLUDE_SCHEMA": False}

DATABASES: dict[str, dict[str, Any]]
if postgres := os.environ.get("DEMO_POSTGRES"):
    DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": postgres}}
else:
    sqlite = os.environ.get("DEMO_SQLITE", Path(__file__).resolve().parent.parent / "demo.sqlite3")
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": sqlite}}
