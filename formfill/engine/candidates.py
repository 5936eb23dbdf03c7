"""Candidates: spans of words, each as the value of one field."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from formfill.engine.arrays import Bools, Floats, Ints, Keys, changes
from formfill.engine.page import Page

FREE_TEXT = -1


class Candidates(NamedTuple):
    field: Ints
    start: Ints
    end: Ints
    mention: Ints  # its index among the page's mentions, or FREE_TEXT

    @classmethod
    def written(cls, field: Ints, start: Ints, end: Ints) -> "Candidates":
        return cls(field, start, end, np.array(FREE_TEXT).repeat(len(field)))

    @classmethod
    def mentioned(cls, page: Page, mention: Ints) -> "Candidates":
        mentions = page.mentions
        return cls(mentions.fields[mention], mentions.starts[mention], mentions.ends[mention], mention)

    @classmethod
    def join(cls, parts: Iterable["Candidates"]) -> "Candidates":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: NDArray[Any] | slice) -> "Candidates":
        return Candidates(self.field[chosen], self.start[chosen], self.end[chosen], self.mention[chosen])

    def numbers(self, page: Page) -> Ints:
        """A number that only equal candidates share."""
        span = (self.start * page.tokens.size + self.end) * page.profile.size + self.field
        return np.where(self.mention == FREE_TEXT, span, -1 - self.mention)

    def distinct(self, page: Page) -> "Candidates":
        numbers = self.numbers(page)
        order = numbers.argsort()
        return self.take(order[changes(numbers[order])])

    def slots(self, page: Page) -> Ints:
        """A slot is one field of one text."""
        slots: Ints = page.tokens.document[self.start] * page.profile.size + self.field
        return slots

    def clear_of(self, page: Page, crossed: Floats) -> Bools:
        """Whether each may stand, given the running count of the words that are taken."""
        clear: Bools = (crossed[self.start] == crossed[self.end]) | ~page.chained[self.field]
        return clear

    def values(self, page: Page) -> Keys:
        written = page.tokens.content(self.start, self.end)
        return np.where(self.mention == FREE_TEXT, written, page.mentions.keys[self.mention])
