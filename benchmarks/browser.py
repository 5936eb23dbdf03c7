"""How long the widget takes in Chromium, against the demo on this computer.

    python benchmarks/browser.py

Times run from the event to the frame that shows its result. "page CPU" is the processor time of the
page's main thread, which a busy computer does not inflate.
"""

import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
RUNS = 15
SIGNATURE = (ROOT / "demo_site/contacts/samples/1-email-signature.txt").read_text()
PROSE = "We went through the plan again this morning, and nothing in it needs to change for now.\n"

MEASURE = """async ([action, text]) => {
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const stalls = [0];
    const observer = new PerformanceObserver(list => stalls.push(...list.getEntries().map(e => e.duration)));
    observer.observe({type: "longtask"});
    const filled = new Promise(done => document.addEventListener("formfill:filled", done, {once: true}));
    const start = performance.now();
    if (action === "paste") {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        const event = new ClipboardEvent("paste", {clipboardData, cancelable: true});
        document.querySelector("[name=formfill_text]").dispatchEvent(event);
    } else {
        const input = document.querySelector("[name=company]");
        input.value = text;
        input.dispatchEvent(new Event("change", {bubbles: true}));
    }
    await filled;
    await frame();
    const total = performance.now() - start;
    await frame();
    observer.disconnect();
    return [total, Math.max(...stalls)];
}"""


@contextmanager
def demo() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = probe.getsockname()
        probe.close()
        environment = {**os.environ, "DEMO_SQLITE": f"{folder}/demo.sqlite3"}
        for command in (["migrate"], ["seed_demo", "--rows", "100"]):
            manage = [sys.executable, "manage.py", *command]
            subprocess.run(manage, cwd=ROOT, env=environment, check=True, capture_output=True)
        host = f"127.0.0.1:{address[1]}"
        serve = [sys.executable, "manage.py", "runserver", "--noreload", host]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(serve, cwd=ROOT, env=environment, stdout=quiet, stderr=quiet) as server:
            try:
                while server.poll() is None and not listens(address):
                    time.sleep(0.1)
                yield f"http://{host}"
            finally:
                server.terminate()


def listens(address: tuple[str, int]) -> bool:
    with socket.socket() as client:
        return client.connect_ex(address) == 0


def timed(page: Page, action: str, text: str) -> tuple[float, float, float]:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    total, stall = page.evaluate(MEASURE, [action, text])
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return total, 1000 * metrics["TaskDuration"], stall


def measure(page: Page, length: int, runs: int) -> None:
    pastes, corrections = [], []
    # The first run loads the model. Each text is new, so that no cache answers for it.
    for run in range(runs + 1):
        ending = f"Note {run}.\n{SIGNATURE}"
        text = (PROSE * (length // len(PROSE) + 1))[: length - len(ending) - 1] + "\n" + ending
        page.goto("/contacts/add/")
        page.wait_for_selector(".formfill-panel")
        pastes.append(timed(page, "paste", text))
        corrections.append(timed(page, "correct", "Materials Group"))
    for name, results in (("paste", pastes), ("correction", corrections)):
        total, cpu, stall = (statistics.median(column) for column in zip(*results[1:], strict=True))
        print(f"{name:<11}{length:>11,}{total:>9.0f}{cpu:>10.0f}{stall:>14.0f}")


def main() -> None:
    with demo() as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=url)
        print(f"{'median, ms':<11}{'characters':>11}{'total':>9}{'page CPU':>10}{'longest task':>14}")
        measure(page, 2_000, RUNS)
        measure(page, 100_000, 3)


if __name__ == "__main__":
    main()
