"""A small site that uses formfill as any other would."""

from demo_site.celery import app as celery_app

__all__ = ["celery_app"]
