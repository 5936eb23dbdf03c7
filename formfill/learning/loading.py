"""The model that a fill uses: the stored one, the last good one, or built-in knowledge."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from django.db import Error

from formfill.faults import contained, logger, report, savepoint
from formfill.learning import scheduling
from formfill.learning.fields import is_within_reach
from formfill.learning.subjects import Learner, subject_of
from formfill.memory import memory
from formfill.models import LearnedModel
from formfill.schema import Source

if TYPE_CHECKING:
    from formfill.engine.model import Model

# How often a process asks whether another has stored a newer model, and how long it waits after a fault.
CHECK_SECONDS = 1
RETRY_SECONDS = 10


@dataclass
class _Loaded:
    model: "Model"
    stamp: object = None
    signature: str = ""
    check_after: float = 0
    usable: bool = False

    @property
    def nbytes(self) -> int:
        return 0 if self.model is built_in() else self.model.nbytes


@cache
def built_in() -> "Model":
    from formfill.engine.model import Model

    return Model()


@contextmanager
def serving(source: Source, tenant: object = None) -> Iterator["Model"]:
    """The model to fill with. What it grows by meanwhile counts against the process's cap."""
    subject = subject_of(source)
    learner = subject.learner(tenant) if subject else None
    try:
        yield _model_of(learner) if learner else built_in()
    finally:
        memory.remeasure(learner)


def _model_of(learner: Learner) -> "Model":
    held = memory.get(learner)
    loaded: _Loaded = held or _Loaded(built_in())
    if loaded.check_after <= time.monotonic():
        wait = CHECK_SECONDS
        try:
            with learner.entered():
                loaded = _newest(learner, loaded)
        except Error as error:
            report(f"load the model of {learner}", error)
            wait = RETRY_SECONDS
        loaded.check_after = time.monotonic() + wait
        if loaded is not held:
            memory.put(learner, loaded)
    return loaded.model if loaded.model is built_in() or _may_serve(learner, loaded) else built_in()


def _may_serve(learner: Learner, loaded: _Loaded) -> bool:
    # Some managers raise where no tenant has been entered.
    with contained(f"ask the manager of {learner.name} for its rows"):
        if is_within_reach(learner.subject, loaded.signature):
            return True
        _warn_of_reach(learner.name)
    return False


@cache
def _warn_of_reach(name: str) -> None:
    logger.warning(
        "Not using what was learned of %s, since its manager, database or schema gives other rows here. "
        "If they depend on the tenant, name a Tenants class with isolated = True in FORMFILL['TENANTS'].",
        name,
    )


def _newest(learner: Learner, loaded: _Loaded) -> _Loaded:
    from formfill.engine.model import DamagedModelError, Model

    stored, newer = learner.own(LearnedModel).filter(version__gt=0), None
    with savepoint(stored.db):
        stamp = stored.values_list("version", "refreshed").first()
        if stamp and stamp != loaded.stamp:
            newer = stored.values_list("data", "signature").first()
    if stamp is None and loaded.stamp is not None:
        loaded = _Loaded(built_in())
    elif newer is not None:
        data, signature = newer
        try:
            loaded = _Loaded(Model.from_bytes(bytes(data)), stamp, signature, usable=True)
        except DamagedModelError:
            logger.error("The stored model of %s cannot be read, and will be rebuilt.", learner)
            loaded = _Loaded(loaded.model, stamp, loaded.signature)
    if not loaded.usable:
        scheduling.ask(learner)
    return loaded
