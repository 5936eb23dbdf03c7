"""What few rows hold is told to nobody who may not view them."""

import json
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from formfill.engine.page import Page
from formfill.engine.profile import Profile
from formfill.engine.schema import Example
from formfill.engine.storage import unpack
from formfill.engine.text import prepare
from formfill.engine.weights import ROLE_MASK, names_of
from formfill.engine.word_features import ATTRIBUTES, word_features
from tests.engine.helpers import BIKE, TODAY, bikes, learn, suggest

SYLLABLES = ["".join(pair) for pair in product("bdgklmrstvz", "aeiou")]
NAMES = [f"{a}{b}{c}ck".title() for a, b, c in Random(0).sample(list(product(SYLLABLES, repeat=3)), 44)]
GROUPS, (ONCE, TWICE, IN_TWO_ROWS, COMMON) = (NAMES[:20], NAMES[20:40]), NAMES[40:]


def sold_by(example, name):
    seller = f"Anna {name}"
    text = example.text.replace(example.values["seller"], seller)
    return replace(example, text=text, values={**example.values, "seller": seller})


@pytest.fixture(scope="module")
def models():
    """Two shops, each of which saved the names of one group once, in pastes and in rows."""
    shops = [list(map(sold_by, bikes(len(names)), names)) for names in GROUPS]
    return [learn(BIKE, [example.values for example in shop[14:]], shop[:14]) for shop in shops]


def area_under_curve(models, trusted):
    """The chance that a name saved once gets more confidence than one never saved.

    Each group takes both parts, which cancels what the names' own spelling is worth.
    """

    def confidences(model, names):
        texts = [f"Seen with Anna {name} today" for name in names]
        return np.array(
            [suggest(BIKE, text, model=model, trusted=trusted)["seller"].confidence for text in texts]
        )

    wins = [
        np.sign(confidences(model, once)[:, None] - confidences(model, never)).mean()
        for model, (once, never) in zip(models, (GROUPS, GROUPS[::-1]), strict=True)
    ]
    return (np.mean(wins) + 1) / 2


def test_confidence_does_not_tell_an_untrusted_caller_who_was_saved(models):
    assert 0.45 <= area_under_curve(models, trusted=False) <= 0.55


def test_a_trusted_caller_is_told_of_rare_values(models):
    assert not 0.45 <= area_under_curve(models, trusted=True) <= 0.55


def places_of(word, model):
    """Where the model holds something of this word."""
    profile = Profile(BIKE)
    page = Page(
        profile, model.evidence, [prepare(f"Anna {word}", profile.is_label)], [TODAY], np.zeros(1, bool)
    )
    last = page.tokens.last[0] - 1
    features = word_features(page)[[ATTRIBUTES.index("word"), ATTRIBUTES.index("pair")], last]
    stored = np.concatenate([group.names for group in model.weights.values()]) & ~ROLE_MASK
    held = {
        "weights": np.isin(names_of(features), stored).any(),
        "topics": np.isin(page.recall.styles.words[:2, last], model.topics.words).any(),
        "plain text": word.lower() in json.dumps(unpack(model.to_bytes())[0]).lower(),
    }
    return {place for place, holds in held.items() if holds}


def test_a_word_of_one_or_two_rows_is_in_no_weight_topic_or_habit():
    names = [ONCE, TWICE, TWICE, *[COMMON] * 6, IN_TWO_ROWS, IN_TWO_ROWS]
    # Only the name tells that these have no price, so a weight for it would pay.
    telling = [
        Example(f"Anna {name} ${400 + number}, " * 3, {"seller": f"Anna {name}", "price": None})
        for number, name in enumerate(names)
    ]
    model = learn(BIKE, [example.values for example in telling[-2:]], [*bikes(12), *telling[:-2]])
    assert places_of(COMMON, model) == {"weights", "topics", "plain text"}
    assert [places_of(word, model) for word in (ONCE, TWICE, IN_TWO_ROWS)] == [set()] * 3


def test_a_value_that_one_row_lists_three_times_is_still_rare():
    schema = BIKE._replace(fields=(BIKE.fields[3]._replace(many=True),))
    rows = [{"seller": (TWICE.upper(),) * 3}, *({"seller": (name,)} for name in GROUPS[0])]
    assert TWICE.lower() not in json.dumps(unpack(learn(schema, rows).to_bytes())[0]).lower()
