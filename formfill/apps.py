from django.apps import AppConfig


class FormFillConfig(AppConfig):
    name = "formfill"
    verbose_name = "formfill"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from formfill import registry

        registry.import_forms()
