"""What follows from a link between two fields: a model belongs to its make."""

from collections import ChainMap
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from formfill.engine.arrays import Floats
from formfill.engine.associations import Companions
from formfill.engine.confidence import LEAST_TO_FILL
from formfill.engine.corrections import Pin
from formfill.engine.evidence import FEW_ROWS
from formfill.engine.hashing import key, mix
from formfill.engine.page import Page
from formfill.engine.ties import Tie
from formfill.engine.verdicts import IMPLIED, Options, Verdicts

# How often a link holds before any row says so, and how many rows that guess is worth.
PRESUMED, POSSIBLE, PRIOR_ROWS = 0.99, 0.5, 2
# Under a rule, a child and its own parent are named together this many times as often as by chance.
LIFT = 10.0
# Calibration seldom meets a child beside a wrong parent, so its certainty is not taken at its word.
LEAST_DOUBT = 0.01

# By the keys of a field's options.
Chances = dict[int, float]


class Slot(NamedTuple):
    """What is believed of one field in one text. A correction counts as named."""

    named: Chances
    implied: Chances
    # Implied by a link, and so no echo of the other fields.
    derived: Chances
    is_free: bool


class Belonging:
    """Passes messages along the links: from each parent to its children, then from the children up.

    This follows calibration, since a link holds on a site that has no pastes to weigh it by.
    """

    def __init__(
        self, page: Page, companions: Companions, pins: Mapping[int, Pin], verdicts: Verdicts, chances: Floats
    ) -> None:
        self._page, self._companions, self._verdicts, self._chances = page, companions, verdicts, chances
        self._denied = set(page.mentions.denied)
        pairs = [
            (tie, first + tie.child, first + tie.parent)
            for first in range(0, len(page.documents) * page.profile.size, page.profile.size)
            for tie in page.profile.ties
        ]
        self._slots = {slot: _slot(pins.get(slot)) for _, *ends in pairs for slot in ends}
        # For each open value of a linked field: its slot, its key, whether it is implied, and its place.
        self._places: dict[tuple[int, int, bool], int] = {}
        columns = verdicts.slot, verdicts.key, verdicts.contender == IMPLIED, chances
        for place, (slot, value, implied, chance) in enumerate(
            zip(*[column.tolist() for column in columns], strict=True)
        ):
            if (own := self._slots.get(slot)) and own.is_free:
                (own.implied if implied else own.named)[value] = chance
                self._places[slot, value, implied] = place

        for tie, child, parent in reversed(pairs):
            self._down(tie, self._slots[child], self._slots[parent].named)
        for tie, child, parent in pairs:
            self._up(tie, self._slots[child].named | self._slots[child].derived, parent)

    def outcome(self, options: Options) -> tuple[Verdicts, Floats, Options]:
        """The verdicts and their confidence, with the options that only a link implies added."""
        confidence, added = self._chances.copy(), []
        for slot, own in self._slots.items():
            for implied, chances in ((False, own.named), (True, own.implied)) if own.is_free else ():
                for value, chance in chances.items():
                    if (place := self._places.get((slot, value, implied))) is None:
                        added.append((slot, value, chance))
                    else:
                        confidence[place] = chance
        if not added:
            return self._verdicts, confidence, options
        slots, values, news = zip(*added, strict=True)
        slot_array, key_array = np.array(slots), np.array(values, np.uint64)
        fields = slot_array % self._page.profile.size
        names = ChainMap(*(tie.names for tie in self._page.profile.ties))
        more = Options(fields, key_array, [names[value] for value in values])
        verdicts = self._verdicts.implying(slot_array, key_array, len(options.field) + np.arange(len(added)))
        return verdicts, np.concatenate([confidence, news]), options.join(more)

    def _down(self, tie: Tie, child: Slot, parents: Chances) -> None:
        """A named parent speaks for its own children, and against the others."""
        if not (child.is_free and child.named and parents):
            return
        # Of many options of one name, the CRF weighs only the first few.
        for value, chance in list(child.named.items()):
            for namesake in tie.namesakes.get(value, ()):
                if tie.parents[namesake] in parents and namesake not in child.named:
                    child.named[namesake] = chance
                    if namesake in child.implied:
                        child.implied[namesake] = 0
        weights = {}
        for value, trust in self._trust(tie, child.named).items():
            own = tie.parents[value]
            weights[value] = _agreement(trust, parents.get(own, 0), _rest(parents, own))
        none = max(1 - sum(child.named.values()) - sum(child.implied.values()), LEAST_DOUBT)
        child.named.update(_reweighed(child.named, weights, none))

    def _up(self, tie: Tie, children: Chances, slot: int) -> None:
        """A child decides between named parents, and implies its own as far as no other is named."""
        parent = self._slots[slot]
        if not (parent.is_free and children):
            return
        support: Chances = {}
        for value, trust in self._trust(tie, children).items():
            if (own := tie.parents[value]) in tie.offered and (slot, own) not in self._denied:
                support[own] = support.get(own, 0) + trust * children[value]
        total = sum(support.values())
        if not total:
            return
        weights = {
            v: _agreement(total, support.get(v, 0) / total, _rest(support, v) / total) for v in parent.named
        }
        parent.named.update(_reweighed(parent.named, weights, 0))
        _imply(parent, support)

    def _trust(self, tie: Tie, children: Chances) -> Chances:
        """For each child that has a parent: the chance that the two are saved together.

        The rows of all children overrule the presumption, and those of one child overrule them."""
        companions, fields = self._companions, self._page.profile.field_keys
        held, rows = companions.links.get(tie.name, (0, 0))
        usual = (held + PRIOR_ROWS * (PRESUMED if tie.presumed else POSSIBLE)) / (rows + PRIOR_ROWS)
        values = [value for value in children if value in tie.parents]
        pairs = np.array([values, [tie.parents[value] for value in values]], np.uint64)
        facts = mix(fields[[tie.child, tie.parent], None], pairs)
        times, together = companions.count(facts[0], facts)
        trust = (together * (together >= FEW_ROWS) + PRIOR_ROWS * usual) / (times + PRIOR_ROWS)
        return dict(zip(values, trust.tolist(), strict=True))


def _slot(pin: Pin | None) -> Slot:
    return Slot({key(str(pin.value)): 1.0} if pin and pin.value else {}, {}, {}, pin is None)


def _agreement(trust: float, agreeing: float, differing: float) -> float:
    """A factor for a value's odds. A link that fails as often as it holds says nothing; none is sure."""
    strength = max(2 * min(trust, PRESUMED) - 1, 0)
    return 1 + strength * ((LIFT - 1) * agreeing - differing)


def _rest(chances: Chances, value: int) -> float:
    return sum(chances.values()) - chances.get(value, 0)


def _reweighed(chances: Chances, weights: Chances, none: float) -> Chances:
    """The values trade chance among themselves, and with the chance that none of them is right."""
    weighed = {value: chance * weights.get(value, 1) for value, chance in chances.items()}
    total = sum(weighed.values())
    divisor = max((total + none) / (sum(chances.values()) + none or 1), total) or 1
    return {value: chance / divisor for value, chance in weighed.items()}


def _imply(parent: Slot, support: Chances) -> None:
    """Give the chance that no parent is named to those that the children point to."""
    named, implied, derived, _ = parent
    unnamed, earlier = max(1 - sum(named.values()), 0), derived.copy()
    # Two fields that point to different parents cannot both be right.
    possible = 1 - sum(share * _rest(earlier, value) for value, share in support.items())
    for value in implied:
        implied[value] *= 1 - _rest(support, value)
    for value in derived:
        derived[value] *= (1 - _rest(support, value)) / possible
    for value, share in support.items():
        own = named.get(value, 0)
        chance = max(own, (unnamed + own) * share * (1 - _rest(earlier, value)) / possible)
        if own >= LEAST_TO_FILL:
            named[value] = chance
            continue
        # A faint mention is not the reason, and its words may be the child's: "Mexico City".
        if own:
            named[value] = 0
        derived[value] = max(derived.get(value, 0), chance)
    for value, chance in derived.items():
        implied[value] = max(implied.get(value, 0), chance)
