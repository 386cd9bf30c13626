"""Which names the server answers under, and whom it contacts. Nothing here uses a network."""

import asyncio
import tomllib
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock, MagicMock, Mock

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect
from streamlit import config, net_util
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from benchmarks.serving import ROOT
from evalcore.network import LOOPBACK_NAMES
from pages.hosts.streamlit import isolation, routes, server

CONFIG = {
    f"{section}.{name}": value
    for section, options in tomllib.loads((ROOT / ".streamlit/config.toml").read_text()).items()
    for name, value in options.items()
}
ADDRESSES = ["", "lab/content/kfold", "lab/file/kfold/offline.html", "a/lab/share/kfold"]


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr("streamlit.get_option", lambda name: config.get_option(name))  # as patched
    app = Starlette(routes=routes.routes(), middleware=server.MIDDLEWARE)
    with patch_config_options(CONFIG), TestClient(app, base_url="http://localhost:8501") as made:
        yield made


def status(client, host):
    return client.get("/lab/share/kfold", headers={"Host": host}).status_code


def test_by_default_only_this_computers_names_are_answered(client):
    assert CONFIG["server.allowedHosts"] == list(LOOPBACK_NAMES)
    for host in ("localhost", "LocalHost.:8501", "127.0.0.1:9000", "[::1]:8501", "[::1]"):
        assert status(client, host) == 200
    for host in ("other.test", "localhost.other.test", "other.test:8501", "[", ""):
        assert status(client, host) == 403


@pytest.mark.parametrize("address", ADDRESSES)
def test_another_name_gets_no_content_and_no_key_but_the_fix(client, address):
    answer = client.get(f"/{address}", headers={"Host": "other.test", "Accept": "text/html"})
    assert answer.status_code == 403 and "set-cookie" not in answer.headers
    assert "--allow-host NAME" in answer.text and "--allow-host TÊN" in answer.text


def test_another_name_gets_no_websocket():
    app = AsyncMock()
    connection = TestClient(isolation.HostCheck(app)).websocket_connect("ws://other.test/")
    with patch_config_options(CONFIG), pytest.raises(WebSocketDisconnect), connection:
        pass
    app.assert_not_called()


def test_a_proxys_names_can_be_added(client):
    with patch_config_options({"server.allowedHosts": ["Lab.test", "*.uni.test"]}):
        hosts = ("lab.test", "www.uni.test:443", "otheruni.test")
        assert [status(client, host) for host in hosts] == [200, 200, 403]


def test_the_share_dialog_gives_the_address_that_was_announced(client):
    with patch_config_options({"browser.serverAddress": "room.test"}):
        dialog = client.get("/lab/share/kfold", params={"site": "http://localhost:8501/"}).text
    assert "http://room.test:8501/kfold" in dialog


def test_the_server_asks_nobody_for_its_own_address(monkeypatch):
    lookups = Mock(return_value=None)
    monkeypatch.setattr(net_util, "get_internal_ip", lookups)
    monkeypatch.setattr(net_util, "get_external_ip", lookups)
    for name in ("scheduler", "end_at_once_when_asked", "import_module", "sys", "assets"):
        monkeypatch.setattr(server, name, MagicMock())
    monkeypatch.setattr(server, "_prepare_defaults", AsyncMock())

    def is_refused_from_another_site():
        return not _is_origin_allowed("http://other.test", "localhost:8501")

    async def serve():
        async with server.lifespan(None):
            assert is_refused_from_another_site()

    with patch_config_options(CONFIG | {"server.address": "0.0.0.0", "server.headless": True}):
        assert is_refused_from_another_site() and lookups.call_count == 2  # left to itself
        lookups.reset_mock()
        bootstrap._print_url(is_running_hello=False)
        with ThreadPoolExecutor() as elsewhere:  # Playwright may hold this thread's event loop
            elsewhere.submit(asyncio.run, serve()).result()
    lookups.assert_not_called()
    assert not CONFIG["browser.gatherUsageStats"] and not CONFIG["server.showEmailPrompt"]
