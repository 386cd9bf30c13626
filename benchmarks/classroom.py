"""A hall of students on loopback, against the plain page. `--minutes 10` shows that memory is flat.

Each student holds a Streamlit session, and about every four seconds asks for what a browser asks
for when a slider moves. A move's time runs from the request to the last byte of the answer.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPException
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import psutil
from websockets import WebSocketException

from benchmarks.serving import (
    Server,
    fetch,
    serve,
    serve_plain_page,
    streamlit_command,
    wait_until_prepared,
)
from benchmarks.visitor import Visitor, visit
from pages.hosts.streamlit.process import raise_open_file_limit

STUDENTS = 300
OPEN_FILES = 256  # macOS's default limit, under which the server is started
JOINING_SECONDS = 10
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
SHORT_JOB = "factors?part=test"

new_seeds = count(1)  # a seed that nobody has used misses every cache
Move = Callable[[Server, Visitor, str, str, int], Coroutine[Any, Any, bool]]


@dataclass
class Record:
    seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    errors: int = 0
    heavy_jobs: int = 0

    def count(self, is_clean: bool) -> None:
        self.errors += not is_clean

    def percentile(self, percent: int) -> float:
        return 1000 * float(np.percentile(self.seconds, percent))


Company = Callable[[int, Server, float, Record], Coroutine[Any, Any, None]]


async def is_shown(server: Server, link: str, kind: str = "content") -> bool:
    with suppress(OSError, HTTPException):
        return "fault" not in await asyncio.to_thread(fetch, server, kind, link)
    return False


async def in_lab(server: Server, visitor: Visitor, lesson: str, query: str, value: int) -> bool:
    return await is_shown(server, f"{lesson}?{query}={value}")


async def on_plain_page(_: Server, visitor: Visitor, lesson: str, query: str, value: int) -> bool:
    return await visitor.run("", f"lesson={lesson}&{query}={value}")


async def student(number: int, server: Server, move: Move, end: float, record: Record) -> None:
    try:
        await _follow(number, server, move, end, record)
    except (OSError, WebSocketException):  # turned away, or cut off
        record.count(False)


async def _follow(number: int, server: Server, move: Move, end: float, record: Record) -> None:
    rng, lesson = random.Random(number), list(LESSONS)[number % len(LESSONS)]
    slider, values = LESSONS[lesson]
    joined = time.monotonic() + JOINING_SECONDS  # the moves begin once the hall is seated
    await asyncio.sleep(rng.uniform(0, JOINING_SECONDS))
    async with visit(server) as visitor:
        if move is in_lab:
            record.count(await visitor.run(lesson))
        await asyncio.sleep(joined - time.monotonic() + rng.uniform(0, SECONDS_BETWEEN_MOVES[1]))
        while time.monotonic() < end:
            seed, value = next(new_seeds) if rng.random() < 0.5 else 0, rng.choice(values)
            query, started = f"seed={seed}&{slider}", time.monotonic()
            try:
                moving = move(server, visitor, lesson, query, value)
                record.count(await asyncio.wait_for(moving, PATIENCE_SECONDS))
            except TimeoutError:
                record.count(False)
            record.seconds.append(time.monotonic() - started)
            for near in (value + 1, value - 1) if move is in_lab else ():
                await is_shown(server, f"{lesson}?{query}={near}", "ahead")
            await asyncio.sleep(started + rng.uniform(*SECONDS_BETWEEN_MOVES) - time.monotonic())


async def experimenter(number: int, server: Server, end: float, record: Record) -> None:
    """Runs one of the heaviest experiments, again and again on new data."""
    page, query = HEAVIEST[number]
    while time.monotonic() < end:
        is_clean = await is_shown(server, f"{page}?{query}&seed={next(new_seeds)}")
        record.count(is_clean)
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
            await visitor.wait("your-data")
            is_clean = await visitor.press("your-data", "own-compare")
            is_clean &= await visitor.wait("your-data")
            await visitor.press("your-data", "own-cheaper")  # offered if the job is too costly
            is_clean &= await visitor.wait("your-data")
            record.count(is_clean)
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
    server: Server,
    move: Move,
    seconds: float,
    heavy: Company | None = None,
    students: int = STUDENTS,
) -> Record:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(students))
    async with visit(server) as visitor:
        for lesson, (slider, values) in LESSONS.items():
            for value in values:
                await move(server, visitor, lesson, f"seed=0&{slider}", value)
    record, end = Record(), time.monotonic() + JOINING_SECONDS + seconds
    async with asyncio.TaskGroup() as visitors:
        for number in range(students):
            visitors.create_task(student(number, server, move, end, record))
        for number in range(2):
            if heavy:
                visitors.create_task(heavy(number, server, end, record))
        while time.monotonic() < end:
            await asyncio.sleep(5)
            record.megabytes.append(await asyncio.to_thread(megabytes, server))
    return record


async def rush(server: Server, students: int = 60, seconds: float = 40) -> None:
    """Everyone opens /compare with a seed of their own, and then a one-second job arrives."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(students + 1))
    started = time.monotonic()

    async def finish(link: str) -> float:
        await is_shown(server, f"{link}&seed={next(new_seeds)}")
        return time.monotonic() - started

    crowd = [asyncio.create_task(finish("compare?step=1")) for _ in range(students)]
    await asyncio.sleep(5)
    short = await finish(SHORT_JOB) - 5
    done, _ = await asyncio.wait(crowd, timeout=seconds - (time.monotonic() - started))
    times = " ".join(f"{at:.0f}" for at in sorted(task.result() for task in done))
    print(f"rush: the short job took {short:.1f} s; /compare finished after {times} s", flush=True)
    server.process.terminate()  # which releases those who still wait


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

    company: dict[str, Company | None] = {
        "class alone": None,
        "with two experiments": experimenter,
        "with two uploads": uploader,
    }
    largest_table()
    raise_open_file_limit()  # for the students' own sockets
    limited = ["sh", "-c", f'ulimit -Sn {OPEN_FILES} && exec "$@"', "sh", *streamlit_command()]
    with serve(limited) as server:
        wait_until_prepared(server)
        report("a class of 60", asyncio.run(lecture(server, in_lab, 40, students=60)))
        ours = [
            report(name, asyncio.run(lecture(server, in_lab, 60 * minutes / len(company), heavy)))
            for name, heavy in company.items()
        ]
        asyncio.run(rush(server))
    with serve_plain_page() as server:
        plain = report("plain page", asyncio.run(lecture(server, on_plain_page, 45)))
    print("p95 is better by", ", ".join(f"{plain / p95:.0f}×" for p95 in ours))


if __name__ == "__main__":
    main()
