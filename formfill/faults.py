"""Keeping formfill's own faults away from the host, and people's data out of the logs."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connections, transaction

logger = logging.getLogger("formfill")


def report(action: str, error: BaseException) -> None:
    # An exception's message and a frame's variables may quote a row or a text, so both are left out.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Could not %s: %s\n%s", action, type(error).__name__, frames)


@contextmanager
def contained(action: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        report(action, error)


def savepoint(using: str) -> AbstractContextManager[object]:
    """Keeps a failed query from spoiling the host's transaction, and costs nothing outside one."""
    return transaction.atomic(using) if connections[using].in_atomic_block else nullcontext()
