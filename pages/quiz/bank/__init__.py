"""Every question template, by lesson. A template is a function from `Dice` to an `Exercise`.

Links to papers are handed to classes and must open the same paper for good. So a template keeps
its name, its topic and its draws, and a new one needs a new `topic` value that older links lack.
"""

from dataclasses import replace
from functools import lru_cache

from evalcore.experiments.exercises import Dice
from pages.quiz.bank import judging, measuring, methods
from pages.quiz.exercise import Exercise, Pick

BANK = {
    topic: {template.__name__: template for template in templates}
    for module in (methods, measuring, judging)
    for topic, templates in module.TEMPLATES.items()
}
TOPIC_OF = {name: topic for topic, templates in BANK.items() for name in templates}


@lru_cache(maxsize=2048)  # a class shares one paper, in any language
def draw_exercise(name: str, seed: int) -> Exercise:
    topic, dice = TOPIC_OF[name], Dice(seed, name)
    made = BANK[topic][name](dice)
    while made.rewards_a_slip:
        made = BANK[topic][name](dice)
    if isinstance(made, Pick):
        made = replace(made, options=tuple(dice.shuffled(made.options)))
    return replace(made, name=name, topic=topic, page=made.page or topic)
