"""How much a decoding found in each of its texts."""

from typing import NamedTuple, Self

import numpy as np

from formfill.engine.arrays import Floats, Keys
from formfill.engine.decoding import Decoding
from formfill.engine.verdicts import IMPLIED, UNTICKED


class Findings(NamedTuple):
    # For each text and field: the confidence of the best value that the text spells.
    fields: Floats
    # And that value's key.
    keys: Keys
    # For each text: the share of its words that are in values.
    explained: Floats

    @classmethod
    def of(cls, decoding: Decoding) -> Self:
        page, verdicts = decoding.page, decoding.verdicts
        profile, texts = page.profile, len(page.documents)
        spelled = (verdicts.contender != IMPLIED) & (verdicts.key != UNTICKED)
        slot, confidence = verdicts.slot[spelled], decoding.confidence[spelled]
        text, field = np.divmod(slot, profile.size)
        fields = np.zeros((texts, profile.size))
        np.maximum.at(fields, (text, field), confidence)
        best = confidence == fields[text, field]
        keys = np.zeros(fields.shape, dtype=np.uint64)
        keys[text[best], field[best]] = verdicts.key[spelled][best]
        # A description takes any words at all, so it explains none.
        words = decoding.beliefs.contenders.words[verdicts.contender[spelled]] * ~profile.long[field]
        explained = np.bincount(text, confidence * words, texts) / np.maximum(page.tokens.lengths, 1)
        return cls(fields, keys, np.minimum(explained, 1))
