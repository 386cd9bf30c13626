"""Run jobs from a Streamlit screen, under a progress bar."""

import time
from collections.abc import Sequence
from concurrent.futures import wait
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from pages.hosts.streamlit.cache import Cache
from pages.hosts.streamlit.content import TICK_SECONDS, progress_text
from pages.hosts.streamlit.scheduler import scheduler
from pages.kit.page import PartJob
from pages.kit.text import Text


def compute(jobs: Sequence[PartJob], cache: Cache, slot: DeltaGenerator, t: Text) -> list[Any]:
    """Each update of the bar lets Streamlit interrupt the run, which drops the work."""
    started = time.monotonic()
    with scheduler.order(jobs, cache) as order:
        while not wait([order.ended], TICK_SECONDS).done:
            slot.progress(order.share_done, progress_text(order, started, t))
        slot.empty()
        return order.results()
