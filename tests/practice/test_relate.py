import json

import numpy as np
import pytest

from formfill.engine import routing
from formfill.engine.model import Model
from formfill.engine.schema import Example
from practice import relate
from practice.corpora import Corpus
from practice.unrelated import unrelated_texts
from tests.engine.helpers import BIKE, bikes, form


@pytest.mark.parametrize("language", ["en-gb", "de", "es", "fr", "pt-br"])
def test_some_unrelated_texts_are_held_out(language):
    fitted, held_out = (set(unrelated_texts(language, held_out=held)) for held in (False, True))
    assert len(fitted) > len(held_out) > 5
    assert not fitted & held_out


def test_scraps_are_a_line_and_a_row_written_out():
    paste = Example("Hello\nI am Ada Quill\nBye", {"first_name": "Ada", "last_name": "Quill"})
    scraps = relate.scraps(form("first_name", "last_name"), [paste])
    assert [scrap.text for scrap in scraps] == ["I am Ada Quill", "Ada, Quill"]


def test_the_shipped_weights_are_for_the_signs_that_are_fitted():
    shipped = json.loads(routing.WEIGHTS.read_text())
    assert {question: tuple(weights) for question, weights in shipped.items()} == relate.SIGNS


def test_fitting_tells_pastes_from_unrelated_texts():
    found = list(relate.samples(Corpus("bikes", BIKE, [], [], []), Model(), list(bikes(10)), []))
    odds = relate.table("related", found) @ relate.fit("related", found)
    sorts = np.array([sample.sort for sample in found])
    assert odds[sorts == "paste"].min() > 0 > np.quantile(odds[sorts == "unrelated"], 0.9)
