"""Throwaway servers on loopback, for the tests marked `services` and for the scale benchmark."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
HOST = "127.0.0.1"


class MissingProgramError(Exception):
    pass


def program(name: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    if found := shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian])):
        return found
    raise MissingProgramError(f"{name} is not installed")


def free_port() -> int:
    with socket.create_server((HOST, 0)) as server:
        return int(server.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((HOST, port)) == 0


def eventually(condition: Callable[[], T], seconds: float = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(0.1)
    return result


class Process:
    """A program and its children, with their output added to a file."""

    def __init__(self, command: Sequence[str], log: Path, env: Mapping[str, str] | None = None) -> None:
        self.command, self.log, self.env = command, log, {**os.environ, **(env or {})}
        self._running: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._running is None:
            with self.log.open("ab") as log:
                self._running = subprocess.Popen(
                    self.command, stdout=log, stderr=log, env=self.env, start_new_session=True
                )

    def send(self, number: signal.Signals) -> None:
        if self._running:
            with suppress(ProcessLookupError):
                os.killpg(self._running.pid, number)

    def kill(self) -> None:
        if self._running:
            self.send(signal.SIGKILL)
            self._running.wait()
            self._running = None


@contextmanager
def postgresql() -> Iterator[dict[str, str]]:
    """Yields the environment variables that lead a client to it."""
    control, port = program("pg_ctl"), free_port()
    owner = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(*arguments: str) -> None:
            subprocess.run([control, "-s", "-D", "data", *arguments], cwd=folder, user=owner, check=True)

        run("init", "-o", "--username=formfill --auth=trust --encoding=UTF8 --no-sync")
        run("start", "-l", "log", "-o", f"-h {HOST} -p {port} -k {folder}")
        try:
            yield {"PGHOST": HOST, "PGPORT": str(port), "PGUSER": "formfill"}
        finally:
            run("stop", "-m", "immediate")
