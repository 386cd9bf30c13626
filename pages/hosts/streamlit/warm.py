"""Importing this loads every page, so that neither a visitor nor a new worker waits for it."""

import gc
import warnings
from contextlib import suppress

from pages.course import PAGES, page_named

for page in PAGES:
    with suppress(Exception):  # until every page has moved
        page_named(page)

warnings.filterwarnings("ignore", "The least populated class")  # the pages explain it themselves
gc.freeze()  # collections skip what is loaded, so forked workers go on sharing its memory
