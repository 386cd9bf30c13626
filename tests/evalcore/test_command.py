import pytest
from streamlit.web import cli

from evalcore import __main__ as command
from evalcore import network


@pytest.fixture
def started(monkeypatch):
    """The arguments that Streamlit would have been started with."""
    arguments = []
    monkeypatch.setattr(cli, "main", lambda given, **_: arguments.extend(given))
    return arguments


def test_by_default_the_address_is_left_to_the_config_file(started):
    command.main(["--port", "9000"])
    assert started == ["run", str(command.APP), "--server.port=9000"]


def test_classroom_listens_on_the_network_and_prints_its_address(started, monkeypatch, capsys):
    monkeypatch.setattr(command, "local_network_address", lambda: "classroom.test")
    command.main(["--classroom"])
    assert {"--server.address=0.0.0.0", "--browser.serverAddress=classroom.test"} <= set(started)
    printed = capsys.readouterr().out
    assert "http://classroom.test:8501/" in printed and "█" in printed


@pytest.mark.parametrize(
    ("options", "words"), [("--port=x", "1 to 65535"), ("--classroom", "no network")]
)
def test_what_cannot_start_is_explained(started, monkeypatch, capsys, options, words):
    monkeypatch.setattr(network.psutil, "net_if_addrs", dict)
    with pytest.raises(SystemExit):
        command.main([options])
    assert words in capsys.readouterr().err and not started
