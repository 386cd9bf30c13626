"""Tables as visitors have them, and the work of the page Your data without a server."""

import nbformat
import numpy as np
import pandas as pd

from pages.your_data.errands import errands_of
from pages.your_data.session import Session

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


def visits(patients=40, seed=0):
    """Six alike rows per patient, whose label is a coin's toss."""
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(patients), 6)
    values = rng.normal(size=(patients, 4))[who] + rng.normal(size=(len(who), 4)) / 10
    table = pd.DataFrame(values).add_prefix("x").assign(Patient=[f"P{i}" for i in who])
    return table.assign(y=rng.choice(["ill", "well"], patients)[who])


def settled(session):
    """After all its errands, done on the spot."""
    while errands := errands_of(session):
        session = errands[0].run(lambda jobs: [job() for job in jobs])(session)
    return session


def opened(table, **choices):
    session = settled(Session().open("table.csv", csv(table)))
    return settled(session.choose(target=list(table)[-1], **choices))


def compared(session, **settings):
    for name, value in ({"method": "", "models": "tree", "k": 3, "repeats": 1} | settings).items():
        session = session.set(name, str(value))
    return settled(session.compare())


def execute(notebook):
    """The names that a notebook's cells leave behind."""
    document, names = nbformat.reads(notebook, 4), {}
    nbformat.validate(document)
    for cell in document.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names
