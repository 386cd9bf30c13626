"""Steps 4 and 5: the results, the files to hand in, and the way on to the lessons."""

from collections.abc import Sequence

from pages.course import MENU, page_after
from pages.hosts.streamlit.routes import own_addresses
from pages.hosts.streamlit.site import show_blocks
from pages.hosts.streamlit.your_data.file_options import conventions
from pages.hosts.streamlit.your_data.widgets import Screen, setting
from pages.kit.blocks import Actions, Block, Button, Charts, Columns, Fold, Heading, Prose
from pages.kit.settings import OWN_DATA, Link
from pages.your_data import files, results, words
from pages.your_data.session import Scored

LESSON_ROWS = 2000  # a lesson opens on a sample of a larger table, so that it is quick
MOST_SPLITS_LISTED = 200  # the report lists them all


def show(screen: Screen) -> None:
    session, t = screen.session, screen.t
    onward: list[Block] = []
    if session.data:
        examples, *others = files.downloads(session, t)
        if session.scored:
            _show_results(screen, session.scored)
            screen.step("files")
            _show(screen, "files", [Prose(screen.say("files.about")), Actions(others)])
            options, decimal = conventions(screen, "decimal"), files.excel_decimal(session, t)
            screen.select("files.numbers", options, decimal, setting("excel_decimal"), width=240)
        leak = screen.say("files.lessons_leak") if screen.table.has_structure else ""
        link = {"lang": t.lang, "data": OWN_DATA, "n": min(len(session.data), LESSON_ROWS)}
        onward = [
            Heading(screen.say("step.lessons")),
            Prose(f"{screen.say('files.lessons')} {leak}"),
            Actions([Button(t(f"{p}.menu"), Link(p).changed(link)) for p in MENU["methods"]]),
            Actions([examples]),
        ]
    page = page_after("your_data")
    label, to_next = t("ui.next", title=t(f"{page}.title")), Link(page, (("lang", t.lang),))
    _show(screen, "onward", [*onward, Actions([Button(label, to_next, "quiet")])])


def _show_results(screen: Screen, scored: Scored) -> None:
    t, board = screen.t, scored.board
    screen.step("results")
    blocks = [*results.headline(scored, screen.table, t), *results.scores(board, Charts, t)]
    if 1 < board.splits <= MOST_SPLITS_LISTED:
        blocks.append(Fold(screen.say("result.per_split"), [results.per_split(board, t)]))
    _show(screen, "results", [*blocks, Heading(screen.say("result.mistakes"), 3)])
    names = {learner: words.model(learner, t) for learner in board.standings}
    chosen = screen.session.looked_at
    learner = chosen if chosen and chosen in names else next(iter(names))
    screen.select("result.look_at", names, learner, setting("looked_at"), width=360)
    both = [[results.mistakes(board, learner, Charts, t)], [results.hardest(board, t)]]
    _show(screen, "mistakes", [Columns(both, narrowest=24)])


def _show(screen: Screen, name: str, blocks: Sequence[Block]) -> None:
    show_blocks(blocks, screen.t, f"own-{name}", own_addresses(screen.session, screen.t))
