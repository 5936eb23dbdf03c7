import sys
from importlib import import_module

from django.apps import AppConfig
from django.core import checks


class FormFillConfig(AppConfig):
    name = "formfill"
    verbose_name = "formfill"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from formfill import registry
        from formfill.checks import check_entries, check_settings
        from formfill.learning import listening, scheduling

        checks.register(check_settings, self.name)
        checks.register(check_entries, self.name)
        listening.listen()
        scheduling.listen()
        # Now, so that a script which never imports a form still erases the example of a row it deletes.
        registry.import_forms()
        if "celery" in sys.modules:
            import_module("formfill.tasks")
