"""Time through every door, by the size of the text and of the form, and on awkward texts.

    python -m benchmarks.doors
    python -m benchmarks.doors --overhead    # only what a site pays while nobody pastes

It makes a site of its own on a temporary SQLite file. Cells are medians: CPU time / wall time.
Each column is filled by a model that was trained on pastes of that length.
"""

import argparse
import io
import resource
import tempfile
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from django.core.management import call_command
from django.test import Client

from benchmarks.doors.host import FIELD_COUNTS, Site, set_up
from benchmarks.doors.overhead import measure_forms, measure_starting
from benchmarks.doors.timing import show, timed

LENGTHS = (50, 2000, 100_000)
PASTES = 10
BATCH = 5
AWKWARD: dict[str, Callable[[int], str]] = {
    "One long word": lambda size: "a" * size,
    "All digits": lambda size: "1234567890" * (size // 10),
    "Spaced digits": lambda size: "1 2 3 4 5 " * (size // 10),
    "All separators": lambda size: ",;:|\t-/. \n" * (size // 10),
    "One line repeated": lambda size: "Name: Ada Lee, 12/5\n" * (size // 20),
    "Deep JSON": lambda size: '{"a":' * (size // 6 - 1) + "1" + "}" * (size // 6 - 1),
}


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--overhead", action="store_true")
    is_whole = not parser.parse_args().overhead
    with tempfile.TemporaryDirectory() as folder:
        database = f"{folder}/doors.sqlite3"
        sites, client = set_up(database)
        measure_forms(sites)
        if is_whole:
            small, large = sites
            measure_doors(small, client)
            measure_awkward(small)
            measure_doors(large, client)
        measure_starting(database, first_fill=is_whole)


if __name__ == "__main__":
    main()
