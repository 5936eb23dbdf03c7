from formfill.memory import Memory


def test_the_least_recently_used_goes_when_the_cap_is_reached(settings):
    settings.FORMFILL = {"CACHE_MB": 2.5}
    memory = Memory()
    memory.put("a", 1, 1_000_000)
    memory.put("b", 2, 1_000_000)
    memory.get("a")
    memory.put("c", 3, 1_000_000)
    assert [memory.get(key) for key in "abc"] == [1, None, 3]


def test_one_entry_above_the_cap_is_still_kept(settings):
    settings.FORMFILL = {"CACHE_MB": 1}
    memory = Memory()
    memory.put("a", 1, 5_000_000)
    assert memory.get("a") == 1
