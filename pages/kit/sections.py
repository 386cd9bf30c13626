"""Runs of blocks that many parts have."""

from collections.abc import Callable, Mapping, Sequence

from pages.kit.blocks import Ask, Block, Card, Columns, Formula, Heading, Prose
from pages.kit.questions import Question, Try, letter
from pages.kit.settings import Settings


def notes(texts: Sequence[str]) -> list[Block]:
    """What the reader must know about these settings. It goes before the player."""
    return [Prose(text, "note") for text in texts]


def formula(s: Settings, lines: Sequence[str], reading: str) -> list[Block]:
    """Formulas with their numbers filled in, and how to read them."""
    return [Heading(s.t("ui.formula")), Formula(lines), Prose(reading)]


def try_this(s: Settings, tries: Sequence[Try], facts: Mapping[str, object]) -> list[Block]:
    """`facts` are the part's current numbers, which fill the explanations."""
    if s.view.restricted or not tries:
        return []  # a question would move controls that the teacher has fixed
    return [Heading(s.t("ui.try_this")), Columns([[Card([_ask(s, i, facts)])] for i in tries])]


def when_to_use(s: Settings, say: Callable[[str], str] | None = None) -> Block:
    say = say or s.say
    return Columns([[Heading(s.t(f"ui.{key}")), Prose(say(key))] for key in ("use", "avoid")])


def remember(s: Settings) -> list[Block]:
    return [Heading(s.t("ui.remember")), Prose(s.say("remember"))]


def closing(s: Settings, tries: Sequence[Try], facts: Mapping[str, object]) -> list[Block]:
    """How most parts end: `try_this`, and then what to remember."""
    return [*try_this(s, tries, facts), *remember(s)]


def _ask(s: Settings, item: Try, facts: Mapping[str, object]) -> Ask:
    t, words, tabs = s.t, f"{s.page}.try.{item.name}", s.controls[0]
    wanted = {"try": item.name} | {name: str(value) for name, value in item.link.items()}
    part = {} if tabs.fixed else {tabs.name: s.part}
    is_set_up = part | wanted == part | dict(s.view.given)
    question = Question(
        words,
        t(f"{words}.question"),
        letter(item.answer),
        options=t.items(f"{words}.guesses"),
        why=f"{t(f'{words}.why', **facts)} [{t('ui.watch')}](#top)" if is_set_up else "",
        facts=facts,
    )
    return Ask(
        question,
        s.link_to(s.page, **part | wanted),
        submit=t("ui.find_out"),
        reply=s.view.guess if is_set_up and s.view.guess in question.letters else "",
        revealed=is_set_up,
    )
