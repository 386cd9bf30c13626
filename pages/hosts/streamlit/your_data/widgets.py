"""Widgets whose values live in the session.

Streamlit keeps a widget's callback until the browser has long gone. So a callback holds the
workspace and never a session, a table or a file, which would then outlive "Remove my data".
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from pages.hosts.streamlit.workspace import Workspace
from pages.kit.text import Text
from pages.your_data.errands import Change
from pages.your_data.reading import TableChoices, TableSummary
from pages.your_data.session import Session

Keep = Callable[[Session, Any], Session]  # the session after a widget got this value


def choosing(name: str) -> Keep:
    """Keeps one of the `TableChoices`."""
    return lambda session, value: session.choose(**{name: value})


def setting(name: str) -> Keep:
    """Keeps a field of the session."""
    return lambda session, value: replace(session, **{name: value})


@dataclass(frozen=True)
class Screen:
    """One run's view of a workspace, whose session may move on meanwhile."""

    workspace: Workspace
    session: Session
    t: Text
    is_retry: bool = False  # its widgets are about the file that was refused

    @property
    def table(self) -> TableSummary:
        assert self.session.table
        return self.session.table

    @property
    def choices(self) -> TableChoices:
        """The latest about this table, which may still be being read."""
        read, wanted = self.session.choices, self.session.wanted
        assert read
        return wanted if wanted and wanted.file == read.file else read

    def say(self, key: str, /, **values: object) -> str:
        return self.t(f"your_data.{key}", **values)

    def options(self, key: str, values: Iterable[object]) -> dict[object, str]:
        """The values with their words, from an entry that is a list."""
        return dict(zip(values, self.t.items(f"your_data.{key}"), strict=True))

    def step(self, name: str) -> None:
        st.header(self.say(f"step.{name}"), anchor=False)

    def button(self, name: str, label: str, change: Change, **look: Any) -> None:
        st.button(label, key=f"own-{name}", on_click=partial(self.workspace.change, change), **look)

    def bound(
        self, name: str, value: object, keep: Keep, looks: object = None, label: str = ""
    ) -> dict[str, Any]:
        """The arguments that hand a widget's changes to `keep`. Its default must be `value`.

        `name` is also the entry of its label, unless one is given, and of any help.
        It gets a new key when its value, its `looks` or the table changes under it. Otherwise a
        browser that had not yet shown the change would report the old value as a new choice.
        """
        token, change = self.session.token, self.workspace.change
        counter = f"own-{name}-{self.is_retry}"
        stem = f"{counter}-{hash((looks, token, self.t.lang)) % 10**8}"
        turn = st.session_state.setdefault(counter, 0)
        if st.session_state.get(f"{stem}-{turn}", value) != value:
            st.session_state[counter] = turn = turn + 1
        key = f"{stem}-{turn}"

        def kept(session: Session) -> Session:
            return keep(session, st.session_state[key]) if session.token == token else session

        hint = self.say(f"{name}_help") if self.t.has(f"your_data.{name}_help") else None
        words = {"label": label or self.say(name), "help": hint}
        return words | {"key": key, "on_change": partial(change, kept)}

    def select(
        self,
        name: str,
        options: Mapping[Any, str],
        value: object,
        keep: Keep,
        label: str = "",
        widget: Callable[..., object] = st.selectbox,
        **look: Any,
    ) -> None:
        """A menu of `options` with their words, which it shows as plain text."""
        values, words = list(options), list(options.values())
        position = values.index(value) if value in values else None

        def keep_value(session: Session, chosen: int | None) -> Session:
            return session if chosen is None else keep(session, values[chosen])

        look |= self.bound(name, position, keep_value, tuple(words), label)
        widget(options=range(len(values)), index=position, format_func=words.__getitem__, **look)
