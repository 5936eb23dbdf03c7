"""How long a small tenant waits while large ones are rebuilt, on a real worker of two processes.

python -m benchmarks.fairness [--rows 1000000]
"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.services.servers import eventually, postgresql
from tests.services.site import FullSite

SUBJECT, SMALL, LARGE = "testapp.prospect", 1, [2, 3, 4]


def add_rows(site: FullSite, tenant: int, rows: int) -> None:
    site.sql(f"INSERT INTO testapp_region VALUES ({tenant}, 'Region')")
    site.sql(
        "SET session_replication_role = replica;"  # No foreign key checks.
        " INSERT INTO testapp_prospect (region_id, name, town)"
        f" SELECT {tenant}, left(md5(n::text), 6) || ' ' || right(md5(n::text), 8), 'Town ' || mod(n, 5000)"
        f" FROM generate_series(1, {rows}) AS n; ANALYZE testapp_prospect"
    )


def count(site: FullSite, condition: str) -> int:
    return len(site.sql(f"SELECT 1 FROM formfill_learnedmodel WHERE {condition}"))


def wait_beside(site: FullSite, large: list[int]) -> float:
    site.sql("TRUNCATE formfill_learnedmodel, formfill_mark")
    for tenant in large:
        site.request_rebuild(SUBJECT, tenant)
    eventually(lambda: count(site, "claim <> ''") == min(len(large), 2))
    started = time.monotonic()
    site.request_rebuild(SUBJECT, SMALL)
    eventually(lambda: count(site, f"tenant = '{SMALL}' AND version > 0"), seconds=600)
    return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    with postgresql() as where, tempfile.TemporaryDirectory() as folder:
        site = FullSite(Path(folder), where)
        try:
            site.migrate()
            add_rows(site, SMALL, 100)
            for tenant in LARGE:
                add_rows(site, tenant, rows)
            for large in ([], LARGE[:1], LARGE):
                site.start_redis()
                site.worker.start()
                wait_beside(site, [])  # Until the worker has started.
                seconds = wait_beside(site, large)
                print(f"100 rows, beside {len(large)} tenants of {rows:,}: {seconds:.1f} s", flush=True)
                site.stop()
        finally:
            site.stop()


if __name__ == "__main__":
    main()
