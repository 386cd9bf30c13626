"""Which questions a link stands for, and the replies that it carries."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from evalcore.experiments.exercises import Dice
from pages.kit.controls import Choice, Control, Number, Settings, Slider
from pages.quiz.bank import BANK, question
from pages.quiz.question import Question

TOPICS = tuple(BANK)
GROUPS = {"all": TOPICS, "methods": TOPICS[TOPICS.index("holdout") : TOPICS.index("metrics")]}
SEEDS = 100_000
REPLY = re.compile(r"([a-z0-9_]+)-([A-Z]|[0-9]{1,9}(?:\.[0-9]{1,6})?)")


class Replies(Control):
    """(Template, reply) pairs, written `train_size-40~oob_share-0.358~split_map-C`."""

    def parse(self, written: str) -> tuple[tuple[str, str], ...]:
        found = (REPLY.fullmatch(part) for part in written.split("~"))
        return tuple({match[1]: match[2] for match in found if match}.items())

    def write(self, value: Any) -> str:
        return "~".join(f"{name}-{reply}" for name, reply in value)


def _topics(settings: Settings) -> tuple[str, ...]:
    return GROUPS.get(settings.topic, (settings.topic,))


def _pool_size(settings: Settings) -> dict[str, Any]:
    return {"high": sum(len(BANK[topic]) for topic in _topics(settings))}


def _questions_then_results(settings: Settings) -> dict[str, Any]:
    return {"high": settings.count + 1}


PAPER = (
    Choice("topic", "all", (*GROUPS, *TOPICS), text="quiz.control.topic", resets=("count", "q")),
    Slider("count", len(TOPICS), 1, 1, text="quiz.control.count", adapt=_pool_size, resets=("q",)),
    Number("seed", 1, 0, SEEDS - 1, text="quiz.control.seed", resets=("q", "answers")),
)
PLACE = Slider("q", 1, 1, 1, text="quiz.control.q", place="none", adapt=_questions_then_results)
REPLIES = Replies("answers", (), text="quiz.control.answers", place="none")
CONTROLS = (*PAPER, PLACE, REPLIES)


def names_on(settings: Settings) -> list[str]:
    """The paper's templates. Lessons take turns to supply one, and then all are shuffled."""
    dice = Dice(settings.seed, "paper")
    piles = [dice.shuffled(BANK[topic]) for topic in dice.shuffled(_topics(settings))]
    dealt = [name for turn in zip_longest(*piles) for name in turn if name]
    return Dice(settings.seed, "order").shuffled(dealt[: settings.count])


def questions_on(settings: Settings) -> list[Question]:
    return [question(name, settings.seed) for name in names_on(settings)]


def replies_on(settings: Settings) -> dict[str, str]:
    """The link's replies to this paper. Any that no student could have given are ignored."""
    names = names_on(settings)
    return {
        name: reply
        for name, reply in settings.answers
        if name in names and question(name, settings.seed).accepts(reply)
    }


def marks_on(settings: Settings) -> dict[str, bool]:
    """Whether each answered question is right."""
    replies = replies_on(settings).items()
    return {name: question(name, settings.seed).is_right(reply) for name, reply in replies}


def blank(settings: Settings) -> Settings:
    """The paper alone, whose link holds neither the replies nor the open question."""
    return replace(settings, controls=settings.controls[: len(PAPER)])
