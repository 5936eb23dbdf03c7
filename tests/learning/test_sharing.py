import threading

import pytest

from formfill.learning import scheduling, sharing
from formfill.learning.status import status
from tests.testapp.helpers import BIKES, save

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def give_way(trainings, monkeypatch):
    """The steps of a long refresh, while the bikes wait for theirs."""
    monkeypatch.setattr(sharing, "LOOK_SECONDS", 0)
    save(text="In Porto", city="Porto")
    progress = sharing.GivingWay()

    def steps():
        for _ in range(3):
            progress._look_after = 0
            progress("counting", 0)

    return steps


@pytest.mark.parametrize("automatic", [True, False])
def test_others_are_refreshed_only_where_that_is_automatic(give_way, settings, automatic):
    settings.FORMFILL = {"AUTO_REFRESH": automatic}
    give_way()
    assert status(BIKES).version == automatic


def test_a_slow_one_cannot_hold_the_long_refresh_until_its_lease_lapses(give_way, monkeypatch):
    ended, threads = threading.Event(), []

    def never_ending(self, until):
        threads.append(threading.current_thread())
        ended.wait(10)

    monkeypatch.setattr(sharing, "LONGEST_PAUSE_SECONDS", 0.05)
    monkeypatch.setattr(sharing.GivingWay, "_refresh_waiting", never_ending)
    give_way()
    alive = [thread.is_alive() for thread in threads]
    ended.set()
    assert alive == [True]


def test_what_is_saved_during_a_turn_is_asked_for_again(give_way, monkeypatch):
    asked, refresh = [], sharing.refresh

    def overlapped(learner, progress):
        result = refresh(learner, progress)
        save(city="Leeds")
        asked.clear()
        return result

    monkeypatch.setattr(scheduling, "ask", asked.append)
    monkeypatch.setattr(sharing, "refresh", overlapped)
    give_way()
    assert asked == [BIKES]
