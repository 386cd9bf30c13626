"""Record the k-fold lesson as the README's animated picture."""

import io
from datetime import UTC, datetime

from PIL import Image

from benchmarks.serving import ROOT, chromium, serve

FRAME_MS, SPEED_CLICKS = 60, 1
SIZE = (1025, 576)


def main() -> None:
    frames: list[Image.Image] = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.clock.install(time=datetime(2000, 1, 1, tzinfo=UTC))
        page.goto(f"{server.url}/kfold?step=1")
        page.wait_for_selector("lab-player .main-svg")
        page.clock.pause_at(datetime(2000, 1, 2, tzinfo=UTC))  # frames are then evenly spaced
        for button in [".lab-speed"] * SPEED_CLICKS + [".lab-play"]:
            page.locator(button).dispatch_event("click")
        frames_after_end = 2500 // FRAME_MS
        while frames_after_end:
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(SIZE))
            page.clock.run_for(FRAME_MS)
            frames_after_end -= page.locator(".lab-play").inner_text() == "Replay"
    palette = frames[-1].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        ROOT / "docs/kfold.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0
    )


if __name__ == "__main__":
    main()
