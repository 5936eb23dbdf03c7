"""Keeping small tenants from waiting while large ones occupy every process of the workers."""

import time

from formfill.faults import contained
from formfill.learning import sweeping
from formfill.learning.background import Job
from formfill.learning.refreshing import LEASE, refresh
from formfill.learning.subjects import Learner

LOOK_SECONDS = 5
# Well within what is left of the lease that the long refresh holds meanwhile.
LONGEST_PAUSE_SECONDS = LEASE.total_seconds() / 6


class GivingWay:
    """A refresh's progress callback. It runs small refreshes that are waiting, for up to half of the time."""

    def __init__(self) -> None:
        self._look_after = time.monotonic() + LOOK_SECONDS
        # In order of waiting, so that busy ones cannot keep the others out.
        self._waiting: dict[Learner, None] = {}

    def __call__(self, step: str, share: float) -> None:
        started = time.monotonic()
        # Only reading takes longer with the number of rows, and it holds little memory.
        if step not in ("checking", "counting") or started < self._look_after:
            return
        # A thread has a context and connections of its own, so no tenant is entered there.
        Job(lambda: self._refresh_waiting(until=started + LONGEST_PAUSE_SECONDS)).join()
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
                if _is_small(learner):
                    refresh(learner)
            self._waiting |= dict.fromkeys(newcomers)


def _is_small(learner: Learner) -> bool:
    with learner.entered():
        return learner.subject.model is None or not learner.rows()[sweeping.SMALL_ROWS :].exists()
