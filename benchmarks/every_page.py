"""The server's time to finish every part: on data not seen before, then from the cache."""

import time
from statistics import median

from benchmarks.classroom import new_seeds
from benchmarks.serving import Server, fetch, serve, wait_until_prepared
from pages.course import PAGES, page_named

RUNS = 3
LARGEST = "n=1000000"  # a link is clamped to the part's largest n


def milliseconds(server: Server, link: str) -> tuple[float, float]:
    times = []
    for _ in range(RUNS):
        seed = next(new_seeds)
        for _ in ("new", "cached"):
            started = time.perf_counter()
            assert "fault" not in fetch(server, "content", f"{link}&step=1&seed={seed}")
            times.append(1000 * (time.perf_counter() - started))
        if times[-2] > 3000:
            break
    return median(times[::2]), median(times[1::2])


def main() -> None:
    print(f"{'ms':42} {'new':>7} {'cached':>7} {'largest n':>10}")
    with serve() as server:
        wait_until_prepared(server)
        for page in map(page_named, PAGES):
            for part in page.parts:
                link = f"{page.name}?{page.selector}={part.name}"
                new, cached = milliseconds(server, link)
                largest, _ = milliseconds(server, f"{link}&{LARGEST}")
                print(f"{link:42} {new:7.0f} {cached:7.0f} {largest:10.0f}", flush=True)


if __name__ == "__main__":
    main()
