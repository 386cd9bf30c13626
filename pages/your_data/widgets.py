"""Widgets whose values live on the desk, and the page's styles."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from evalcore.reading.limits import MEGABYTE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from pages.kit.text import Text

STYLES = "".join(
    (Path(__file__).parent / name).read_text(encoding="utf-8")
    for name in ("page.css", "files/tables.css")
)


def add_styles(t: Text) -> None:
    """Streamlit's uploader speaks only English, so the styles put our words in place of its own."""
    limits = {"megabytes": MOST_BYTES // MEGABYTE, "rows": MOST_ROWS, "columns": MOST_COLUMNS}
    words = "".join(
        f"--own-{name}: {json.dumps(t(f'your_data.source.{name}', **limits), ensure_ascii=False)};"
        for name in ("browse", "limits", "too_large")
    )
    st.html(f"<style>:root {{{words}}}{STYLES}</style>")


def bound(name: str, value: Any, keep: Callable[[Any], None], looks: Any = None) -> dict[str, Any]:
    """The arguments that make a widget show `value` and hand its changes to `keep`.

    Streamlit resets a widget whose options or words change, so `looks` is part of its key.
    """
    key = f"own-{name}-{hash((looks, st.session_state['lang'])) % 10**8}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: keep(st.session_state[key])}


def select(
    name: str,
    label: str,
    options: Mapping[Any, str],
    value: Any,
    keep: Callable[[Any], None],
    **more: Any,
) -> None:
    """A menu of `options` with their words, which it shows as plain text."""
    values, words = list(options), list(options.values())
    position = values.index(value) if value in values else 0
    binding = bound(name, position, lambda chosen: keep(values[chosen]), tuple(words))
    st.selectbox(label, range(len(values)), format_func=words.__getitem__, **binding, **more)
