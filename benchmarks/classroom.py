"""Sixty students on loopback, against the plain page. `--minutes 10` checks that memory is flat.

Each student asks for new settings about every four seconds. A move's time runs from the request
to the end of the server's run.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import psutil

from benchmarks.serving import Server, serve, serve_plain_page
from benchmarks.visitor import visit

STUDENTS = 60
SECONDS_BETWEEN_MOVES = (2, 6)
PATIENCE_SECONDS = 60  # a slower move counts as this long
LESSONS = {  # lesson: its slider, and the values that students try
    "holdout": ("test", (20, 33, 50)),
    "stratified": ("test", (20, 33, 50)),
    "repeated-holdout": ("repeats", (5, 10, 30)),
    "kfold": ("k", (3, 5, 10)),
    "leave-one-out": ("n", (15, 20, 40)),
    "bootstrap": ("n", (15, 20, 40)),
}
HEAVIEST = (
    ("compare", "model=tree&depth=12&n=300&datasets=1000"),
    ("bootstrap", "model=forest&repeats=300&n=200"),
)

new_seeds = count(1)  # a seed that nobody has used misses every cache
Locate = Callable[[str, str], tuple[str, str]]  # lesson and settings -> page and query


@dataclass
class Record:
    seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    errors: int = 0
    heavy_jobs: int = 0

    def percentile(self, percent: int) -> float:
        return 1000 * float(np.percentile(self.seconds, percent))


Company = Callable[[int, Server, float, Record], Coroutine[Any, Any, None]]


async def student(number: int, server: Server, locate: Locate, end: float, record: Record) -> None:
    rng, lesson = random.Random(number), list(LESSONS)[number % len(LESSONS)]
    slider, values = LESSONS[lesson]
    await asyncio.sleep(rng.uniform(0, SECONDS_BETWEEN_MOVES[1]))
    async with visit(server) as visitor:
        while time.monotonic() < end:
            seed = next(new_seeds) if rng.random() < 0.5 else 0
            page, query = locate(lesson, f"{slider}={rng.choice(values)}&seed={seed}")
            started = time.monotonic()
            try:
                is_clean = await asyncio.wait_for(visitor.run(page, query), PATIENCE_SECONDS)
            except TimeoutError:
                is_clean = False
            record.errors += not is_clean
            record.seconds.append(time.monotonic() - started)
            await asyncio.sleep(rng.uniform(*SECONDS_BETWEEN_MOVES) - record.seconds[-1])


async def experimenter(number: int, server: Server, end: float, record: Record) -> None:
    """Runs one of the heaviest experiments, again and again on new data."""
    page, query = HEAVIEST[number]
    async with visit(server) as visitor:
        with suppress(TimeoutError):
            async with asyncio.timeout(end - time.monotonic()):
                while True:
                    is_clean = await visitor.run(page, f"{query}&seed={next(new_seeds)}")
                    record.errors += not is_clean
                    record.heavy_jobs += 1


@cache
def largest_table() -> bytes:
    """100,000 rows, in just under 20 MB."""
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 28)).round(3))
    table = table.add_prefix("x").assign(target=np.where(table[0] + table[1] > 0, "yes", "no"))
    return table.to_csv(index=False).encode()


async def uploader(number: int, server: Server, end: float, record: Record) -> None:
    """Uploads a table at the limit and compares models on it, again and again."""
    async with visit(server) as visitor:
        await visitor.run("your-data")
        while time.monotonic() < end:
            await visitor.upload("your-data", f"{next(new_seeds)}.csv", largest_table())
            await visitor.press("your-data", "own-cheaper")  # offered if the job is too costly
            is_clean = await visitor.press("your-data", "own-compare")
            record.errors += not is_clean
            record.heavy_jobs += 1


def megabytes(server: Server) -> float:
    """The server and its workers. On Linux, memory that they share is counted once."""
    total = 0
    for process in (server.process, *server.process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 2**20


async def lecture(
    server: Server, locate: Locate, seconds: float, heavy: Company | None = None
) -> Record:
    async with visit(server) as visitor:
        for lesson, (slider, values) in LESSONS.items():
            for value in values:
                await visitor.run(*locate(lesson, f"{slider}={value}&seed=0"))
    record, end = Record(), time.monotonic() + seconds
    async with asyncio.TaskGroup() as visitors:
        for number in range(STUDENTS):
            visitors.create_task(student(number, server, locate, end, record))
        for number in range(2):
            if heavy:
                visitors.create_task(heavy(number, server, end, record))
        while time.monotonic() < end:
            await asyncio.sleep(5)
            record.megabytes.append(await asyncio.to_thread(megabytes, server))
    return record


def report(name: str, record: Record) -> float:
    fifths = np.array_split(record.megabytes, min(5, len(record.megabytes)))
    print(
        f"{name:22} {len(record.seconds):5} moves, median {record.percentile(50):6.0f} ms, "
        f"p95 {record.percentile(95):6.0f} ms, {record.errors} errors, "
        f"{record.heavy_jobs} heavy jobs done, "
        f"MB over time: {' '.join(f'{part.max():.0f}' for part in fifths)}",
        flush=True,
    )
    return record.percentile(95)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, choices=range(1, 31), default=3, metavar="1..30")
    minutes = parser.parse_args().minutes

    def in_lab(lesson: str, query: str) -> tuple[str, str]:
        return lesson, query

    def on_plain_page(lesson: str, query: str) -> tuple[str, str]:
        return "", f"lesson={lesson}&{query}"

    company: dict[str, Company | None] = {
        "class alone": None,
        "with two experiments": experimenter,
        "with two uploads": uploader,
    }
    largest_table()
    with serve() as server:
        ours = [
            report(name, asyncio.run(lecture(server, in_lab, 60 * minutes / len(company), heavy)))
            for name, heavy in company.items()
        ]
    with serve_plain_page() as server:
        plain = report("plain page", asyncio.run(lecture(server, on_plain_page, 45)))
    print("p95 is better by", ", ".join(f"{plain / p95:.0f}×" for p95 in ours))


if __name__ == "__main__":
    main()
