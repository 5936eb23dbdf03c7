import numpy as np
import pytest

from formfill.engine.counts import KEY_MASK
from formfill.engine.hashing import MULTIPLIER
from formfill.engine.index import Index
from formfill.engine.weights import NAMED_BITS


@pytest.mark.parametrize("size", [0, 1, 3, 255, 256, 43_000])
@pytest.mark.parametrize("bits", [~np.uint64(0), KEY_MASK, NAMED_BITS], ids=["whole", "counts", "weights"])
def test_an_index_finds_each_key_that_is_there_and_no_other(size, bits):
    chance = np.random.default_rng(size)
    keys = chance.permutation(np.unique(chance.integers(2**64, size=size + 2000, dtype=np.uint64) & bits))
    table, wanted = keys[:size], np.array([keys, keys[::-1]])
    places = {key: place for place, key in enumerate(table.tolist())}
    assert Index(table).find(wanted).tolist() == [
        [places.get(key, size) for key in row] for row in wanted.tolist()
    ]


def test_zero_is_a_key_like_any_other():
    keys = np.array([7 << 60, 0, 9 << 50], np.uint64)
    assert Index(keys).find(keys).tolist() == [0, 1, 2]
    assert Index(keys[::2]).find(keys).tolist() == [0, 2, 1]


def test_a_key_given_twice_has_one_of_its_places():
    keys = np.array([7 << 60, 9 << 50, 7 << 60], np.uint64)
    assert keys[Index(keys).find(keys)].tolist() == keys.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_zero_finds_a_slot_among_many_keys(seed):
    keys = np.random.default_rng(seed).integers(2**64, size=650, dtype=np.uint64)
    keys[0] = 0
    assert Index(keys).find(keys).tolist() == list(range(650))


@pytest.mark.parametrize("factor", [1, pow(int(MULTIPLIER), -1, 2**64)], ids=["top bits", "first deal"])
def test_keys_that_crowd_one_bucket_are_found(factor):
    keys = np.random.default_rng(0).integers(2**50, size=650, dtype=np.uint64) * np.uint64(factor)
    assert Index(keys).find(keys).tolist() == list(range(650))
