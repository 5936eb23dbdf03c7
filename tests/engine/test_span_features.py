import numpy as np
import pytest

from formfill.engine.candidates import Candidates
from formfill.engine.measures import Measures
from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.span_features import FEATURES, OF_EVIDENCE, SpanFeatures
from formfill.engine.text import prepare
from tests.engine.helpers import BIKE, TODAY, shop

PROFILE = Profile(BIKE)
SELLER = PROFILE.index["seller"]
LABELLED = "Seller: Anna Walsh\nPrice: 300 dollars, Velora Swift\nTown: Leeds"


def page_of(texts, stage):
    documents = [prepare(text, PROFILE.is_label) for text in texts]
    return Page(PROFILE, shop(stage).evidence, documents, [TODAY] * len(texts), np.zeros(len(texts), bool))


def every_span(page, text):
    starts, ends = np.triu_indices(page.tokens.lengths[text] + 1, 1) + page.tokens.first[text]
    return Candidates.written(np.full(len(starts), SELLER), starts, ends)


@pytest.mark.parametrize("stage", ["blank", "rows"])
@pytest.mark.parametrize("text", ["Peter Novak", "Peter Novak, Leeds, price 250", LABELLED])
def test_a_text_has_the_same_features_alone_as_among_others(text, stage):
    """Training reads batches, and a fill reads one text."""
    alone, among = page_of([text], stage), page_of([LABELLED, text, LABELLED], stage)
    features = SpanFeatures(alone)(every_span(alone, 0)), SpanFeatures(among)(every_span(among, 1))
    np.testing.assert_array_equal(*np.sort(features, axis=1))


def test_features_are_made_of_measures_that_are_taken():
    """A misspelt one would pass for a measure that is always 0."""
    page = page_of([LABELLED], "rows")
    taken = {name for names, _ in Measures(page)(every_span(page, 0)) for name in names.split()}
    assert taken >= set((FEATURES + OF_EVIDENCE).split()) - {"|"}
