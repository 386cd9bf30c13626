"""Your own data: from an ordinary file to an evaluation that can be handed in.

Its choices hold a visitor's column names, so they live in a `Session` and never in the link.
The link's part is therefore empty, and a host that takes uploads draws the steps below it.
"""

from pages.kit.page import Page, Part

PAGE = Page("your_data", [Part("own", (), lambda settings, results: [])])
