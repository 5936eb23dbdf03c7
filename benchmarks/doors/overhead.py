"""What formfill adds to a form that nobody pastes into, and to starting a process."""

import compileall
import json
import math
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from django import forms

import formfill
from benchmarks.doors.host import FIELD_COUNTS, Site, configure
from benchmarks.doors.timing import Timing, medians, once, show

PAIRS = 300
PROCESSES = 15


def added(without: Callable[[], float], with_it: Callable[[], float], pairs: int) -> str:
    """The median difference of pairs of runs, with half the width of its 95% confidence interval."""
    bases: list[float] = []
    differences: list[float] = []
    for turn in range(pairs):
        # The two take turns to go first, so that both meet the same load and the same caches.
        if turn % 2:
            base, other = without(), with_it()
        else:
            other, base = with_it(), without()
        bases.append(base * 1000)
        differences.append((other - base) * 1000)
    differences.sort()
    outside = max(int(pairs / 2 - math.sqrt(pairs)), 0)
    doubt = (differences[-1 - outside] - differences[outside]) / 2
    return f"{statistics.median(differences):+.2f} ± {doubt:.2f} on {statistics.median(bases):.1f}"


def with_fields(form: Any, fields: dict[str, forms.Field]) -> Any:
    return type(form.__name__, (form,), {"__module__": __name__, **fields})


def variants(site: Site) -> Iterator[tuple[str, dict[str, forms.Field]]]:
    """One field in five is a choice. These put relations in their place."""
    from django.contrib.contenttypes.models import ContentType

    yield "Rendering", {}
    querysets = {
        "foreign keys": ContentType.objects.all(),
        "filtered ones": ContentType.objects.filter(app_label="auth"),
    }
    for title, rows in querysets.items():
        yield f"Rendering with {title}", {name: forms.ModelChoiceField(rows) for name in site.choice_names}


def render_briefly(form_class: Any) -> str:
    """The form with its last field alone, and its paste box, which still serves all its fields.

    The fields left out take as long with the mixin as without, and vary by more than it adds.
    """
    form = form_class()
    context = form.get_context()
    *others, last = context["fields"]
    context["fields"] = [*(pair for pair in others[:1] if pair[0].name == "formfill_text"), last]
    return str(form.render(context=context))


def measure_forms(sites: list[Site]) -> None:
    def compare(work: Callable[[Any], object], plain: Any, mixed: Any) -> str:
        def seconds(form: Any) -> float:
            str(form())  # A whole page first, to leave the processor's caches as a real one does.
            return once(partial(work, form))[0]

        return added(partial(seconds, plain), partial(seconds, mixed), PAIRS)

    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for site in sites:
        column = f"{len(site.names)} fields"
        for title, fields in variants(site):
            pair = with_fields(site.plain, fields), with_fields(site.form, fields)
            rows[title][column] = compare(render_briefly, *pair)
        rows["Rendering, timed whole"][column] = compare(lambda form: str(form()), site.plain, site.form)
        save = partial(lambda data, form: form(data).save(), site.values())
        rows["Saving"][column] = compare(save, site.plain, site.form)
    show("ms of CPU time that the mixin adds", rows)


def measure_starting(database: str, *, first_fill: bool) -> None:
    def child(step: str, size: int = 0) -> Timing:
        cpu, wall = json.loads(
            subprocess.check_output([sys.executable, "-m", __name__, step, database, str(size)])
        )
        return cpu, wall

    # As pip does. Under PYTHONDONTWRITEBYTECODE, each process would compile a checkout's modules again.
    compileall.compile_dir(Path(formfill.__file__).parent, quiet=1)
    starting = added(lambda: child("without")[0], lambda: child("with")[0], PROCESSES)
    rows = {"Starting Django: what formfill adds": {"ms": starting}}
    for size in FIELD_COUNTS if first_fill else ():
        rows[f"The first fill, {size} fields"] = {"ms": medians([child("fill", size) for _ in range(3)])}
    show("In a new process", rows)


def in_a_new_process(step: str, database: str, size: str) -> Timing:
    def start() -> None:
        configure(database, formfill=step != "without")
        for module in () if step == "without" else ("forms", "admin", "urls"):
            import_module(f"formfill.{module}")

    starting = once(start)
    if step != "fill":
        return starting
    site = Site(int(size))
    text = site.submission(2000)["formfill_text"]
    return once(lambda: site.form().fill(text))


if __name__ == "__main__":
    print(json.dumps(in_a_new_process(*sys.argv[1:])))
