import random
import re

import pytest

from formfill.engine.values.language import get_language
from formfill.engine.values.patterns import WORD_END, any_of
from formfill.engine.values.reading import Passage
from formfill.engine.values.searching import WordSearch, hinted
from tests.engine.values.helpers import MONDAY


@pytest.mark.parametrize("compounds", [False, True])
@pytest.mark.parametrize("phrases", [["mar", "march", "last night", "dreißig"], ["mar", "март"]])
def test_a_search_by_words_finds_what_its_pattern_does(phrases, compounds):
    search = WordSearch(rf"\b(?:{any_of(phrases)}){'+' * compounds}{WORD_END}", phrases, compounds=compounds)
    generator = random.Random(0)
    for _ in range(300):
        text = "".join(generator.choices([*phrases, *"  \n-1ß📅x", "last"], k=12))
        passage = Passage(text, get_language("en"), MONDAY)
        assert [m.span() for m in search.finditer(passage)] == [
            m.span() for m in search.pattern.finditer(text)
        ]


def test_hinted_matches_do_not_overlap():
    assert [match[0] for match in hinted(re.compile(r"\d-\d"), re.compile(r"\d"), "1-2-3-4")] == [
        "1-2",
        "3-4",
    ]
