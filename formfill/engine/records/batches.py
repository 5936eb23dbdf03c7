"""Decoding the records of a paste in batches, so that memory does not grow with their number."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from formfill.engine.records.agreement import expect_alike, reconcile
from formfill.engine.records.conventions import conventions_of
from formfill.engine.records.reading import BATCH, Reader
from formfill.engine.results import Corrections, Suggestion, Validator
from formfill.engine.text.offsets import Range

# The corrected records that join every batch, to advise it, may weigh this much.
TEACHING = 4 * BATCH


def fill_records(
    reader: Reader, parts: Sequence[Range], corrections: Sequence[Corrections], valid: Validator | None
) -> Iterator[dict[str, Suggestion]]:
    document = replace(reader.document, conventions=conventions_of(reader, parts, corrections))
    reader = replace(reader, document=document)
    corrections = [*corrections, *[{}] * (len(parts) - len(corrections))]
    teachers = _teachers(reader, parts, corrections)
    # Larger where there are teachers, so that most of the work is not theirs.
    batches = reader.batches(parts, max(BATCH, 2 * sum(reader.weight(parts[index]) for index in teachers)))
    for batch in batches:
        members = [*batch, *(index for index in teachers if index not in batch)]
        decoding = reader.decode(parts[index] for index in members)
        reconcile(decoding, [corrections[index] for index in members])
        # Thresholds that a site's own pastes chose already know what is usually filled.
        if not reader.model.calibration.thresholds:
            expect_alike(decoding)
        records = decoding.records(valid)[: len(batch)]
        del decoding
        yield from records if len(batches) == 1 else map(_detached, records)


def _teachers(reader: Reader, parts: Sequence[Range], corrections: Sequence[Corrections]) -> list[int]:
    """The first record to correct each field, then other corrected ones while there is room."""
    corrected = [index for index in range(len(parts)) if corrections[index]]
    firsts = {name: index for index in reversed(corrected) for name in corrections[index]}
    ranked = list(dict.fromkeys([*sorted(firsts.values()), *corrected]))
    return ranked[: len(reader.batches([parts[index] for index in ranked], TEACHING)[0])] if ranked else []


def _detached(record: dict[str, Suggestion]) -> dict[str, Suggestion]:
    """Alternatives that are yet to be read would keep their whole batch in memory."""
    return {name: replace(found, alternatives=tuple(found.alternatives)) for name, found in record.items()}
