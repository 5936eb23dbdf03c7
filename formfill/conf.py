"""The `FORMFILL` setting, with its defaults."""

from functools import cache
from typing import Any, NamedTuple, get_type_hints

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver


class Config(NamedTuple):
    USER_RATE: str | None = "120/min"
    ANON_RATE: str | None = "30/min"
    TOKEN_HOURS: float = 24
    EXAMPLE_DAYS: float = 730
    MAX_EXAMPLES: int = 2000
    TENANTS: str | None = None
    AUTO_REFRESH: bool = True
    REFRESH_DELAY: float = 10
    QUEUE: str | None = None
    CACHE_MB: float = 200


SETTING_TYPES = get_type_hints(Config)


@cache
def config() -> Config:
    given = getattr(settings, "FORMFILL", {})
    # An unknown name is reported by a system check; it must not stop the host from starting.
    return Config(**{name: value for name, value in given.items() if name in SETTING_TYPES})


@receiver(setting_changed)
def _reload(*, setting: str, **kwargs: Any) -> None:
    if setting == "FORMFILL":
        config.cache_clear()
