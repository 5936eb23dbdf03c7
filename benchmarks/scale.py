"""Saves, refreshes and fills at a million rows, a foreign key of 200,000 options, and 1,000 tenants.

    python -m benchmarks.scale [--rows 1000000] [--options 200000] [--tenants 1000] [--only saves ...]

It starts a PostgreSQL of its own, and uses the demo's car ads, which have 12 fields.
"""

import argparse
import datetime
import multiprocessing
import os
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.db.models.signals import post_save
from django.test import override_settings
from django.utils import timezone

from tests.services.servers import postgresql

SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", ["a", "e", "i", "o", "u", "an", "or", "el"])]
COLOURS = ["black", "white", "silver", "red", "blue", "green", "grey"]
MAKES, FEATURES, PASTES = 20, 10, 200
SECTIONS = ["tenants", "rows", "saves", "options"]
chance = random.Random(0)


def name() -> str:
    return "".join(chance.choices(SYLLABLES, k=3)).title()


def show(what: str, figure: str) -> None:
    print(f"{what:<58}{figure}", flush=True)


def megabytes(figure: str) -> float:
    """From Linux's account of this process. `getrusage` would include the peak of its parent."""
    return int(Path("/proc/self/status").read_text().split(f"{figure}:")[1].split()[0]) / 1000


def milliseconds(work: Callable[[], object], times: int = 200) -> str:
    """Median wall time, and the CPU time of this process alone."""
    work()
    cpu, walls = time.process_time(), []
    for _ in range(times):
        started = time.perf_counter()
        work()
        walls.append(time.perf_counter() - started)
    return f"{statistics.median(walls) * 1000:.2f} ms ({(time.process_time() - cpu) / times * 1000:.2f} CPU)"


def refresh(full: bool) -> str:
    from formfill.learning import refreshing
    from formfill.learning.subjects import Learner
    from formfill.models import LearnedModel

    started, cpu = time.perf_counter(), time.process_time()
    with override_settings(DEBUG=False):
        assert refreshing.refresh(Learner("cars.carad"), now=full) is refreshing.Result.DONE
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    peak = megabytes("VmHWM")
    size = len(LearnedModel.objects.get().data) / 1e6
    return f"{seconds:.1f} s ({cpu:.1f} CPU), peak {peak:.0f} MB, stored {size:.1f} MB"


def refresh_in_a_new_process(*, full: bool) -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), django.setup) as pool:
        return pool.submit(refresh, full).result()


class Cars:
    def __init__(self) -> None:
        from demo_site.cars import models
        from demo_site.cars.forms import CarAdForm

        self.form, self.models = CarAdForm, models.CarModel
        self.ads: Any = models.CarAd
        makes = models.Make.objects.bulk_create(models.Make(name=name()) for _ in range(MAKES))
        self.kinds = self.models.objects.bulk_create(
            self.models(make=make, name=name()) for make in makes * 5
        )
        self.features = models.Feature.objects.bulk_create(
            models.Feature(name=name()) for _ in range(FEATURES)
        )
        self.cities = [name() for _ in range(20_000)]
        self.choices = {"fuel": self.ads.Fuel.values, "transmission": self.ads.Transmission.values}

    def values(self, kind: Any) -> dict[str, Any]:
        return {
            "make": kind.make_id,
            "model": kind.pk,
            "year": chance.randint(1990, 2025),
            "price": chance.randint(500, 90_000),
            "mileage": chance.randint(0, 300_000),
            "colour": chance.choice(COLOURS),
            "negotiable": chance.random() < 0.3,
            "city": chance.choice(self.cities),
            "phone": f"{chance.randint(200, 999)}-555-01{chance.randint(0, 99):02}",
            **{field: chance.choice(keys) for field, keys in self.choices.items()},
        }

    def submission(self, *, paste: bool) -> dict[str, Any]:
        kind, feature = chance.choice(self.kinds), chance.choice(self.features)
        values = self.values(kind)
        text = (
            "{year} {0} {1}, {colour}, {mileage} miles, {fuel}, {2}.\nAsking ${price} in {city}. Call {phone}"
        )
        text = text.format(kind.make.name, kind.name, feature.name, **values)
        return {**values, "features": [feature.pk], "formfill_text": text if paste else ""}

    def save(self, times: int, *, paste: bool) -> None:
        for _ in range(times):
            self.form(self.submission(paste=paste)).save()

    def grow_to(self, rows: int) -> None:
        table, links = self.ads._meta.db_table, self.ads.features.through._meta.db_table
        columns = ", ".join(self.ads._meta.get_field(field).column for field in self.values(self.kinds[0]))
        missing = rows - self.ads.objects.count()
        with connection.cursor() as cursor:
            cursor.execute("SET session_replication_role = replica")  # No foreign key checks.
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for _ in range(missing):
                    copy.write_row(tuple(self.values(chance.choice(self.kinds)).values()))
            cursor.execute(
                f"INSERT INTO {links} (carad_id, feature_id)"
                f" SELECT id, {self.features[0].pk} + mod(id, {FEATURES}) FROM {table}"
                f" ORDER BY id DESC LIMIT {missing}"
            )
            cursor.execute("RESET session_replication_role; ANALYZE")


def measure_rows(cars: Cars, most: int) -> None:
    from formfill.models import LearnedModel

    text = cars.submission(paste=True)["formfill_text"]
    for rows in (1000, most // 10, most):
        cars.grow_to(rows)
        show(f"Full refresh, {rows:,} rows and {PASTES} pastes", refresh_in_a_new_process(full=True))
        time.sleep(1)  # Until this process looks for a newer model.
        show(f"Fill at {rows:,} rows", milliseconds(lambda: cars.form().fill(text)))
    cars.save(90, paste=False)
    cars.save(10, paste=True)
    show("Refresh after 100 more rows, 10 of them pasted", refresh_in_a_new_process(full=False))
    long_ago = timezone.now() - datetime.timedelta(hours=12)
    LearnedModel.objects.update(rebuilt=long_ago, checked=long_ago)
    show("Check for changes that sent no signal", refresh_in_a_new_process(full=False))


def measure_saves(cars: Cars) -> None:
    from formfill.learning import listening

    plain, pasted, without = "Save", "Save with a paste", "Save without formfill"
    statements: list[object] = []

    def count(execute: Callable[..., object], *arguments: object) -> object:
        statements.append(arguments[0])
        return execute(*arguments)

    for where, around in (("", nullcontext()), (", in a transaction", transaction.atomic())):
        samples: dict[str, list[tuple[float, float, int]]] = {without: [], plain: [], pasted: []}
        turns = list(samples) * 400
        chance.shuffle(turns)  # So that all three meet the same load.
        for what in turns:
            form = cars.form(cars.submission(paste=what == pasted))
            assert form.is_valid()
            if what == without:
                post_save.disconnect(sender=cars.ads, dispatch_uid=listening.__name__)
            statements.clear()
            started, cpu = time.perf_counter(), time.process_time()
            with connection.execute_wrapper(count), around:
                form.save()
            samples[what].append((time.perf_counter() - started, time.process_time() - cpu, len(statements)))
            if what == without:
                listening.listen()
        for what, measured in samples.items():
            wall, cpu, queries = map(statistics.median, zip(*measured, strict=True))
            show(what + where, f"{wall * 1000:.2f} ms ({cpu * 1000:.2f} CPU), {queries:.0f} queries")


def measure_options(cars: Cars, options: int) -> None:
    from formfill.memory import memory

    names = {name() for _ in range(options * 2)} - {kind.name for kind in cars.kinds}
    new = (cars.models(make=chance.choice(cars.kinds).make, name=one) for one in sorted(names)[:options])
    kinds = chance.sample(cars.models.objects.bulk_create(new, batch_size=10_000), 100)

    def finds(kind: Any, written: str) -> bool:
        text = f"2014 {kind.make.name} {written}, red, 61000 miles.\nAsking $5400. Call 202-555-0143"
        found = cars.form().fill(text).fields["model"]
        return kind.pk in (found.value, *(other.value for other in found.alternatives))

    started, before = time.perf_counter(), memory.nbytes
    finds(kinds[0], kinds[0].name)
    first = f"{time.perf_counter() - started:.1f} s, index {(memory.nbytes - before) / 1e6:.0f} MB"
    show(f"First fill with {options:,} options", first)
    show(f"Fill with {options:,} options", milliseconds(partial(finds, kinds[0], kinds[0].name), 50))
    exact = sum(finds(kind, kind.name) for kind in kinds)
    misspelt = sum(finds(kind, kind.name[:4] + kind.name[3:]) for kind in kinds)
    show("Options filled or offered, of 100: exact, misspelt", f"{exact}, {misspelt}")


def measure_tenants(cars: Cars, tenants: int) -> None:
    from formfill.memory import memory
    from formfill.models import LearnedModel

    cars.grow_to(1000)
    refresh_in_a_new_process(full=True)
    data = LearnedModel.objects.get().data
    for tenant in range(tenants):
        LearnedModel.objects.create(subject="cars.carad", tenant=str(tenant), version=1, data=data)
    memory.clear()
    with override_settings(FORMFILL={"TENANTS": "tests.testapp.tenants.Isolated"}):
        text, waiting = cars.submission(paste=True)["formfill_text"], iter(range(tenants))
        cars.form().fill(text)
        before = megabytes("VmRSS")
        load = milliseconds(lambda: cars.form().fill(text, tenant=next(waiting)), tenants - 1)
        grown = megabytes("VmRSS") - before
    show("A tenant's first fill", load)
    show(f"After {tenants:,} tenants", f"cache {memory.nbytes / 1e6:.0f} MB, process grew {grown:.0f} MB")
    LearnedModel.objects.exclude(tenant="").delete()
    memory.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--options", type=int, default=200_000)
    parser.add_argument("--tenants", type=int, default=1000)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    asked = parser.parse_args()
    with postgresql() as where:
        os.environ.update(where, DEMO_POSTGRES="postgres", DJANGO_SETTINGS_MODULE="demo_site.settings")
        os.environ.pop("CELERY_BROKER_URL", None)
        django.setup()
        with override_settings(DEBUG=False):
            call_command("migrate", verbosity=0)
            cars = Cars()
            cars.save(PASTES, paste=True)
            if "tenants" in asked.only:
                measure_tenants(cars, asked.tenants)
            if "rows" in asked.only:
                measure_rows(cars, asked.rows)
            if "saves" in asked.only:
                measure_saves(cars)
            if "options" in asked.only:
                measure_options(cars, asked.options)
        connections.close_all()


if __name__ == "__main__":
    main()
