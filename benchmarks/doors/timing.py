"""Timing work, and printing tables of it."""

import statistics
import time
from collections.abc import Callable, Mapping

SECONDS_FOR_EACH = 0.3
Timing = tuple[float, float]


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
