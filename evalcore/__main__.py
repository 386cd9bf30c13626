"""The `evalcore` command: start the whole app, from any folder."""

import argparse
from pathlib import Path

import segno

from evalcore.network import local_network_address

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
    parser.add_argument("--server.baseUrlPath", dest="base", default="", help=argparse.SUPPRESS)
    options, others = parser.parse_known_args(arguments)
    flags = [f"--server.port={options.port}"]
    flags += [f"--server.baseUrlPath={options.base}"] if options.base else []
    if options.classroom:
        host = local_network_address()
        if host is None:
            parser.error("this computer is on no network. Join the classroom's, then try again.")
        url = f"http://{host}:{options.port}/{options.base.strip('/')}"
        print(f"Students open {url}\nAnyone on this network can reach it.", flush=True)
        segno.make(url).terminal(compact=True)
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={host}"]

    from streamlit.web import cli  # late, so that --help is quick

    cli.main(["run", str(APP), *flags, *others], prog_name="evalcore")


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"{text} is no port. Give a number from 1 to 65535.")
    return int(text)


if __name__ == "__main__":
    main()
