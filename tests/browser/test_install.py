"""The installed command, outside the checkout and behind a sub-path."""

import os
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serve
from tests.browser.driving import caption


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel installed in it. Dependencies come from the test environment."""
    wheels, target = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("site-packages")
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--wheel", "--no-isolation", "-o", wheels, ROOT], check=True)
    options = ["--no-deps", "--no-index", "--target", target]
    subprocess.run([*python, "pip", "install", *options, *wheels.iterdir()], check=True)
    return target


def test_the_wheel_adds_one_package_and_one_command(installed):
    names = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert names == {"evalcore", "bin"}


def test_the_command_serves_a_themed_lesson_on_loopback_under_a_sub_path(
    installed, tmp_path, visit
):
    command = [
        str(installed / "bin/evalcore"),
        "--server.headless=true",
        "--server.baseUrlPath=a/b",
    ]
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}
    with serve([*command, "--port"], base="/a/b", **elsewhere) as server:
        listening = [c for c in server.process.net_connections() if c.status == psutil.CONN_LISTEN]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}

        page = visit("kfold?k=2&model=forest&step=2", site=server.url)  # a forest needs a worker
        expect(caption(page)).to_contain_text("into 2 folds")
        expect(page.locator(".main-svg").first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_css("color", "rgb(31, 41, 51)")
        page.get_by_role("button", name="Share this view").click()
        expect(page.get_by_role("dialog").locator("pre")).to_contain_text(f"{server.url}/kfold?")
        expect(caption(visit("", site=server.url))).not_to_be_empty()
