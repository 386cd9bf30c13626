"""The server's time to finish every page and part: on data not seen before, then from the cache."""

import asyncio
import time
from statistics import median

from benchmarks.classroom import new_seeds
from benchmarks.serving import Server, serve
from benchmarks.visitor import visit
from pages.course import PAGES
from pages.kit.frame.link_table import views

RUNS = 3
LARGEST = "n=1000000"  # a link is clamped to the page's largest n


async def milliseconds(server: Server, page: str, query: str) -> tuple[float, float]:
    times = []
    async with visit(server) as visitor:
        for _ in range(RUNS):
            seed = next(new_seeds)
            for _ in ("new", "cached"):
                started = time.perf_counter()
                assert await visitor.run(page, f"{query}&step=1&seed={seed}")
                times.append(1000 * (time.perf_counter() - started))
            if times[-2] > 3000:
                break
    return median(times[::2]), median(times[1::2])


async def main() -> None:
    print(f"{'ms':36} {'new':>7} {'cached':>7} {'largest n':>10}")
    with serve() as server:
        for where in [where for name in PAGES for where, _ in views(name)]:
            page, _, query = where[1:].partition("?")
            new, cached = await milliseconds(server, page, query)
            largest, _ = await milliseconds(server, page, f"{query}&{LARGEST}")
            print(f"{where:36} {new:7.0f} {cached:7.0f} {largest:10.0f}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
