"""Driving the site of `host/` from outside."""

import json
import subprocess
import sys
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from tests.services.servers import HOST, Process, eventually, free_port, is_listening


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

    def start(self):
        assert self.manage("migrate", "--run-syncdb", "--verbosity=0").wait() == 0
        self.web.start()
        eventually(lambda: is_listening(self.port))

    def stop(self):
        for process in self.processes:
            process.kill()
        print(self.logs())  # pytest shows it if the test failed.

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
