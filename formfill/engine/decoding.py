"""One pass of the model over a batch of texts, under their corrections."""

import datetime
from collections.abc import Sequence

import numpy as np

from formfill.engine.arrays import Bools, Floats, running_sum
from formfill.engine.belonging import Belonging
from formfill.engine.confidence import confidence_of
from formfill.engine.corrections import Constraints, Pin
from formfill.engine.inference import Beliefs
from formfill.engine.model import Model
from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.proposals import Proposer, Scored
from formfill.engine.results import Corrections, Status, Suggestion, Validator
from formfill.engine.signs import NOTHING_GIVEN, Signs
from formfill.engine.suggesting import EMPTY, Suggester
from formfill.engine.text import Document
from formfill.engine.verdicts import Verdicts

# The CRF's scores are about this many times the log-odds that calibration makes of them.
SHARPNESS = 2.0
# What each word adds to a value in a short, corrected text, and how fast that fades in longer ones.
FOR_A_WORD, MOST_SHORT, FADING = 2.0, 7, 4


class Decoding:
    def __init__(
        self,
        profile: Profile,
        model: Model,
        documents: Sequence[Document],
        corrections: Sequence[Corrections],
        today: datetime.date,
        trusted: bool,
    ) -> None:
        count = len(documents)
        self.page = page = Page(
            profile,
            model.evidence,
            documents,
            [today] * count,
            np.full(count, not trusted),
            holders=model.holders,
        )
        self._model = model
        self._proposer = Proposer(page)
        self._bounds = model.fitted(profile).scorer.bounds(self._proposer.word_features)
        self.decode(corrections)

    def decode(self, corrections: Sequence[Corrections], advice: Floats | None = None) -> None:
        """Decode the page again. `advice` adds to the scores of opening and closing a field at each word."""
        page, profile, model, proposer = self.page, self.page.profile, self._model, self._proposer
        scorer = model.fitted(profile).scorer
        bounds = self._bounds if advice is None else self._bounds + advice
        self.pins: dict[int, Pin] = {}
        self._given = NOTHING_GIVEN
        if any(corrections):
            constraints = Constraints(page, corrections)
            self.pins, self._free, self._given = constraints.pins, constraints.free, constraints.given
            self.scored, forced = constraints.propose(proposer, scorer, self._informed(bounds))
            self._judge(forced)
            constraints.trace(self.beliefs)
        else:
            self.scored = proposer.propose(scorer, bounds)
            self._judge(None)

    def advise(self, advice: Floats) -> None:
        """Like `decode((), advice)` after `decode(())`, but among the candidates that were kept."""
        field, start, end, _ = candidates = self.scored.candidates
        self.scored = Scored(candidates, self.scored.scores + advice[0, start, field] + advice[1, end, field])
        self._judge(None)

    def _judge(self, forced: Bools | None) -> None:
        page, profile, model = self.page, self.page.profile, self._model
        scorer, options, calibration, self.least, _ = model.fitted(profile)
        self.beliefs = Beliefs(page, self.scored, scorer.transitions, forced)
        self._options = options
        self.verdicts = Verdicts.of(page, self.beliefs.contenders, options)
        signs = Signs(page, self.beliefs.contenders, self.verdicts, self._given)
        signs.add_topics(model.topics, model.topics.predict(page))
        signs.add_companions(model.companions)
        self.signs = signs.table()
        self.confidence = confidence_of(self.verdicts, self.signs, calibration, profile.many)
        if profile.ties:
            belonging = Belonging(page, model.companions, self.pins, self.verdicts, self.confidence)
            self.verdicts, self.confidence, self._options = belonging.outcome(options)

    def _informed(self, bounds: Floats) -> Floats:
        """What a correction says of the other fields: rows may rule them out, and in a text of a few
        words, those that it leaves are unlikely to be filler."""
        page, size = self.page, self.page.profile.size
        exclusions, filled = self._model.fitted(page.profile).exclusions, set(self._given.slot.tolist())
        odds, gains = np.zeros((len(page.documents), size)), np.zeros(len(page.documents))
        few = min(size, MOST_SHORT)
        for slot in self.pins:
            text, field = divmod(slot, size)
            odds[text] += SHARPNESS * exclusions[int(slot in filled), field]
            gains[text] = FOR_A_WORD * (few / max(page.tokens.lengths.item(text), few)) ** FADING
        # The words of an e-mail address or a date do not become a name for want of a field.
        covered = running_sum(gains[page.tokens.document] * (page.landmarks == 0))[:-1, None]
        return np.array([bounds[0] + odds.take(page.tokens.document, axis=0) - covered, bounds[1] + covered])

    def records(self, valid: Validator | None, credence: Floats | float = 1.0) -> list[dict[str, Suggestion]]:
        page, fields = self.page, self.page.profile.fields
        confidence = self.confidence * self._free[self.verdicts.slot] if self.pins else self.confidence
        suggester = Suggester(page, self.beliefs, self._options, self._model.habits, valid)
        found = suggester.suggestions(self.verdicts, confidence * credence, self.least)
        for slot, (value, spans) in self.pins.items():
            found[slot] = Suggestion(Status.CORRECTED, value, 1.0, spans)
        return [
            {field.name: found.get(text * len(fields) + index, EMPTY) for index, field in enumerate(fields)}
            for text in range(len(page.documents))
        ]
