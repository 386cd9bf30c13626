"""Everything that one visitor has on the page. It outlives a change of page or language.

Streamlit keeps a widget's callback for the whole session. So a callback holds the desk and never
a table or a file, which would then stay in memory after the visitor has replaced it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

import evalcore as ec
from evalcore.experiments.own_data import Job
from pages.kit import work
from pages.kit.frame.page import UPLOAD
from pages.your_data import memory
from pages.your_data.reading import Layout, Request, Source, Understood
from pages.your_data.running import Outcome, Run

DESK = "your_data"
METHOD_SETTINGS = ("method", "k", "repeats", "test", "n")


@dataclass
class Desk:
    request: Request | None = None  # how `table` was read
    table: Understood | None = None
    wanted: Request | None = None  # waiting to be read
    refused: tuple[Request, ec.EvaluationError] | None = None
    settings: dict[str, str] = field(default_factory=dict)  # those changed, written as in a link
    ordered: Job | None = None  # waiting to be fitted
    run: Run | None = None
    outcome: Outcome | None = None
    looked_at: ec.Learner | None = None
    decimal: str | None = None  # of the visitor's spreadsheet
    uploads: int = 0  # these two counters give widgets new keys, which empties them
    edits: int = 0

    def open(self, name: str, content: bytes | str) -> None:
        self.wanted = Request(Layout(Source(name, content)))

    def choose(self, **choices: Any) -> None:
        """Read the same table with other choices, unless another table is on its way."""
        request = self.wanted or self.request
        if request and self.request and self.table and request.layout == self.request.layout:
            settled = replace(request, target=request.target or self.table.target)
            self.wanted = replace(settled, **choices)

    def choose_target(self, name: str) -> None:
        roles = {role: None for role in ("group", "time") if getattr(self.request, role) == name}
        self.choose(target=name, task=None, positive=None, fill_target=None, **roles)

    def choose_layout(self, name: str, value: Any, retry: bool = False) -> None:
        """The columns may now be others, so the choices about them start afresh."""
        if request := self.refused[0] if retry and self.refused else self.request:
            layout = Layout(request.layout.source) if name == "sheet" else request.layout
            self.wanted = Request(layout._replace(**{name: value}))

    def chooser(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.choose(**{name: value})

    def accept(self, request: Request, table: Understood) -> None:
        is_new = not (self.request and self.request.layout == request.layout)
        self.edits += is_new
        if is_new or not (self.table and self.table.recommended == table.recommended):
            self.restore_method()
        self.settings.pop("n", None)
        self.request, self.table = request, table
        self.wanted = self.refused = self.ordered = self.run = self.outcome = None
        _offer_to_lessons(table.data)

    def refuse(self, request: Request, error: ec.EvaluationError) -> None:
        self.cancel()
        self.refused = request, error.with_traceback(None)

    def cancel(self) -> None:
        self.wanted = self.ordered = None
        self.edits += 1

    def restore_method(self) -> None:
        self.settings = {n: v for n, v in self.settings.items() if n not in METHOD_SETTINGS}

    def clear(self) -> None:
        vars(self).update(vars(Desk(uploads=self.uploads + 1, edits=self.edits + 1)))
        _offer_to_lessons(None)


def open_desk() -> Desk:
    memory.release_large_blocks_at_once()
    return st.session_state.setdefault(DESK, Desk())


def _offer_to_lessons(data: ec.Dataset | None) -> None:
    st.session_state[UPLOAD] = data
    work.forget_private_results()
