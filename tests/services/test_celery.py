import signal
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from formfill.learning import loading
from tests.services.servers import eventually

pytestmark = pytest.mark.services


def still_works(site):
    assert site.paste("Leeds")["pk"]
    assert site.fill()["initial"] == {"city": "Porto"}


@contextmanager
def refresh_held_up(site):
    """A rebuild is under way, and waits in the middle of reading the rows."""
    with site.connect() as holder:
        holder.execute("LOCK TABLE testapp_bike_extras")
        site.request_rebuild("testapp.bike")
        eventually(lambda: site.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
        yield


def test_a_burst_of_saves_reaches_the_web_processes_in_a_few_refreshes(site):
    version = site.status()["version"]
    for number in range(20):
        site.paste(f"Town {number}")
    site.has_learned(21, 21)
    assert site.status()["version"] - version < 10


def test_a_rolled_back_save_teaches_nothing(site):
    site.paste("Nowhere", roll_back=1)
    site.paste("Leeds")
    site.has_learned(2, 2)
    assert not site.sql("SELECT 1 FROM formfill_example WHERE text LIKE '%Nowhere%'")


def test_an_async_view_saves_and_fills(site):
    assert site.post("save-async", city="Leeds", text="City: Porto")["city"] == "Porto"
    site.has_learned(2, 1)


@pytest.mark.parametrize("fault", ["stopped", "frozen"])
def test_redis_may_fail(site, fault):
    site.redis.kill() if fault == "stopped" else site.redis.send(signal.SIGSTOP)
    saves = []

    def says_so():
        saves.append(still_works(site))
        return "broker cannot be reached" in site.status()["error"]

    try:
        eventually(says_so)
    finally:
        site.redis.kill()
    site.start_redis()
    site.beat.start()
    site.has_learned(1 + len(saves), 1 + len(saves))


def test_a_worker_may_be_killed_mid_refresh(site):
    with refresh_held_up(site):
        site.worker.kill()
    still_works(site)
    site.sql("UPDATE formfill_learnedmodel SET busy_until = now()")  # Its claim lapses.
    assert "stopped before it finished" in site.status()["error"]
    site.worker.start()
    site.beat.start()
    site.has_learned(2, 2)


def test_a_task_may_be_delivered_twice(site):
    site.paste("Leeds")
    site.deliver("testapp.bike", times=4)
    site.has_learned(2, 2)
    assert site.sql("SELECT count(*) FROM formfill_mark") == [(0,)]


def test_of_two_refreshes_at_once_only_the_later_stores(site):
    version = site.status()["version"]
    with refresh_held_up(site):
        command = site.manage("formfill_refresh", "bike")
        eventually(lambda: site.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == [(2,)])
        assert site.fill()["rows"] == 1
    assert command.wait() == 0
    site.has_learned(1, 1)
    assert site.status()["version"] == version + 1


def test_a_damaged_model_is_rebuilt(site):
    site.sql("UPDATE formfill_learnedmodel SET data = substring(data for 100), version = version + 1")
    assert "cannot be read" in site.status()["error"]
    eventually(lambda: site.fill()["initial"] == {"city": "Porto"} and not site.status()["error"])
    site.has_learned(1, 1)


def test_the_host_works_until_formfill_is_migrated(site):
    assert site.manage("migrate", "formfill", "zero").wait() == 0
    try:
        still_works(site)
        assert "migrate" in site.status()["error"]
    finally:
        assert site.manage("migrate", "formfill").wait() == 0
    eventually(lambda: site.fill()["rows"] == 2)


def test_a_model_trained_for_other_fields_is_rebuilt(site):
    site.sql("UPDATE formfill_learnedmodel SET signature = 'older' || right(signature, -5)")
    site.sql("""UPDATE formfill_example SET fields = '["town"]', digests = '{"town": "0"}'""")
    assert "fields have changed" in site.status()["error"]
    still_works(site)
    site.has_learned(2, 2)


def test_a_deleted_option_is_offered_no_more(site):
    [(brand,)] = site.sql("INSERT INTO testapp_brand (name, code) VALUES ('Kestrel', '') RETURNING id")
    site.post("save", formfill_text="Brand: Kestrel", brand=brand)
    site.has_learned(2, 2)
    assert site.fill("Brand: Kestrel")["initial"] == {"brand": brand}
    site.sql(
        "UPDATE testapp_bike SET brand_id = NULL; SET CONSTRAINTS ALL IMMEDIATE; DELETE FROM testapp_brand"
    )
    assert "brand" not in site.fill("Brand: Kestrel")["initial"]
    still_works(site)
    site.has_learned(3, 2)


def test_sixteen_clients_get_the_same_answers_from_the_same_model(site):
    def client(number):
        replies = []
        for turn in range(12):
            if turn % 6 == number % 6:
                site.paste(f"Town {number}")
            replies.append(site.fill("A bike in Ghent, 21 gears"))
        return replies

    with ThreadPoolExecutor(16) as clients:
        replies = [reply for replies in clients.map(client, range(16)) for reply in replies]
    site.has_learned(33, 33)
    answers = defaultdict(set)
    for reply in replies:
        answers[reply["rows"]].add(repr(reply["fields"]))
    answers.pop(None, None)
    assert {len(distinct) for distinct in answers.values()} == {1}

    eventually(lambda: not site.status()["pending"])
    time.sleep(loading.CHECK_SECONDS)  # Until every web process has the last model.
    alone = site.fill("A bike in Ghent, 21 gears")
    with ThreadPoolExecutor(16) as clients:
        together = list(clients.map(site.fill, ["A bike in Ghent, 21 gears"] * 64))
    # Not the whole reply: "rows" is None where another thread loaded the same model meanwhile.
    assert [reply["fields"] for reply in together] == [alone["fields"]] * 64
