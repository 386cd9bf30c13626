"""The files to hand in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pages.kit.blocks import Document, Download
from pages.kit.export import table_code
from pages.kit.text import Text
from pages.your_data.files.notebook import notebook
from pages.your_data.files.report import report
from pages.your_data.files.spreadsheet import predictions_csv
from pages.your_data.session import Session


def downloads(session: Session, t: Text) -> list[Download]:
    """The examples, and then whatever comes of the results."""
    if not session.data:
        return []

    def offer(name: str, make: Callable[..., str | bytes | Document], *given: object) -> Download:
        return Download(t(f"your_data.files.{Path(name).stem}"), name, partial(make, *given))

    offers = [offer(table_code.FILE, table_code.table_json, session.data)]
    if scored := session.scored:
        offers += [
            offer("report.html", report, session, t),
            offer("notebook.ipynb", notebook, scored.scoring, scored.board.metric, t),
            offer("predictions.csv", predictions_csv, scored.scoring, excel_decimal(session, t), t),
        ]
    return offers


def excel_decimal(session: Session, t: Text) -> str:
    return session.excel_decimal or t("ui.separators")[0]
