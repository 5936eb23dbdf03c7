"""Time through every door, by the size of the text and of the form, and on awkward texts.

    python -m benchmarks.doors

It makes a site of its own on a temporary SQLite file. Cells are medians: CPU time / wall time.
Each column is filled by a model that was trained on pastes of that length.
"""

import argparse
import io
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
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
LENGTHS = (50, 2000, 100_000)
PASTES = 10
BATCH = 5
SECONDS_FOR_EACH = 0.3
AWKWARD: dict[str, Callable[[int], str]] = {
    "One long word": lambda size: "a" * size,
    "All digits": lambda size: "1234567890" * (size // 10),
    "Spaced digits": lambda size: "1 2 3 4 5 " * (size // 10),
    "All separators": lambda size: ",;:|\t-/. \n" * (size // 10),
    "One line repeated": lambda size: "Name: Ada Lee, 12/5\n" * (size // 20),
    "Deep JSON": lambda size: '{"a":' * (size // 6 - 1) + "1" + "}" * (size // 6 - 1),
}
SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
PROSE = "we went over the plan again and agreed that it would be best to wait until the others are back"
KINDS = ("name", "email", "price", "date", "colour")
COLOURS = ("red", "green", "blue", "black")
Timing = tuple[float, float]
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


def once(work: Callable[[], object]) -> Timing:
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return time.process_time() - cpu, time.perf_counter() - wall


def medians(timings: list[Timing]) -> str:
    cpu, wall = (statistics.median(times) * 1000 for times in zip(*timings, strict=True))
    return " / ".join(f"{ms:,.{2 if cpu < 10 else 0}f}" for ms in (cpu, wall))


def timed(work: Callable[[], object]) -> str:
    """What is slow runs only once."""
    timings = [once(work)]
    while sum(cpu for cpu, _ in timings) < SECONDS_FOR_EACH and len(timings) < 100:
        timings.append(once(work))
    return medians(timings[1:] or timings)


def show(title: str, rows: Mapping[str, Mapping[str, str]]) -> None:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    lines = [[title, *columns], ["---", *["---:"] * len(columns)]]
    lines += [[name, *(row.get(column, "") for column in columns)] for name, row in rows.items()]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)


def doors(site: Site, client: Client, length: int) -> Iterator[tuple[str, Callable[[], object]]]:
    def post(url: str, data: dict[str, Any], **options: Any) -> None:
        assert client.post(url, data, **options).status_code == 200

    def api(action: str, **body: Any) -> None:
        post(f"/formfill/forms/{site.key}/{action}/", body, content_type="application/json")

    data = site.submission(length)
    text, table = data["formfill_text"], {"_formfill_paste": site.table(length)}
    texts = [site.submission(length)["formfill_text"] for _ in range(BATCH)]
    yield "`fill()`", lambda: site.form().fill(text)
    yield "A correction", lambda: site.form().fill(text, {"name": data["name"]})
    api("fill", text="The first request imports the API.")
    yield "The endpoint", lambda: api("fill", text=text)
    yield f"A batch of {BATCH}", lambda: api("batch", texts=texts)
    url = f"/admin/benchmarks/{site.model._meta.model_name}/formfill/paste/"
    yield "The admin's many-record paste", lambda: post(url, table, follow=True)
    yield "Saving with a paste", lambda: site.form(data).save()


def measure_doors(site: Site, client: Client) -> None:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    command = partial(call_command, stdout=io.StringIO())
    for length in LENGTHS:
        column = f"{length:,} characters"
        is_largest = len(site.names) * length == max(FIELD_COUNTS) * max(LENGTHS)
        site.hold(length, 1 if is_largest else PASTES)
        refresh = timed(partial(command, "formfill_refresh", site.key))
        time.sleep(1)  # Until this process looks for a newer model.
        site.form().fill("Loads it.")
        rows[f"A refresh of {PASTES} pastes"][column] = refresh + " (1 paste)" * is_largest
        if not is_largest:
            evaluate = partial(command, "formfill_evaluate", site.key, folds=2)
            rows["`formfill_evaluate --folds 2`"][column] = timed(evaluate)
        for door, work in doors(site, client, length):
            rows[door][column] = timed(work)
        rows["The process's peak memory so far"][column] = (
            f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:,.0f} MB"
        )
    show(f"ms, {len(site.names)} fields", rows)


def measure_overhead(sites: list[Site], database: str) -> None:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for site in sites:
        column, data = f"{len(site.names)} fields", site.values()
        actions: dict[str, Callable[[Any], object]] = {
            "Rendering": lambda form: str(form()),
            "Saving": partial(lambda data, form: form(data).save(), data),
        }
        for action, work in actions.items():
            # In turns, so that both meet the same load.
            pairs = [(once(partial(work, site.plain)), once(partial(work, site.form))) for _ in range(41)]
            for side, name in enumerate(["without", "with"]):
                rows[f"{action} {name} the mixin"][column] = medians([pair[side] for pair in pairs])
        for step in "Starting Django without formfill", "Starting Django with formfill", "The first fill":
            child = [
                sys.executable,
                "-m",
                "benchmarks.doors",
                "--child",
                step,
                database,
                str(len(site.names)),
            ]
            rows[step][column] = medians([json.loads(subprocess.check_output(child)) for _ in range(3)])
    show("ms", rows)


def in_a_new_process(step: str, database: str, size: str) -> Timing:
    def start() -> None:
        configure(database, formfill="without" not in step)
        if "without" not in step:
            __import__("formfill.forms"), __import__("formfill.admin"), __import__("formfill.urls")

    starting = once(start)
    if step.startswith("Starting"):
        return starting
    site = Site(int(size))
    text = site.submission(2000)["formfill_text"]
    return once(lambda: site.form().fill(text))


def measure_awkward(site: Site) -> None:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for (name, write), length in product(AWKWARD.items(), (25_000, 50_000, 100_000)):
        work = partial(site.form().fill, write(length))
        times = timed(work)
        tracemalloc.start()
        work()
        rows[name][f"{length:,} characters"] = f"{times}, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB"
        tracemalloc.stop()
    show(f"ms and peak memory, {len(site.names)} fields", rows)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    if child := parser.parse_args().child:
        print(json.dumps(in_a_new_process(*child)))
        return
    with tempfile.TemporaryDirectory() as folder:
        database = f"{folder}/doors.sqlite3"
        sites, client = set_up(database)
        small, large = sites
        measure_doors(small, client)
        measure_awkward(small)
        measure_doors(large, client)
        measure_overhead(sites, database)


if __name__ == "__main__":
    main()
