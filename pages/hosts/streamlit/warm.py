"""Importing this loads every page, so that neither a visitor nor a new worker waits for it."""

import gc
import warnings

from threadpoolctl import threadpool_limits

import pages.your_data.errands
import pages.your_data.files  # noqa: F401
from pages.course import PAGES, page_named
from pages.hosts.web.render import content_of
from pages.kit.text import LANGUAGES

threadpool_limits(1)  # visitors run side by side, and threads would not survive a fork
for page in PAGES:
    page_named(page)

# A first lesson loads the catalogues, the templates and what scikit-learn imports late.
for lang in LANGUAGES:
    (lesson,) = page_named("kfold").parts
    settings = page_named("kfold").settings({"lang": lang})
    content_of(lesson.build(settings, [job() for job in lesson.jobs(settings)]), settings.t)

warnings.filterwarnings("ignore", "The least populated class")  # the pages explain it themselves
gc.freeze()  # collections skip what is loaded, so forked workers go on sharing its memory
