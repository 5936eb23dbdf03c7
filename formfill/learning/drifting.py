"""Noticing changes that sent no signal, such as those of `update()`, and how soon to act on them."""

import datetime
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models.functions import Length
from django.utils import timezone

from formfill.learning.fields import Fields
from formfill.learning.paging import batches, first_page, pages
from formfill.learning.subjects import Learner
from formfill.models import LearnedModel

# Counts cannot be taken back, so an edit needs a rebuild, after a rest this many times as long as the last.
REBUILD_REST = 50
# For what no checksum covers: many-to-many links, and the labels of options.
REBUILD_AGE = datetime.timedelta(days=1)


def has_rested(stored: LearnedModel, since: datetime.datetime | None) -> bool:
    rest = datetime.timedelta(seconds=stored.rebuild_seconds * REBUILD_REST)
    return since is None or since + min(rest, REBUILD_AGE) <= timezone.now()


def has_plainly_drifted(learner: Learner, stored: LearnedModel, added: int = 0) -> bool:
    """As far as can be told without reading the rows."""
    if stored.rebuilt is None or stored.rebuilt + REBUILD_AGE <= timezone.now():
        return True
    return learner.subject.model is not None and learner.rows().count() != stored.rows + added


def checksums(learner: Learner, fields: Fields, keys: list[Any] | None = None) -> Iterator[int]:
    """For each page of these rows, or of all. They are summed, so that new rows can be added."""
    if learner.subject.model is None:
        return
    source = learner.subject.source_column
    columns = [*sorted(adapter.column for adapter in fields.columns), *([Length(source)] if source else ())]
    rows = learner.rows().values_list("pk", *columns)
    if keys is None:
        parts: Iterable[Iterable[Any]] = pages(rows, first_page)
    else:
        parts = (rows.filter(pk__in=batch) for batch in batches(keys))
    for part in parts:
        # Not repr(), which for a custom field's value may hold its address.
        yield sum(zlib.crc32("\0".join(map(str, row)).encode(errors="replace")) for row in part)
