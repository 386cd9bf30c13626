"""Your own data: from an ordinary file to an evaluation that can be handed in.

Its choices hold a visitor's column names, so they live in the session and never in the link.
"""

from pages.kit.frame import sections
from pages.kit.frame.page import open_page
from pages.your_data.desk import open_desk
from pages.your_data.steps import hand_in, meaning, method, results, source
from pages.your_data.widgets import add_styles

CONTROLS = ()


def show() -> None:
    settings, desk = open_page("your_data", CONTROLS), open_desk()
    t = settings.t
    add_styles(t)
    source.show(desk, t)
    if table := desk.table:
        meaning.show(desk, table, t)
        if table.data:
            method.show(desk, table, t)
            if desk.run and desk.outcome:
                results.show(desk, table, desk.outcome, t)
                hand_in.show(desk, table, desk.run, desk.outcome, t)
            hand_in.show_lessons(table, t)
    sections.next_lesson(settings)
