"""How large a file may be, and the refusals that every format shares."""

from evalcore.errors import EvaluationError

MEGABYTE = 2**20
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ROWS = 100_000
MOST_COLUMNS = 500
MOST_CELLS = MOST_BYTES  # empty ones included; a text file spends a byte on each
SPARE_CELLS = 500_000


def most_cells(size: int) -> int:
    """How many cells, empty ones included, a sheet of `size` unpacked bytes may take in memory."""
    return SPARE_CELLS + size // 2


def require_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise too_many_rows()
    if columns > MOST_COLUMNS:
        raise EvaluationError(
            "too_many_columns",
            "The table has {count} columns, and the limit is {most}. Remove some columns.",
            count=columns,
            most=MOST_COLUMNS,
        )


def too_many_rows() -> EvaluationError:
    return EvaluationError(
        "too_many_rows",
        "The table has more than {most} rows. Keep a sample of at most {most}.",
        most=MOST_ROWS,
    )


def unpacks_too_far() -> EvaluationError:
    return EvaluationError(
        "unpacks_too_far",
        "The file unpacks to more than {megabytes} MB or {cells} million cells. "
        "Copy the table alone into a new file.",
        megabytes=MOST_UNPACKED_BYTES // MEGABYTE,
        cells=MOST_CELLS // 10**6,
    )


def empty_file() -> EvaluationError:
    return EvaluationError("empty_file", "The file or sheet is empty. Choose one with a table.")


def not_a_table() -> EvaluationError:
    return EvaluationError(
        "not_a_table",
        "No table of at least two columns was found. Give a CSV, text, Excel or ARFF file "
        "with one example per row and no password, or choose its separator or encoding.",
    )
