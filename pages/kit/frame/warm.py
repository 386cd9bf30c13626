"""Importing this loads every page, so that neither a visitor nor a new worker waits for it."""

import gc
import warnings

from pages.kit.frame.course import PAGES, module

for page in PAGES:
    module(page)

warnings.filterwarnings("ignore", "The least populated class")  # the pages explain it themselves
gc.freeze()  # collections skip what is loaded, so forked workers go on sharing its memory
