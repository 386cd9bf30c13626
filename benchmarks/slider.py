"""Slider to paint in Chromium, against the plain page, and each lesson's frame rate."""

from statistics import geometric_mean, median

from playwright.sync_api import Browser, Page

from benchmarks.serving import IDLE, READY, chromium, serve, serve_plain_page, wait_until_prepared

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

DRAWN = "document.querySelector('lab-player')?.dataset.stories"
PLAIN_DRAWN = "document.querySelector('.gtitle')?.textContent"

# The clock starts when the slider acts: ours as it moves, and Streamlit's, which first waits for
# the move to end, when it reports to the server. It stops after the next painted frame.
START_CLOCK = """
addEventListener("input", ({ target }) => {
  if (target.closest(".lab")) window.sentAt = performance.now();
}, true);
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  window.sentAt ??= performance.now();
  return send.call(this, data);
};"""
NEVER_AHEAD = """
const fetchAny = fetch;
window.fetch = (url, ...more) =>
  String(url).includes("/lab/ahead/") ? Promise.reject() : fetchAny(url, ...more);"""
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
  const { stage } = document.querySelector("lab-player"), gaps = [];
  let last;
  const frame = (now) => {
    if (last) gaps.push(now - last);
    last = stage.progress > 0 && stage.progress < 1 ? now : null;
    gaps.length < 120 ? requestAnimationFrame(frame) : done(gaps);
  };
  frame();
})"""


def open_page(browser: Browser, url: str, drawn: str, *scripts: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    for script in (START_CLOCK, *scripts):
        page.add_init_script(script)
    page.goto(url)
    page.wait_for_function(drawn, timeout=60_000)
    page.wait_for_function("window.Plotly")
    return page


def slider_to_paint(browser: Browser, url: str, *scripts: str) -> float:
    is_ours = "lesson=" not in url
    drawn = DRAWN if is_ours else PLAIN_DRAWN
    page, times = open_page(browser, url, drawn, *scripts), []
    slider = page.locator(".lab-controls" if is_ours else "body").get_by_role("slider").first
    for move in range(MOVES):
        page.wait_for_selector(READY if is_ours else IDLE, timeout=60_000)
        page.wait_for_timeout(1200 if not move else 0)
        slider.focus()
        page.wait_for_timeout(700)
        if is_ours and slider.input_value() == slider.get_attribute("max"):
            break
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
        wait_until_prepared(ours)
        print(f"{'ms':18} {'plain':>6} {'uncached':>13} {'neighbour':>13} {'fps, n = 600':>13}")
        for lesson, link in LESSONS.items():
            slow = slider_to_paint(browser, f"{plain.url}/?lesson={lesson}&{link}")
            new = slider_to_paint(browser, f"{ours.url}/{lesson}?{link}", NEVER_AHEAD)
            near = slider_to_paint(browser, f"{ours.url}/{lesson}?{link}&seed=1")
            fps = frame_rate(browser, f"{ours.url}/{lesson}?n=600&step=1")
            ratios.append((slow / new, slow / near))
            both = "".join(f"{fast:8.0f} {slow / fast:4.1f}×" for fast in (new, near))
            print(f"{lesson:18} {slow:6.0f}{both} {fps:13.0f}", flush=True)
        means = (f"{geometric_mean(each):.1f}×" for each in zip(*ratios, strict=True))
        print("geometric means", *means, "\n")
        for link in OTHERS:
            new = slider_to_paint(browser, f"{ours.url}/{link}&step=2", NEVER_AHEAD)
            fps = frame_rate(browser, f"{ours.url}/{link}&step=1")
            print(f"{link:32} {new:5.0f} ms {fps:3.0f} fps", flush=True)


if __name__ == "__main__":
    main()
