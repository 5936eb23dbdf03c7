import gc
import tracemalloc
from types import SimpleNamespace

import pytest

from formfill import memory as process
from formfill.learning.refreshing import refresh_now
from formfill.memory import Memory
from formfill.models import LearnedModel
from tests.testapp.forms import BikeForm
from tests.testapp.helpers import BIKES, save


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
    memory.put("b", sized(1))
    memory.get("a").nbytes = 2_000_000
    memory.remeasure("a")
    assert held(memory) == ["a"]


def test_one_entry_above_the_cap_is_still_kept(settings):
    settings.FORMFILL = {"CACHE_MB": 1}
    memory = Memory()
    memory.put("a", sized(5))
    assert held(memory) == ["a"]


@pytest.mark.django_db
def test_many_tenants_hold_no_more_than_the_cap_and_what_is_counted(settings):
    for number in range(12):
        save(text=f"{number + 3} gears, in Town{number}", gears=number + 3, city=f"Town{number}")
    refresh_now(BIKES)
    BikeForm().fill("7 gears, in Porto")
    data = LearnedModel.objects.get().data
    cap = process.memory.nbytes * 4
    settings.FORMFILL = {"TENANTS": "tests.testapp.tenants.Isolated", "CACHE_MB": cap / 1e6}
    LearnedModel.objects.bulk_create(
        LearnedModel(subject=BIKES.name, tenant=tenant, version=1, data=data) for tenant in range(8)
    )
    process.memory.clear()
    tracemalloc.start()
    try:
        for tenant in range(8):
            assert BikeForm().fill("7 gears, in Porto", tenant=tenant).initial["gears"] == 7
            assert process.memory.nbytes <= cap
        gc.collect()
        allocated, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cap / 2 < allocated <= cap
    assert process.memory.nbytes == pytest.approx(allocated, rel=0.05)
