"""What was learned for one table, and its stored form."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary
from zipfile import BadZipFile

import numpy as np

from formfill.engine import built_in
from formfill.engine.arrays import Floats
from formfill.engine.associations import Companions, Topics
from formfill.engine.confidence import Calibration
from formfill.engine.counts import Counts
from formfill.engine.evidence import Column, Evidence
from formfill.engine.footprint import footprint
from formfill.engine.looks import Looks
from formfill.engine.profile import Profile
from formfill.engine.storage import flatten, pack, regroup, unpack
from formfill.engine.verdicts import Options
from formfill.engine.weights import Layer, Scorer, Weights
from formfill.engine.writing import Habit

FORMAT_VERSION = 3
MOST_SCORERS = 4


class DamagedModelError(Exception):
    """The stored model cannot be read. It can always be rebuilt from the rows."""


class Accuracy(NamedTuple):
    """Of one field, on pastes that the weights had not seen."""

    precision: float
    recall: float
    examples: int


class Fitted(NamedTuple):
    """A model's parts, arranged for one form."""

    scorer: Scorer
    options: Options
    calibration: Floats
    least: Floats
    exclusions: Floats


def site_lineages(profile: Profile) -> list[tuple[str, ...]]:
    """The groups of a site's own weights that each field draws on."""
    return [
        (*lineage[:2], identity)
        for lineage, identity in zip(profile.lineages, profile.identities, strict=True)
    ]


@dataclass(frozen=True, eq=False)
class Model:
    evidence: Evidence = field(default_factory=Evidence)
    # A correction to the built-in weights, and the share of those that each field keeps.
    weights: Weights = field(default_factory=dict)
    trust: Mapping[str, float] = field(default_factory=dict)
    calibration: Calibration = field(default_factory=built_in.calibration)
    topics: Topics = field(default_factory=Topics)
    companions: Companions = field(default_factory=Companions)
    habits: Mapping[str, Habit] = field(default_factory=dict)
    holders: frozenset[str] = frozenset()
    accuracy: Mapping[str, Accuracy] = field(default_factory=dict)
    looks: Looks = field(default_factory=Looks)
    _scorers: dict[object, Scorer] = field(default_factory=dict, repr=False)
    _fitted: WeakKeyDictionary[Profile, Fitted] = field(
        default_factory=WeakKeyDictionary, init=False, repr=False
    )
    _sizes: dict[object, int] = field(default_factory=dict, init=False, repr=False)

    def with_evidence(self, evidence: Evidence) -> Self:
        return replace(self, evidence=evidence)

    def fitted(self, profile: Profile) -> Fitted:
        if (fitted := self._fitted.get(profile)) is None:
            fitted = self._fitted[profile] = Fitted(
                self.scorer(profile),
                Options.of(profile, self.companions),
                self.calibration.weights(profile),
                self.calibration.least(profile),
                self.companions.exclusions(profile),
            )
        return fitted

    def scorer(self, profile: Profile) -> Scorer:
        if not self.weights:
            return built_in.scorer(profile.lineages)
        fields = profile.lineages, profile.identities
        if (scorer := self._scorers.get(fields)) is None:
            if len(self._scorers) >= MOST_SCORERS:
                self._scorers.clear()
            trust = [self.trust.get(identity, 1.0) for identity in profile.identities]
            own = Layer(self.weights, site_lineages(profile), [1.0] * profile.size)
            scorer = self._scorers[fields] = Scorer([Layer(built_in.weights(), profile.lineages, trust), own])
        return scorer

    @property
    def nbytes(self) -> int:
        """Measured again when it gains a scorer, which is large, or twice the fits, which are small."""
        fits = len(self._fitted).bit_length(), *map(id, list(self._scorers.values()))
        if (size := self._sizes.get(fits)) is None:
            self._sizes.clear()
            # With no weights of its own, its scorers are the built-in ones, which all models share.
            size = self._sizes[fits] = footprint(self, shared=() if self.weights else (Scorer,))
        return size

    def _arrays(self) -> dict[str, np.ndarray]:
        return {
            "entries": self.evidence.counts.entries,
            "counts": self.evidence.counts.counts,
            "topic_words": self.topics.words,
            "topic_facts": self.topics.facts,
            "topic_means": self.topics.means,
            "topic_weights": self.topics.weights,
            "pairs": self.companions.pairs,
            "pair_counts": self.companions.counts,
        }

    def to_bytes(self) -> bytes:
        groups, weights = flatten(self.weights)
        facts = {
            "format": FORMAT_VERSION,
            "rows": self.evidence.rows,
            "columns": self.evidence.columns,
            "groups": groups,
            "trust": self.trust,
            "calibration": self.calibration,
            "paired_rows": self.companions.rows,
            "links": self.companions.links,
            "habits": self.habits,
            "holders": sorted(self.holders),
            "looks": self.looks,
            "accuracy": self.accuracy,
        }
        return pack(facts, {**self._arrays(), **weights})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            facts, arrays = unpack(data)
            if facts["format"] != FORMAT_VERSION:
                raise DamagedModelError(
                    f"Format {facts['format']} is not known; this release reads {FORMAT_VERSION}."
                )
            evidence = Evidence()
            evidence.rows = facts["rows"]
            evidence.columns = {name: Column(*column) for name, column in facts["columns"].items()}
            evidence.counts = Counts(arrays["entries"], arrays["counts"])
            return cls(
                evidence,
                regroup(facts["groups"], arrays),
                facts["trust"],
                Calibration(*facts["calibration"]),
                Topics(*(arrays[f"topic_{part}"] for part in ("words", "facts", "means", "weights"))),
                Companions(facts["paired_rows"], arrays["pairs"], arrays["pair_counts"], facts["links"]),
                {name: Habit(*habit) for name, habit in facts["habits"].items()},
                frozenset(facts["holders"]),
                {name: Accuracy(*figures) for name, figures in facts["accuracy"].items()},
                Looks(*facts["looks"]),
            )
        except (
            BadZipFile,
            EOFError,
            KeyError,
            RuntimeError,
            OSError,
            TypeError,
            ValueError,
            zlib.error,
        ) as error:
            raise DamagedModelError("The stored model is damaged.") from error
