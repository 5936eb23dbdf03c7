from django.apps import AppConfig


class HostConfig(AppConfig):
    name = "tests.services.host"

    def ready(self):
        from formfill.learning import broker, loading, scheduling, sweeping

        # Only the waits are shortened.
        broker.BACK_OFF_SECONDS = scheduling.BACK_OFF_SECONDS = loading.RETRY_SECONDS = 2
        sweeping.SWEEP_SECONDS = 2
