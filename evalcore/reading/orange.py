"""Orange's two headers: rows of names, types and flags, or names such as cD#species."""

import re
from typing import NamedTuple

import pandas as pd

TYPE = re.compile(r"continuous|discrete|string|time|numeric|categorical|text|[cdnst]")
LABELS = re.compile(r"\S+( \S+)+")  # in place of "discrete"
FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|[^ =]+=(\\ |\S)*)( +|$))*")
PREFIXED = re.compile(r"(?:(?=[cmiwCDNST]{1,2}#.)([cmiw]?)([CDNST]?)([cmiw]?)#)?(.*)", re.S)


class Variable(NamedTuple):
    name: str
    nominal: bool
    role: str  # the initial of class, meta, ignore or weight; empty for a feature


def read_header(grid: pd.DataFrame) -> tuple[list[Variable], int]:
    """A variable per column and the number of header rows; none and 0 in any other file."""
    names, types, flags = grid.reindex([1, 2, 3], fill_value="").to_numpy().tolist()
    if _are_declarations(types, flags):
        nominal = [kind in ("d", "discrete", "categorical") or " " in kind for kind in types]
        return list(map(Variable, names, nominal, map(_role, flags))), 3
    parts = [found.groups("") for found in map(PREFIXED.fullmatch, names) if found]
    if 2 * sum(bool(kind) for _, kind, _, _ in parts) < len(parts):
        return [], 0
    return [Variable(name, kind == "D", before + after) for before, kind, after, name in parts], 1


def _are_declarations(types: list[str], flags: list[str]) -> bool:
    if not all(map(FLAGS.fullmatch, flags)) or all(len(flag) == 1 for flag in flags):
        return False
    typed = all(TYPE.fullmatch(kind) or LABELS.fullmatch(kind) or not kind for kind in types)
    return typed and (any(map(TYPE.fullmatch, types)) or "class" in flags)


def _role(flags: str) -> str:
    roles = [flag[0] for flag in re.split(r"(?<!\\) +", flags) if flag and "=" not in flag]
    return roles[0] if roles else ""
