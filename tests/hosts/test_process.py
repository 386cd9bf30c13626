"""The server as a process on a laptop: its open files and its end."""

import os
import signal
import sys
from unittest.mock import Mock
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
import uvicorn

from benchmarks.serving import serve, streamlit_command, wait_until_ended
from pages.hosts.streamlit import process

UNLIMITED = -1


@pytest.mark.parametrize(
    ("platform", "before", "after"),
    [
        ("darwin", (256, UNLIMITED), (10_240, UNLIMITED)),
        ("linux", (1024, 4096), (4096, 4096)),
        ("linux", (65_536, 65_536), None),
        ("linux", (UNLIMITED, UNLIMITED), None),
        ("win32", (256, 4096), None),
    ],
)
def test_the_limit_on_open_files_is_raised_as_far_as_allowed(monkeypatch, platform, before, after):
    resource = Mock(RLIM_INFINITY=UNLIMITED, getrlimit=lambda _: before)
    monkeypatch.setitem(sys.modules, "resource", None if platform == "win32" else resource)
    monkeypatch.setattr(process, "sys", Mock(platform=platform))
    process.raise_open_file_limit()
    assert [call.args[1] for call in resource.setrlimit.mock_calls] == ([after] if after else [])


@pytest.mark.parametrize("is_pressed", [False, True])
def test_ctrl_c_while_the_app_loads_ends_it_the_same_way(monkeypatch, is_pressed):
    monkeypatch.setattr(process, "_end", end := Mock())
    loading = uvicorn.Server(uvicorn.Config("app:app", log_config=None))
    monkeypatch.setattr(signal, "signal", lambda request, handler: loading.handle_exit)
    if is_pressed:
        loading.handle_exit(signal.SIGINT, None)
    process.end_at_once_when_asked()
    assert end.called == is_pressed


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_a_server_takes_more_files_and_ctrl_c_ends_it_quietly_in_mid_experiment(tmp_path):
    command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *streamlit_command()]
    log = tmp_path / "log"
    with log.open("w") as errors, serve(command, stderr=errors, start_new_session=True) as server:
        soft, hard = server.process.rlimit(psutil.RLIMIT_NOFILE)
        assert soft == min(process.OPEN_FILES, hard)
        link = f"{server.url}/lab/content/kfold?model=forest&k=20&seed=77"
        with build_opener(ProxyHandler({})).open(link) as unfinished:
            assert unfinished.read(1)
            family = server.process.children(recursive=True)
            os.killpg(server.process.pid, signal.SIGINT)  # as a terminal does
            assert server.process.wait(30) == 0
    assert family and wait_until_ended(family)
    assert all("Uvicorn server started" in line for line in log.read_text().splitlines())
