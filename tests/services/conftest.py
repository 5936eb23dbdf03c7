import os

import psycopg
import pytest

from tests.services import servers
from tests.services.servers import HOST, Process, eventually, free_port, is_listening
from tests.services.site import Site


class FullSite(Site):
    """With PostgreSQL, Redis, a worker and beat."""

    def __init__(self, folder, postgres):
        self.postgres, self.redis_port = postgres, free_port()
        self.broker = f"redis://{HOST}:{self.redis_port}/0"
        super().__init__(
            folder, {**postgres, "DEMO_POSTGRES": "postgres", "CELERY_BROKER_URL": self.broker}, 2
        )
        listening = ["--bind", HOST, "--port", str(self.redis_port), "--save", "", "--dir", str(folder)]
        self.redis = Process([servers.program("redis-server"), *listening], folder / "redis.log")
        self.processes.append(self.redis)
        celery = ["celery", "--app=demo_site"]
        working = [
            "--queues=learning",
            "--concurrency=2",
            "--loglevel=INFO",
            "--without-mingle",
            "--without-gossip",
        ]
        self.worker = self.process("worker", *celery, "worker", *working)
        self.beat = self.process("beat", *celery, "beat", f"--schedule={folder / 'schedule'}")

    def start_redis(self):
        self.redis.start()
        eventually(lambda: is_listening(self.redis_port))

    def connect(self):
        where = {name.removeprefix("PG").lower(): value for name, value in self.postgres.items()}
        return psycopg.connect(dbname="postgres", **where)

    def sql(self, statement):
        with self.connect() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None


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
