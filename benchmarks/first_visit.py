"""A phone's first visit to /kfold, at 10 Mbit/s and with a processor four times slower."""

from statistics import median

from playwright.sync_api import Browser

from benchmarks.serving import chromium, serve, wait_until_prepared

RUNS = 3
NETWORK = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 6e5}
# The time of the frame after the stage is first drawn.
NOTE_PICTURE = """const check = () =>
  document.querySelector("lab-player[data-stories]")?.parentElement.clientHeight
    ? setTimeout(() => (window.pictureAt = performance.now()))
    : requestAnimationFrame(check);
check();"""


def first_visit(browser: Browser, url: str) -> tuple[float, float, int]:
    """Seconds to the first picture; then the megabytes and requests of the whole page."""
    page, sizes = browser.new_page(viewport={"width": 390, "height": 844}), []
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.add_init_script(NOTE_PICTURE)
    page.goto(url, wait_until="commit")
    page.wait_for_selector(".main-svg", state="attached", timeout=60_000)
    page.wait_for_load_state("networkidle")
    seconds = page.evaluate("window.pictureAt") / 1000
    page.close()
    return seconds, sum(sizes) / 1e6, len(sizes)


def main() -> None:
    with serve() as server, chromium() as browser:
        wait_until_prepared(server)
        visits = [first_visit(browser, f"{server.url}/kfold") for _ in range(RUNS)]
    seconds, megabytes, requests = map(median, zip(*visits, strict=True))
    print(f"first picture after {seconds:.1f} s; {megabytes:.2f} MB in {requests} requests")


if __name__ == "__main__":
    main()
