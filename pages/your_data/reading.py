"""Reading, as a worker does it: a file and the visitor's choices go in, and little comes back."""

import re
import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.reading import MISSING, Finding, Reading, Table, read_table, understand
from evalcore.reading.compacting import compact
from pages.your_data import memory

PREVIEW_ROWS = 20
SAMPLE_CELLS = 4
ROW_RANGE = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,6}))?")


@dataclass(frozen=True, eq=False, repr=False)
class Upload:
    name: str
    content: bytes | str  # a file, or pasted text
    token: str = field(default_factory=secrets.token_hex)  # in the addresses of its downloads


@dataclass(frozen=True)
class FileChoices:
    """The arguments of `read_table`. Changing one may change the columns."""

    upload: Upload
    sheet: str | None = None
    separator: str | None = None
    header: int | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class TableChoices:
    """The rows to leave out, and the arguments of `understand`."""

    file: FileChoices
    exclude_rows: str = ""  # as typed
    target: str | None = None
    task: str | None = None
    kinds: tuple[tuple[str, str], ...] = ()
    use: tuple[tuple[str, bool], ...] = ()
    decimal: str | None = None
    day_first: bool | None = None
    year_first: bool | None = None
    missing: tuple[str, ...] = MISSING
    drop_incomplete: bool = False
    fill_target: str | None = None
    group: str | bool | None = None
    time: str | bool | None = None


class ColumnFacts(NamedTuple):
    name: str
    kind: str
    role: str  # "feature", or why it is none
    missing: int
    distinct: int
    sample: str


@dataclass(frozen=True, eq=False)
class TableSummary:
    """What the page shows of a `Reading`. With a `target` it has either `data` or a `problem`."""

    rows: int
    layout: Table  # how the file was read, without its cells
    preview: pd.DataFrame
    columns: list[ColumnFacts]
    target: str | None  # None until the visitor has said, unless the file does
    task: str
    group: str | None
    time: str | None
    likely_group: str | None
    likely_time: str | None
    findings: list[Finding]
    data: ec.Dataset | None
    problem: ec.EvaluationError | None
    recommended: own_data.Job | None

    @property
    def has_structure(self) -> bool:
        """Whether a random split would leak: across groups, copies or time."""
        return bool(self.recommended and self.recommended.method != "kfold")

    def leaks_under(self, job: own_data.Job) -> bool:
        """Whether the job's method ignores that structure."""
        return bool(self.recommended and self.recommended.method not in ("kfold", job.method))

    @property
    def has_declined(self) -> bool:
        """Whether the visitor said no to the groups or the time order that were found."""
        return bool((self.likely_group and not self.group) or (self.likely_time and not self.time))


@memory.releasing()
def read(choices: TableChoices) -> TableSummary:
    file, meaning = choices.file, dict(vars(choices))
    del meaning["file"], meaning["exclude_rows"]
    meaning.update(kinds=dict(choices.kinds), use=dict(choices.use))
    layout = file.sheet, file.separator, file.header, file.encoding
    table = read_table(file.upload.content, *layout, row_numbers(choices.exclude_rows))
    reading = understand(table, **meaning)
    target, data, problem = None if reading.target_is_guess else reading.target, None, None
    try:
        data = compact(reading.dataset) if target else None
    except ec.EvaluationError as error:
        problem = error
    return TableSummary(
        rows=len(table.cells),
        layout=replace(table, cells=pd.DataFrame()),
        preview=reading.values.head(PREVIEW_ROWS).copy(),
        columns=_facts(reading),
        target=target,
        task=reading.task,
        group=reading.group,
        time=reading.time,
        likely_group=reading.likely_group,
        likely_time=reading.likely_time,
        findings=reading.findings if target else [],
        data=data,
        problem=problem,
        recommended=own_data.recommend(reading.dataset, ()) if data else None,
    )


def row_numbers(typed: str) -> list[int]:
    """The rows that a list of numbers and ranges stands for.

    >>> row_numbers("2, 7 – 9")
    [2, 7, 8, 9]
    """
    rows: set[int] = set()
    for piece in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", typed)):
        if not (found := ROW_RANGE.fullmatch(piece)):
            raise ec.EvaluationError(
                "not_a_row",
                "{value} is no row number. Write rows and ranges like 5, 12-14.",
                value=piece,
            )
        first, last = sorted(map(int, found.groups(default=found[1])))
        rows.update(range(first, last + 1))
    return sorted(rows)


def _facts(reading: Reading) -> list[ColumnFacts]:
    top = reading.table.cells.head(SAMPLE_CELLS)
    return [
        ColumnFacts(
            name, c.kind, c.left_out or "feature", c.missing, c.distinct, "  |  ".join(top[name])
        )
        for name, c in reading.columns.items()
    ]
