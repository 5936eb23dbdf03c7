"""Keeping small tenants from waiting while large ones occupy every process of the workers."""

import time

from formfill.conf import config
from formfill.faults import contained
from formfill.learning import scheduling, sweeping
from formfill.learning.background import Job
from formfill.learning.computing import Progress
from formfill.learning.refreshing import LEASE, Result, has_work, refresh
from formfill.learning.subjects import Learner

LOOK_SECONDS = 5
# Well within what is left of the lease that the long refresh holds meanwhile.
LONGEST_PAUSE_SECONDS = LEASE.total_seconds() / 6


def take_turn(learner: Learner, progress: Progress | None = None) -> None:
    result = refresh(learner, progress)
    # A task that came while this one ran was turned away, so its work is asked for again.
    if result in (Result.DONE, Result.OVERTAKEN) and has_work(learner):
        scheduling.ask(learner)


class GivingWay:
    """A refresh's progress callback. It runs small refreshes that are waiting, for up to half of the time."""

    def __init__(self) -> None:
        self._look_after = time.monotonic() + LOOK_SECONDS
        # In order of waiting, so that busy ones cannot keep the others out.
        self._waiting: dict[Learner, None] = {}
        self._job: Job | None = None

    def __call__(self, step: str, share: float) -> None:
        started = time.monotonic()
        # Only reading takes longer with the number of rows, and it holds little memory.
        if step not in ("checking", "counting") or started < self._look_after:
            return
        if not config().AUTO_REFRESH or (self._job and self._job.is_alive()):
            return
        # A thread has a context and connections of its own, so no tenant is entered there.
        self._job = Job(lambda: self._refresh_waiting(until=started + LONGEST_PAUSE_SECONDS))
        # Few rows may still take long to train on. They then go on beside this refresh, whose lease runs.
        self._job.join(2 * LONGEST_PAUSE_SECONDS)
        now = time.monotonic()
        self._look_after = now + max(LOOK_SECONDS, now - started)

    def _refresh_waiting(self, until: float) -> None:
        with contained("refresh the small tenants that wait"):
            due = dict.fromkeys(sweeping.due(thorough=False))
            # What was not due at the last look is left to any process that is idle.
            self._waiting = {learner: None for learner in self._waiting if learner in due}
            newcomers = [learner for learner in due if learner not in self._waiting]
            for learner in list(self._waiting):
                if time.monotonic() >= until:
                    break
                del self._waiting[learner]
                if not sweeping.is_large(learner):
                    take_turn(learner)
            self._waiting |= dict.fromkeys(newcomers)
