import sqlite3
from contextlib import closing

import pytest

from tests.services.servers import eventually
from tests.services.site import Site

pytestmark = pytest.mark.services


@pytest.fixture
def site(tmp_path):
    env = {"DEMO_SQLITE": str(tmp_path / "site.sqlite3"), "DEMO_POSTGRES": "", "CELERY_BROKER_URL": ""}
    site = Site(tmp_path, env, workers=1)
    try:
        site.start()
        yield site
    finally:
        site.stop()
        print(site.logs())  # pytest shows it if the test failed.


def test_a_site_on_sqlite_learns_by_itself_and_no_save_fails(site):
    with closing(sqlite3.connect(site.env["DEMO_SQLITE"])) as database, database:
        columns = "seller, city, frame, tags, advert"
        database.executemany(
            f"INSERT INTO testapp_bike ({columns}) VALUES ('', ?, '', '', '')", [["Leeds"]] * 50
        )
    first = site.fill()
    assert (first["initial"], first["rows"]) == ({"city": "Porto"}, 0)
    site.has_learned(50, 0)

    saves = []
    eventually(lambda: saves.extend(site.paste() for _ in range(20)) or site.status()["version"] > 3)
    site.has_learned(50 + len(saves), len(saves))
    assert "Could not" not in site.logs()


def test_migrating_and_a_script_start_no_learning(site):
    script = """
import threading
from django.core.management import call_command
from formfill.models import LearnedModel
from tests.testapp.forms import BikeForm

call_command("migrate")
BikeForm({"city": "Porto", "formfill_text": "In Porto"}).save()
BikeForm().fill("In Leeds")
assert (threading.active_count(), LearnedModel.objects.count()) == (1, 0)
"""
    assert site.manage("shell", "--command", script).wait() == 0
