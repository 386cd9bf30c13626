"""Tables as visitors have them, and the work of the page Your data without a server."""

from dataclasses import replace

import nbformat
import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments import own_data
from pages.your_data import running
from pages.your_data.reading import Layout, Request, Source, read

HOSTILE_NAMES = [
    "![x](http://127.0.0.1:9/name.png)",
    "<img src=x onerror=window.hacked=1>",
    'a"b\'c`\\ """); raise SystemExit #',
    "_index",
]
HOSTILE_LABELS = ["=1+1", "<script>window.hacked=1</script>", "**[a](http://127.0.0.1:9/) `x;@A1"]


def messy(n=48, task="classification", seed=0):
    """Numbers, labels and dates, each with missing cells, and two columns to split by."""
    rng = np.random.default_rng(seed)
    size, town = rng.normal(size=n), rng.choice(["Huế", "Hà Nội", "None"], n)
    signal = size + (town == "Huế") + rng.normal(size=n) / 2
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(900, size=n), "D")
    table = pd.DataFrame({"size": size, "rooms": rng.integers(5, size=n), "town": town})
    table = table.assign(built=days).mask(rng.random((n, 4)) < 0.08)
    table = table.assign(family=rng.integers(12, size=n), week=rng.integers(9, size=n))
    targets = {"classification": np.where(signal > 0.4, "đỗ", "trượt"), "regression": signal * 1e9}
    return table.assign(y=targets[task])


def hostile():
    table = messy().iloc[:, :4].set_axis(HOSTILE_NAMES, axis="columns")
    table[HOSTILE_NAMES[2]] = np.resize(HOSTILE_LABELS[:2], len(table))
    return table.assign(**{"=<b>y</b>": np.resize(HOSTILE_LABELS, len(table))})


def csv(table):
    return table.to_csv(index=False).encode()


def request_for(table, **choices):
    return Request(Layout(Source("table.csv", csv(table))), **choices)


def understood(table, **choices):
    return read(request_for(table, **choices))


def run_of(table, models=("tree",), auc=False, **changes):
    learners = tuple(map(ec.learner, models))
    job = replace(table.recommended, **{"learners": learners, "k": 3, "repeats": 1} | changes)
    plan = running.Plan(table.data, job, running.splits_of(table.data, job), auc)
    parts = own_data.part_positions(plan.splits)
    return running.Run(plan, [running.answer_part(plan, part) for part in parts])


def execute(notebook):
    """The names that a notebook's cells leave behind."""
    document, names = nbformat.reads(notebook, 4), {}
    nbformat.validate(document)
    for cell in document.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names
