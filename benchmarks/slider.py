"""Slider to paint in Chromium, against the plain page, and each lesson's frame rate."""

from statistics import geometric_mean, median

from playwright.sync_api import Browser, Page

from benchmarks.serving import IDLE, chromium, serve, serve_plain_page

MOVES = 5
# lesson: the link that it starts from. Each press of → then reaches a setting not yet cached.
LESSONS = {
    "holdout": "test=30&n=100",
    "stratified": "test=30&n=100",
    "repeated-holdout": "repeats=10",
    "kfold": "k=4",
    "leave-one-out": "n=15",
    "bootstrap": "n=15",
}
# Pages that have no plain twin.
OTHERS = (
    "validation?candidates=5",
    "metrics?threshold=30",
    "factors?part=cost&miss=1",
    "criteria?part=accuracy",
    "pitfalls?part=time&drift=0",
    "compare?model=naive_bayes&n=20",
)

DRAWN = "document.querySelector('.lab-player')?.dataset.drawn"
PLAIN_DRAWN = "document.querySelector('.gtitle')?.textContent"

# The clock starts when the slider reports to the server, and stops after the next painted frame.
START_CLOCK = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  window.sentAt ??= performance.now();
  return send.call(this, data);
};"""
WATCH = """read => {
  const drawn = () => eval(read), before = drawn();
  window.sentAt = window.took = undefined;
  const check = () => {
    if (!drawn() || drawn() === before) return requestAnimationFrame(check);
    setTimeout(() => (window.took = performance.now() - window.sentAt));
  };
  check();
}"""
# The gaps between the stage's frames while marks glide.
GLIDE = """() => new Promise((done) => {
  const { stage } = document.querySelector(".lab-player").parentElement.view, gaps = [];
  let last;
  const frame = (now) => {
    if (last) gaps.push(now - last);
    last = stage.progress > 0 && stage.progress < 1 ? now : null;
    gaps.length < 120 ? requestAnimationFrame(frame) : done(gaps);
  };
  frame();
})"""


def open_page(browser: Browser, url: str, drawn: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(START_CLOCK)
    page.goto(url)
    page.wait_for_function(drawn, timeout=60_000)
    return page


def slider_to_paint(browser: Browser, url: str, drawn: str) -> float:
    page, times = open_page(browser, url, drawn), []
    slider = page.get_by_test_id("stSidebar").get_by_role("slider").first
    for _ in range(MOVES):
        page.wait_for_selector(IDLE, timeout=60_000)
        page.wait_for_timeout(700)
        page.evaluate(WATCH, drawn)
        slider.press("ArrowRight")
        times.append(page.wait_for_function("window.took", timeout=60_000).json_value())
    page.close()
    return median(times)


def frame_rate(browser: Browser, url: str) -> float:
    page = open_page(browser, url, DRAWN)
    page.locator(".lab-play").click()
    gaps = page.evaluate(GLIDE)
    page.close()
    return 1000 * len(gaps) / sum(gaps)


def main() -> None:
    ratios = []
    with serve() as ours, serve_plain_page() as plain, chromium() as browser:
        print(f"{'lesson':18} {'ours':>8} {'plain':>8} {'ratio':>6} {'fps, n = 600':>13}")
        for lesson, link in LESSONS.items():
            fast = slider_to_paint(browser, f"{ours.url}/{lesson}?{link}", DRAWN)
            twin = f"{plain.url}/?lesson={lesson}&{link}"
            slow = slider_to_paint(browser, twin, PLAIN_DRAWN)
            fps = frame_rate(browser, f"{ours.url}/{lesson}?n=600&step=1")
            ratios.append(slow / fast)
            print(f"{lesson:18} {fast:5.0f} ms {slow:5.0f} ms {slow / fast:5.1f}× {fps:13.0f}")
        print(f"geometric mean {geometric_mean(ratios):.1f}×\n")
        for link in OTHERS:
            fast = slider_to_paint(browser, f"{ours.url}/{link}&step=2", DRAWN)
            fps = frame_rate(browser, f"{ours.url}/{link}&step=1")
            print(f"{link:32} {fast:5.0f} ms {fps:3.0f} fps")


if __name__ == "__main__":
    main()
