"""Whole numbers as the few codes that features tell apart."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from formfill.engine.arrays import Ints
from formfill.engine.tokens import Break

# Measures by name. Several names stand for the rows of one array.
Measured = Iterator[tuple[str, NDArray[Any]]]


def lookup(answers: ArrayLike) -> Callable[[Ints], Ints]:
    """A function of whole numbers, from its answers for 0, 1, 2...; the first and the last hold beyond.
    With several rows of answers, it is as many functions at once.
    On a few hundred numbers, a lookup is quicker than arithmetic."""
    table: Ints = np.array(answers, np.intp)
    return lambda numbers: table.take(numbers, -1, None, "clip")


# No code tells larger numbers apart.
NUMBERS = np.arange(325)
# Exact for small numbers, and ever coarser above.
COARSE = np.array([0, 1, 2, 3, 4, 6, 8, 12, 17, 25, 40, 80]).searchsorted(NUMBERS)
coarse = lookup(COARSE)
# A number held between 0 and a limit; and 1 if it does not exceed a limit.
up_to_1, up_to_2, up_to_3 = (lookup(range(most + 1)) for most in (1, 2, 3))
within_0, within_1, within_2 = (lookup([1] * (most + 1) + [0]) for most in (0, 1, 2))

BREAKS = np.arange(Break.EDGE + 1)
# For each break: glued or joined; spaced; a mark or a comma; a colon; the edge of a cell or a line.
PARTING = np.array([0, 0, 1, 2, 2, 3, 4, 4, 4, 4])
