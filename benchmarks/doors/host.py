"""A site with forms of several sizes, and texts for them."""

from itertools import count, cycle, islice, product
from random import Random
from typing import Any

import django
from django import forms
from django.conf import settings
from django.core.management import call_command
from django.db import connection, models
from django.test import Client
from django.urls import include, path

from demo_site import settings as demo

FIELD_COUNTS = (5, 100)
SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
PROSE = "we went over the plan again and agreed that it would be best to wait until the others are back"
KINDS = ("name", "email", "price", "date", "colour")
COLOURS = ("red", "green", "blue", "black")
chance = Random(0)
urlpatterns: list[Any] = []


def configure(database: str, *, formfill: bool = True) -> None:
    apps = [app for app in demo.INSTALLED_APPS if app.startswith("django.")]
    settings.configure(
        INSTALLED_APPS=[*apps, "benchmarks", *["formfill"] * formfill],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        FORMFILL={"USER_RATE": None, "AUTO_REFRESH": False},
        MIDDLEWARE=[name for name in demo.MIDDLEWARE if name.startswith("django.")],
        ROOT_URLCONF=__name__,
        ALLOWED_HOSTS=["testserver"],
        SECRET_KEY="benchmark",
        STATIC_URL="static/",
        TEMPLATES=demo.TEMPLATES,
    )
    django.setup()


def word() -> str:
    return "".join(chance.choices(SYLLABLES, k=3))


def prose(length: int) -> str:
    sentences = (
        " ".join([*chance.sample(PROSE.split(), 9), word(), str(chance.randrange(99))]) for _ in count()
    )
    return ".\n".join(islice(sentences, length // 40 + 1))[: max(length, 0)]


class Site:
    """A model of so many fields with its form and its admin, and a twin that formfill never sees."""

    def __init__(self, size: int) -> None:
        from formfill.forms import FormFillMixin

        self.key = f"form{size}"
        prefixes = [
            "",
            *(f"{first}{second}_" for first, second in zip(SYLLABLES, SYLLABLES[7::3], strict=False)),
        ]
        self.names = [prefix + kind for prefix, kind in islice(product(prefixes, KINDS), size)]
        self.choice_names = self.names[KINDS.index("colour") :: len(KINDS)]
        self.model, self.twin = self._model(f"Filled{size}"), self._model(f"Plain{size}")
        self.plain: Any = forms.modelform_factory(self.twin, fields="__all__")
        self.form: Any = type(
            f"Form{size}",
            (FormFillMixin, forms.modelform_factory(self.model, fields="__all__")),
            {"__module__": __name__, "FormFill": type("FormFill", (), {"name": self.key})},
        )

    def _model(self, name: str) -> Any:
        columns: list[tuple[Any, dict[str, Any]]] = [
            (models.CharField, {"max_length": 60}),
            (models.EmailField, {}),
            (models.IntegerField, {"null": True}),
            (models.DateField, {"null": True}),
            (models.CharField, {"max_length": 9, "choices": [(colour, colour) for colour in COLOURS]}),
        ]
        fields = {one: kind(blank=True, **more) for one, (kind, more) in zip(self.names, cycle(columns))}
        meta = type("Meta", (), {"app_label": "benchmarks"})
        return type(name, (models.Model,), {"__module__": __name__, "Meta": meta, **fields})

    def values(self) -> dict[str, str]:
        values = []
        for _ in self.names[:: len(KINDS)]:
            day = f"2031-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
            price = str(chance.randrange(10, 9000))
            values += [f"Ada {word().title()}", f"{word()}@example.com", price, day, chance.choice(COLOURS)]
        return dict(zip(self.names, values, strict=True))

    def submission(self, length: int) -> dict[str, str]:
        """As many labelled values as fit, then prose."""
        text, saved = "", {}
        for name, value in self.values().items():
            if len(text + (line := f"{name.replace('_', ' ')}: {value}\n")) <= length:
                text, saved[name] = text + line, value
        return {**saved, "formfill_text": text + prose(length - len(text))}

    def table(self, length: int) -> str:
        """A spreadsheet of at most 200 rows; a column of remarks takes up the rest."""
        names = self.names[: max(length // 100, 1)]
        remark = max(length // 200 - 14 * len(names), 0)
        text = "\t".join([*names, "remarks"])
        for _ in range(200):
            row = "\t".join([*islice(self.values().values(), len(names)), prose(remark).replace("\n", " ")])
            text += f"\n{row}" if len(text) + len(row) < length else ""
        return text

    def hold(self, length: int, pastes: int) -> None:
        self.model.objects.all().delete()
        for _ in range(pastes):
            self.form(self.submission(length)).save()


def set_up(database: str) -> tuple[list[Site], Client]:
    configure(database)
    from django.contrib import admin
    from django.contrib.auth.models import User

    from formfill.admin import FormFillAdminMixin

    call_command("migrate", verbosity=0, skip_checks=True)
    sites = [Site(size) for size in FIELD_COUNTS]
    for site in sites:
        with connection.schema_editor() as editor:
            editor.create_model(site.model)
            editor.create_model(site.twin)
        bases = FormFillAdminMixin, admin.ModelAdmin
        admin.site.register(site.model, type(f"Admin{site.key}", bases, {"__module__": __name__}))
    urlpatterns.extend([path("admin/", admin.site.urls), path("formfill/", include("formfill.urls"))])
    connection.cursor().execute("PRAGMA synchronous = OFF")
    client = Client()
    client.force_login(User.objects.create_superuser("benchmark"))
    sites[0].form().fill("Loads the engine, which is timed apart.")
    return sites, client
