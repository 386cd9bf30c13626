"""Start the app on loopback and open it in Chromium. Benchmarks and browser tests share this."""

import gzip
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import orjson
import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
IDLE = '[data-test-script-state="notRunning"]'  # the page, once the server's run has ended
READY = '.lab[data-state="ready"]'  # the lesson, once it shows what its link says
START_SECONDS = 90
DIRECT = build_opener(ProxyHandler({}))
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process


def streamlit_command(script: str | Path = "app.py", *options: str) -> list[str]:
    run = [sys.executable, "-m", "streamlit", "run", str(script)]
    return [*run, "--server.headless=true", "--server.address=127.0.0.1", *options, "--server.port"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serve(
    command: Sequence[str] = (), base: str = "", port: int = 0, **popen: Any
) -> Iterator[Server]:
    """Run a server until the block ends. `command` lacks only its last word, the port."""
    port = port or free_port()
    options = {"cwd": ROOT, "stdout": subprocess.DEVNULL} | popen
    process = psutil.Popen([*(command or streamlit_command()), str(port)], **options)
    try:
        url = f"http://127.0.0.1:{port}{base}"
        _wait_until_healthy(url, process)
        yield Server(url, process)
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()


def fetch(server: Server, kind: str, link: str, seconds: float = 150) -> dict[str, Any]:
    """The last update of a link's content, as a browser gets it. `kind` may also be "ahead"."""
    page, _, query = link.partition("?")
    url = f"{server.url}/lab/{kind}/{page or 'start'}?{query}"
    with DIRECT.open(url, timeout=seconds) as response:
        return orjson.loads(gzip.decompress(response.read()).splitlines()[-1])


def wait_until_prepared(server: Server) -> None:
    """A new server computes every part's defaults, which would disturb a measurement."""

    def used() -> float:
        with suppress(psutil.NoSuchProcess):
            family = [server.process, *server.process.children(recursive=True)]
            return sum(member.cpu_times().user for member in family)
        return 0

    time.sleep(20)  # by when it has begun
    for _ in range(START_SECONDS):
        before = used()
        time.sleep(2)
        if abs(used() - before) < 0.1:
            return


def wait_until_ended(processes: Sequence[psutil.Process]) -> bool:
    """Whether they all end. An orphan that nobody has collected yet counts as ended."""

    def is_alive(process: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.monotonic() + START_SECONDS
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return not any(map(is_alive, processes))


def serve_plain_page() -> AbstractContextManager[Server]:
    """The yardstick, with Streamlit's default settings: it starts away from our config file."""
    command = streamlit_command("plain_page.py", "--browser.gatherUsageStats=false")
    return serve(command, cwd=ROOT / "benchmarks", env=os.environ | {"PYTHONPATH": str(ROOT)})


def _wait_until_healthy(url: str, process: psutil.Popen) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline and process.poll() is None:
        with suppress(OSError), DIRECT.open(f"{url}/_stcore/health"):
            return
        time.sleep(0.2)
    raise RuntimeError(f"The server at {url} did not start.")


def find_chromium() -> str | None:
    """The CHROMIUM setting, else a Chromium or Chrome on the PATH."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        yield browser
        browser.close()
