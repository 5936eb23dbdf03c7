"""Lessons as sparse matrices: candidates' scores are `reach @ (features @ (sharing @ parameters))`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from formfill.engine.arrays import Bools, Floats, Ints, changes, ranges
from formfill.engine.lessons import Lesson
from formfill.engine.profile import NO_GROUP
from formfill.engine.weights import ROLE_BITS, ROLE_MASK, SPAN_ROLE, Group, Names, names_of
from formfill.engine.word_features import ROLES

COLUMN_BITS = np.uint64(32)


class Part(NamedTuple):
    """A lesson's place in a design."""

    lesson: Lesson
    columns: Ints  # of each field; fields that draw on the same weights share a column
    sources: Ints  # the saved row behind each text
    composed: bool = False


class Block(NamedTuple):
    """Rows of `features` that have equally many entries, and the candidates that each adds to."""

    names: Names
    columns: Ints
    sources: Ints
    rows: Ints
    candidates: Ints


def _blocks(part: Part) -> Iterator[Block]:
    page, proposer, candidates = part.lesson.page, part.lesson.proposer, part.lesson.candidates
    size, sources = page.profile.size, part.sources[page.tokens.document]
    words = names_of(proposer.word_features)
    sides = candidates.start, candidates.end
    for number, (low, high, attributes) in enumerate(ROLES):
        # Candidates of one field share the rows of the words that they have in common.
        word, owner = ranges(sides[low[0]] + low[1], sides[high[0]] + high[1])
        pairs, rows = np.unique(word * size + candidates.field[owner], return_inverse=True)
        word, field = np.divmod(pairs, size)
        yield Block(
            words[attributes][:, word].T | np.uint32(number), part.columns[field], sources[word], rows, owner
        )
    each = np.arange(len(candidates.field))
    spans = names_of(proposer.span_features(candidates)).T | np.uint32(SPAN_ROLE)
    yield Block(spans, part.columns[candidates.field], sources[candidates.start], each, each)


def _ones(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    return csr_array(
        (np.ones(len(rows), np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape
    )


def _in_three_rows(sources: Ints, first: Ints) -> Bools:
    """For each run that begins at `first`: whether it holds a source between its lowest and its highest."""
    sizes = np.diff(first, append=len(sources))
    lowest, highest = (extreme.reduceat(sources, first).repeat(sizes) for extreme in (np.minimum, np.maximum))
    return np.logical_or.reduceat((lowest < sources) & (sources < highest), first).repeat(sizes)


class Design:
    def __init__(
        self, parts: Sequence[Part], lineages: Sequence[tuple[str, ...]], least_uses: int = 1
    ) -> None:
        entries, sources, widths, reach = [], [], [], []
        rows = candidates = 0
        for part in parts:
            for block in _blocks(part):
                count, width = block.names.shape
                entries.append(
                    (
                        block.names.astype(np.uint64) << COLUMN_BITS
                        | block.columns[:, None].astype(np.uint64)
                    ).ravel()
                )
                sources.append(block.sources.astype(np.int32).repeat(width))
                widths.append(np.full(count, width))
                reach.append(np.array([block.candidates + candidates, block.rows + rows]))
                rows += count
            candidates += len(part.lesson.candidates.field)
        reached, reaching = np.hstack(reach)
        self.reach = _ones(reached, reaching, (candidates, rows))

        entry = np.concatenate(entries)
        del entries
        order = entry.argsort()
        entry = entry[order]
        # A weight for a word that few rows hold would both overfit and tell of those rows.
        features = np.flatnonzero(changes(entry >> (COLUMN_BITS + np.uint64(ROLE_BITS))))
        kept = _in_three_rows(np.concatenate(sources)[order], features)
        first = np.flatnonzero(changes(entry))
        uses = np.diff(first, append=len(entry))
        wanted = kept[first] & (uses >= least_uses)
        row = np.arange(rows, dtype=np.int32).repeat(np.concatenate(widths))[order[wanted.repeat(uses)]]
        pointers = np.append(0, uses[wanted].cumsum()).astype(np.int32)
        # Transposed, which is how sorting leaves it.
        self.features = csr_array(
            (np.ones(len(row), np.float32), row, pointers), shape=(len(pointers) - 1, rows)
        )
        weights = entry[first[wanted]]
        self._share((weights >> COLUMN_BITS).astype(np.uint32), weights.astype(np.uint32), lineages)

    def _share(self, names: Names, columns: Names, lineages: Sequence[tuple[str, ...]]) -> None:
        """A field's weight for a feature is the sum of one parameter from each group in its lineage."""
        self.groups = sorted({group for lineage in lineages for group in lineage})
        numbers = {group: number for number, group in enumerate(self.groups)}
        table = np.array([[numbers[group] for group in lineage] for lineage in lineages], dtype=np.uint64)
        draws = (np.array(lineages) != NO_GROUP)[columns]
        # Words say too different things of different kinds of field to share the most general group.
        draws[:, 0] = names & ROLE_MASK == SPAN_ROLE
        weight, level = draws.nonzero()
        self.parameters, parameter = np.unique(
            table[columns[weight], level] << COLUMN_BITS | names[weight], return_inverse=True
        )
        self.sharing = _ones(weight, parameter, (len(names), len(self.parameters)))
        self.levels = np.zeros(len(self.parameters), dtype=np.intp)
        self.levels[parameter] = level
        self.roles = self.parameters.astype(np.uint32) & ROLE_MASK

    def scores(self, parameters: Floats) -> Floats:
        scores: Floats = self.reach @ (self.features.T @ (self.sharing @ parameters))
        return scores

    def gradient(self, by_candidate: Floats) -> Floats:
        gradient: Floats = self.sharing.T @ (self.features @ (self.reach.T @ by_candidate.astype(np.float32)))
        return gradient

    def split(self, parameters: Floats) -> dict[str, Group]:
        bounds = (self.parameters >> COLUMN_BITS).searchsorted(np.arange(len(self.groups) + 1))
        names = self.parameters.astype(np.uint32)
        return {
            group: Group(names[low:high], parameters[low:high])
            for group, low, high in zip(self.groups, bounds, bounds[1:], strict=False)
        }
