"""The `evalcore` command, with Streamlit, the network cards and the console mocked."""

import io
import socket
import sys
from types import SimpleNamespace

import pytest
from streamlit.web import cli

from evalcore import __main__ as command
from evalcore import network

WIFI, VPN = "192.0.2.7", "198.51.100.9"


@pytest.fixture
def started(monkeypatch):
    """The arguments that Streamlit would have been started with."""
    arguments = []
    monkeypatch.setattr(cli, "main", lambda given, **_: arguments.extend(given))
    return arguments


@pytest.fixture(autouse=True)
def plug_in(monkeypatch):
    """Gives the computer a network card, each busier than the last. It starts with none."""
    addresses, stats, traffic = {}, {}, {}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(network.psutil, "net_io_counters", lambda pernic: traffic)
    monkeypatch.setattr(socket, "gethostname", lambda: "laptop")

    def add(card, address, netmask="255.255.255.0", ptp=None, isup=True):
        entry = SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask, ptp=ptp)
        addresses[card], stats[card] = [entry], SimpleNamespace(isup=isup)
        traffic[card] = SimpleNamespace(bytes_recv=len(traffic))

    return add


def allowed(started):
    return {flag.partition("=")[2] for flag in started if flag.startswith("--server.allowedHosts")}


def test_by_default_the_address_is_left_to_the_config_file(started):
    command.main(["--port", "9000"])
    assert started == ["run", str(command.APP), "--server.port=9000"]


@pytest.mark.parametrize(
    ("card", "traits"),
    [
        ("utun4", {}),
        ("OpenVPN Data Channel", {}),
        ("vEthernet (WSL)", {}),
        ("campus", {"ptp": VPN}),
        ("Ethernet 3", {"netmask": "255.255.255.255"}),
    ],
)
def test_classroom_prefers_a_real_card_and_lists_the_rest(started, plug_in, capsys, card, traits):
    plug_in("Wi-Fi", WIFI)
    plug_in(card, VPN, **traits)
    plug_in("lo", "127.0.0.1")
    plug_in("unplugged", "203.0.113.1", isup=False)
    plug_in("unconfigured", "169.254.3.4")
    command.main(["--classroom"])
    assert {"--server.address=0.0.0.0", f"--browser.serverAddress={WIFI}"} <= set(started)
    assert allowed(started) == {*network.LOOPBACK_NAMES, WIFI, VPN, "laptop", "laptop.local"}
    printed = capsys.readouterr().out
    assert f"http://{WIFI}:8501/" in printed and "█" in printed
    assert printed.count("--address") == 1 and VPN in printed and card in printed


def test_a_chosen_address_is_announced_and_allowed(started, plug_in, capsys):
    plug_in("Wi-Fi", WIFI)
    command.main(["--classroom", "--address", "room.test"])
    assert "--browser.serverAddress=room.test" in started and "room.test" in allowed(started)
    assert "http://room.test:8501/" in capsys.readouterr().out


def test_a_proxys_name_is_added_without_opening_the_network(started):
    command.main(["--allow-host", "lab.test", "--allow-host", "*.uni.test"])
    assert allowed(started) == {*network.LOOPBACK_NAMES, "lab.test", "*.uni.test"}
    assert "--server.address=0.0.0.0" not in started


def test_a_console_without_block_characters_gets_its_qr_code(started, plug_in, monkeypatch):
    plug_in("Wi-Fi", WIFI)
    plug_in("Kết nối VPN", VPN)
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    command.main(["--classroom"])
    code, _, words = console.buffer.getvalue().decode("cp1252").partition("Students open")
    assert code.count("\x1b[7m") > 25 and "?" not in code
    assert WIFI in words and VPN in words and started


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--port=x", "1 to 65535"),
        ("--classroom", "no network"),
        (f"--address={WIFI}", "needs --classroom"),
        (f"--classroom --address=http://{WIFI}:8501", "without http://"),
        ("--classroom --address=localhost", "students cannot open"),
        ("--allow-host=lab.test/lab", "port or path"),
    ],
)
def test_what_cannot_start_is_explained(started, capsys, options, words):
    with pytest.raises(SystemExit):
        command.main(options.split())
    assert words in capsys.readouterr().err and not started
