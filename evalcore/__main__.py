"""The `evalcore` command: start the whole app, from any folder."""

import argparse
import io
import re
import socket
import sys
from pathlib import Path

import segno

from evalcore.network import LOOPBACK_NAMES, is_loopback, network_addresses

PACKAGE = Path(__file__).parent
# A wheel carries the app inside the package; in a clone it lies beside it.
APP = PACKAGE / "lab/app.py" if (PACKAGE / "lab").is_dir() else PACKAGE.parent / "app.py"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="evalcore",
        description="Start Model Evaluation Lab.",
        epilog="Other options go to `streamlit run`, such as --server.baseUrlPath=lab.",
    )
    parser.add_argument("--port", type=_port, default=8501, help="default: %(default)s")
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="listen on the local network, and print the students' address and QR code",
    )
    parser.add_argument(
        "--address",
        type=_address,
        help="with --classroom: the address or name to give students, if the printed one is wrong",
    )
    parser.add_argument(
        "--allow-host",
        type=_host,
        action="append",
        default=[],
        metavar="NAME",
        help="also answer under this name, such as a proxy's; may be repeated",
    )
    parser.add_argument("--server.baseUrlPath", dest="base", default="", help=argparse.SUPPRESS)
    options, others = parser.parse_known_args(arguments)
    flags = [f"--server.port={options.port}"]
    flags += [f"--server.baseUrlPath={options.base}"] if options.base else []
    hosts = options.allow_host
    if options.classroom:
        cards = network_addresses()
        address = options.address or next(iter(cards), None)
        if address is None:
            parser.error("this computer is on no network. Join the classroom's, then try again.")
        url = f"http://{address}:{options.port}/{options.base.strip('/')}"
        _announce(url, {other: card for other, card in cards.items() if other != address})
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={address}"]
        name = socket.gethostname()
        hosts += [address, *cards, name, f"{name.partition('.')[0]}.local"]
    elif options.address:
        parser.error("--address needs --classroom. For a proxy's name, give --allow-host.")
    if hosts:
        flags += [f"--server.allowedHosts={host}" for host in (*LOOPBACK_NAMES, *hosts)]

    from streamlit.web import cli  # late, so that --help is quick

    cli.main(["run", str(APP), *flags, *others], prog_name="evalcore")


def _announce(url: str, other_cards: dict[str, str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a card may be named in any language
    # The compact code is drawn in block characters, the large one in coloured spaces.
    segno.make(url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"))
    print(f"Students open {url}\nAnyone on this network can reach it.")
    if other_cards:
        print("If they cannot, start again with another of this computer's addresses:")
    for address, card in other_cards.items():
        print(f"  --address {address:15}  ({card})")
    sys.stdout.flush()


def _host(text: str) -> str:
    if not re.fullmatch(r"\*|(\*\.)?[\w.-]+", text, re.ASCII):
        raise argparse.ArgumentTypeError(
            f"{text} is no host. Give a name or an IPv4 address, without http://, port or path."
        )
    return text.lower()


def _address(text: str) -> str:
    host = _host(text)
    if is_loopback(host) or host == "0.0.0.0" or "*" in host:
        raise argparse.ArgumentTypeError(
            f"students cannot open {text}. Leave out --address to see this computer's addresses."
        )
    return host


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"{text} is no port. Give a number from 1 to 65535.")
    return int(text)


if __name__ == "__main__":
    main()
