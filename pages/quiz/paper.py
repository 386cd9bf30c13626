"""Which exercises a link stands for, and the replies that it carries."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from evalcore.experiments.exercises import Dice
from pages.kit.controls import Choice, Control, Number, Slider, Switch
from pages.kit.settings import Link, Settings
from pages.quiz.bank import BANK

TOPICS = tuple(BANK)
GROUPS = {"all": TOPICS, "methods": TOPICS[TOPICS.index("holdout") : TOPICS.index("metrics")]}
SEEDS = 100_000
REPLY = re.compile(r"([a-z0-9_]+)-([A-Z]|[0-9]{1,9}(?:\.[0-9]{1,6})?)")


class Replies(Control):
    """(Template, reply) pairs, written `train_size-40~oob_share-0.358~split_map-C`."""

    def parse(self, written: str) -> tuple[tuple[str, str], ...]:
        found = (REPLY.fullmatch(part) for part in written.split("~"))
        return tuple({match[1]: match[2] for match in found if match}.items())

    def write(self, value: Iterable[tuple[str, str]]) -> str:
        return "~".join(f"{name}-{reply}" for name, reply in value)


def _topics(s: Settings) -> tuple[str, ...]:
    return GROUPS.get(s.topic, (s.topic,))


def _up_to_the_pool(count: Slider, s: Settings) -> Slider:
    return replace(count, high=sum(len(BANK[topic]) for topic in _topics(s)))


def _questions_then_results(q: Slider, s: Settings) -> Slider:
    return replace(q, high=s.count + 1)


PAPER = (
    Choice("topic", "all", (*GROUPS, *TOPICS), resets=("count", "q")),
    Slider("count", len(TOPICS), 1, 1, adapt=_up_to_the_pool, resets=("q",)),
    Number("seed", 1, 0, SEEDS - 1, resets=("q", "answers")),
)
REPLIES = Replies("answers", (), place="none", personal=True)
CONTROLS = (
    *(replace(control, text=f"quiz.control.{control.name}", place="main") for control in PAPER),
    Slider("q", 1, 1, 1, place="none", personal=True, adapt=_questions_then_results),
    REPLIES,
    Switch("student", False, place="none", personal=True, shared_as="1"),
)


def names_on(s: Settings) -> list[str]:
    """The paper's templates. Lessons take turns to supply one, and then all are shuffled."""
    dice = Dice(s.seed, "paper")
    piles = [dice.shuffled(BANK[topic]) for topic in dice.shuffled(_topics(s))]
    dealt = [name for turn in zip_longest(*piles) for name in turn if name]
    return Dice(s.seed, "order").shuffled(dealt[: s.count])


def move(s: Settings, **changes: object) -> Link:
    """The link spells out the whole paper from the first move, since replies mean nothing alone."""
    return s.link(**{control.name: getattr(s, control.name) for control in PAPER} | changes)
