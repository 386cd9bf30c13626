from hypothesis import settings
from threadpoolctl import threadpool_limits

import evalcore  # noqa: F401  (loads the libraries whose threads are limited below)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
threadpool_limits(1)
