import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from formfill.learning import sweeping
from formfill.learning.refreshing import Result, refresh_now
from formfill.learning.subjects import Learner
from formfill.management.selecting import add_selection, selected
from formfill.models import LearnedModel


class Command(BaseCommand):
    help = "Rebuild formfill's models now, in this process, from all rows and examples."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_selection(parser)

    def handle(self, *, names: list[str], tenant: str | None, verbosity: int, **options: Any) -> None:
        self.verbosity = verbosity
        learners = selected(names, tenant)
        sweeping.expire()
        if not learners:
            self._say("There is nothing to learn: no such form, admin, viewset or tenant was found.")
        if failed := [str(learner) for learner in learners if self._refresh(learner) is Result.FAILED]:
            raise CommandError(f"Could not refresh {', '.join(failed)}. The formfill logger says where.")

    def _refresh(self, learner: Learner) -> Result:
        started = shown = time.monotonic()

        def progress(step: str, share: float) -> None:
            nonlocal shown
            if time.monotonic() - shown >= 1:
                shown = time.monotonic()
                self._say(f"{learner}: {step} {share:.0%}")

        result = refresh_now(learner, progress)
        if result is Result.DONE:
            with learner.entered():
                rows, examples = learner.own(LearnedModel).values_list("rows", "examples").first() or (0, 0)
            seconds = time.monotonic() - started
            self._say(f"{learner}: learned from {rows:,} rows and {examples:,} examples in {seconds:.1f} s")
        elif result is Result.SUPERSEDED:
            self._say(f"{learner}: a later refresh or an erasure took over")
        return result

    def _say(self, line: str) -> None:
        if self.verbosity:
            self.stdout.write(line)
