"""The files to hand in."""

from functools import partial

from pages.kit.blocks import Download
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
    examples = partial(table_code.table_json, session.data)
    offers = [Download(t("your_data.files.examples"), table_code.FILE, examples)]
    if scored := session.scored:
        scoring, decimal = scored.scoring, excel_decimal(session, t)
        offers += [
            Download(t("your_data.files.report"), "report.html", partial(report, session, t)),
            Download(
                t("your_data.files.notebook"),
                "notebook.ipynb",
                partial(notebook, scoring, scored.board.metric, t),
            ),
            Download(
                t("your_data.files.predictions"),
                "predictions.csv",
                partial(predictions_csv, scoring, decimal, t),
            ),
        ]
    return offers


def excel_decimal(session: Session, t: Text) -> str:
    return session.excel_decimal or t("ui.separators")[0]
