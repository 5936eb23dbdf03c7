import os

import pytest

from tests.services import servers
from tests.services.servers import eventually
from tests.services.site import FullSite


@pytest.fixture(scope="module")
def postgres():
    try:
        for name in ("pg_ctl", "redis-server"):
            servers.program(name)
    except servers.MissingProgramError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"PostgreSQL and Redis are needed: {error}")
    with servers.postgresql() as environment:
        yield environment


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, postgres):
    site = FullSite(tmp_path_factory.mktemp("site"), postgres)
    try:
        site.start_redis()
        site.start()
        yield site
    finally:
        site.stop()
        print(site.logs())  # pytest shows it if a test failed.


@pytest.fixture
def site(running_site):
    """Has learned one paste. Beat is off, so that only saves and fills start refreshes."""
    site = running_site
    site.start_redis()
    site.worker.start()
    tables = "testapp_bike, testapp_brand, formfill_example, formfill_mark, formfill_learnedmodel"
    site.sql(f"TRUNCATE {tables} CASCADE")
    site.paste()
    eventually(lambda: site.fill()["rows"] == 1 and site.status()["examples"] == 1)
    site.has_learned(1, 1)
    yield site
    site.beat.kill()
    assert "Quillfeather" not in site.logs()
