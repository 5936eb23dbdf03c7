from types import SimpleNamespace

from formfill.memory import Memory


def sized(megabytes):
    return SimpleNamespace(nbytes=megabytes * 1_000_000)


def held(memory):
    return [key for key in "abc" if memory.get(key)]


def test_the_least_recently_used_goes_when_the_cap_is_reached(settings):
    settings.FORMFILL = {"CACHE_MB": 2.5}
    memory = Memory()
    memory.put("a", sized(1))
    memory.put("b", sized(1))
    memory.get("a")
    memory.put("c", sized(1))
    assert held(memory) == ["a", "c"]


def test_an_entry_that_has_grown_counts_in_full(settings):
    settings.FORMFILL = {"CACHE_MB": 2.5}
    memory = Memory()
    memory.put("a", sized(0))
    memory.get("a").nbytes = 2_000_000
    memory.put("b", sized(1))
    assert held(memory) == ["b"]


def test_one_entry_above_the_cap_is_still_kept(settings):
    settings.FORMFILL = {"CACHE_MB": 1}
    memory = Memory()
    memory.put("a", sized(5))
    assert held(memory) == ["a"]
