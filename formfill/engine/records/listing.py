"""Whether some parts are a list of records, or only the paragraphs of one."""

from collections.abc import Sequence

import numpy as np

from formfill.engine.records.reading import Reader, sample
from formfill.engine.text.offsets import Range, trim

# A logistic regression on single and joined texts of many forms, in the order of the signs below.
WEIGHTS = np.array([-9.4, 1.3, 4.0, 3.5, -1.1, 6.9, 0.8])
WHOLEST = 1.3


def list_odds(reader: Reader, parts: Sequence[Range]) -> float:
    """The log-odds that each of two or more parts is a record."""
    text = reader.document.text
    fields, keys, explained = reader.read(sample(parts))
    values = np.median(fields.sum(axis=1))
    in_whole = reader.values([trim(text, 0, len(text))])[0]
    signs = [
        1,
        # Neighbours have different values for the same fields.
        (np.minimum(fields[1:], fields[:-1]) * (keys[1:] != keys[:-1])).sum(axis=1).mean(),
        np.average(explained, weights=[end - start for start, end in sample(parts)]),
        # A part gives as many values as the whole text does.
        np.log(min(values / max(in_whole, 0.01), WHOLEST) + 0.05),
        np.log(values + 0.1),
        (parts[-1][1] - parts[0][0]) / len(text),
        np.log(len(parts)),
    ]
    return float(WEIGHTS @ signs)
