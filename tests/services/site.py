"""Driving the site of `host/` from outside."""

import json
import subprocess
import sys
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import psycopg
from celery import Celery

from tests.services.servers import HOST, Process, eventually, free_port, is_listening, program


class Site:
    def __init__(self, folder, env, workers):
        self.folder, self.port = folder, free_port()
        self.env = {"DJANGO_SETTINGS_MODULE": "tests.services.host.settings", **env}
        self.processes = []
        serving = [f"--bind={HOST}:{self.port}", f"--workers={workers}", "--threads=8", "--no-control-socket"]
        self.web = self.process("web", "gunicorn", "demo_site.wsgi", *serving)

    def process(self, name, *module):
        process = Process([sys.executable, "-m", *module], self.folder / f"{name}.log", self.env)
        self.processes.append(process)
        return process

    def manage(self, *arguments):
        return subprocess.Popen([sys.executable, "-m", "django", *arguments], env=self.web.env)

    def migrate(self):
        assert self.manage("migrate", "--run-syncdb", "--verbosity=0").wait() == 0

    def start(self):
        self.migrate()
        self.web.start()
        eventually(lambda: is_listening(self.port))

    def stop(self):
        for process in self.processes:
            process.kill()

    def logs(self):
        return "\n".join(log.read_text() for log in self.folder.glob("*.log"))

    def post(self, path, **data):
        url = f"http://{HOST}:{self.port}/{path}"
        with build_opener(ProxyHandler({})).open(url, urlencode(data).encode(), timeout=60) as response:
            return json.load(response)

    def paste(self, city="Quillfeather", **data):
        return self.post("save", formfill_text=f"A bike in {city}", city=city, **data)

    def fill(self, text="City: Porto"):
        return self.post("fill", text=text)

    def status(self):
        return self.post("status")

    def has_learned(self, rows, examples):
        """Wait until the model is stored, nothing is wrong, and the web process fills with it."""
        wanted = {"rows": rows, "examples": examples, "error": "", "running": False}
        eventually(lambda: wanted.items() <= self.status().items())
        return eventually(lambda: self.fill()["rows"] == rows)


class FullSite(Site):
    """With PostgreSQL, Redis, a worker and beat."""

    def __init__(self, folder, postgres):
        self.postgres, self.redis_port = postgres, free_port()
        self.broker = f"redis://{HOST}:{self.redis_port}/0"
        super().__init__(
            folder, {**postgres, "DEMO_POSTGRES": "postgres", "CELERY_BROKER_URL": self.broker}, 2
        )
        listening = ["--bind", HOST, "--port", str(self.redis_port), "--save", "", "--dir", str(folder)]
        self.redis = Process([program("redis-server"), *listening], folder / "redis.log")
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

    def deliver(self, subject, tenant="", times=1):
        with Celery(broker=self.broker, set_as_current=False) as app:
            for _ in range(times):
                app.send_task("formfill.tasks.refresh", (subject, str(tenant)), queue="learning")

    def request_rebuild(self, subject, tenant=""):
        self.sql(
            f"INSERT INTO formfill_mark VALUES (DEFAULT, '{subject}', '{tenant}', 'requested', '', now())"
        )
        self.deliver(subject, tenant)
