"""Reading, as a worker does it: a file and the visitor's choices go in, and little comes back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.reading import MISSING, Finding, Reading, read_table, understand
from evalcore.reading.compacting import compact
from pages.your_data import memory

PREVIEW_ROWS = 20
SAMPLE_CELLS = 4


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    name: str
    content: bytes | str  # a file, or pasted text


class Layout(NamedTuple):
    """The arguments of `read_table`. Changing one may change the columns."""

    source: Source
    sheet: str | None = None
    separator: str | None = None
    header: int | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Request:
    """The arguments of `understand`, in a form that can be a cache's key."""

    layout: Layout
    target: str | None = None
    task: str | None = None
    kinds: tuple[tuple[str, str], ...] = ()
    use: tuple[tuple[str, bool], ...] = ()
    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = MISSING
    drop_incomplete: bool = False
    fill_target: str | None = None
    group: str | None = None
    time: str | None = None
    positive: str | None = None


class ColumnFacts(NamedTuple):
    name: str
    kind: str
    role: str  # "feature", or why it is none
    missing: int
    distinct: int
    sample: str


@dataclass(frozen=True, eq=False)
class Understood:
    """What the page shows of a `Reading`. It has either `data` or a `problem`."""

    rows: int
    sheets: tuple[str, ...]
    found: dict[str, str | int | None]  # the sheet, separator, header and encoding in use
    preview: pd.DataFrame
    columns: list[ColumnFacts]
    target: str
    task: str
    findings: list[Finding]
    data: ec.Dataset | None
    problem: ec.EvaluationError | None
    recommended: own_data.Job | None

    @property
    def has_structure(self) -> bool:
        """Whether a random split would leak: across groups, copies or time."""
        return bool(self.recommended and self.recommended.method != "kfold")


def read(request: Request) -> Understood:
    understood = _read(request)
    memory.release()
    return understood


def _read(request: Request) -> Understood:
    layout, choices = request.layout, dict(vars(request))
    del choices["layout"], choices["positive"]
    choices.update(kinds=dict(request.kinds), use=dict(request.use))
    table = read_table(layout.source.content, *layout[1:])
    reading = understand(table, **choices)
    try:
        data, problem = _with_positive(compact(reading.dataset), request.positive), None
    except ec.EvaluationError as error:
        data, problem = None, error
    return Understood(
        rows=len(table.cells),
        sheets=table.sheets,
        found={name: getattr(table, name) for name in Layout._fields[1:]},
        preview=reading.values.head(PREVIEW_ROWS).copy(),
        columns=_facts(reading),
        target=reading.target,
        task=reading.task,
        findings=reading.findings,
        data=data,
        problem=problem,
        recommended=own_data.recommend(reading.dataset, ()) if data else None,
    )


def _with_positive(data: ec.Dataset, positive: str | None) -> ec.Dataset:
    """Other choices may have removed the chosen class, and then the default applies again."""
    label = {str(label): label for label in data.classes.tolist()}.get(positive or "")
    return replace(data, positive_label=label)


def _facts(reading: Reading) -> list[ColumnFacts]:
    top = reading.table.cells.head(SAMPLE_CELLS)
    return [
        ColumnFacts(
            name, c.kind, c.left_out or "feature", c.missing, c.distinct, "  |  ".join(top[name])
        )
        for name, c in reading.columns.items()
    ]
