"""Draws that several templates share."""

from collections.abc import Mapping, Sequence
from typing import Any

import evalcore as ec
from evalcore.experiments.exercises import Dice
from pages.kit.choices import count_of

Setup = dict[str, Any]  # the settings of a lesson, by their names in a link


def simulation(dice: Dice, sizes: Sequence[int], name: str = "moons", **more: Any) -> Setup:
    """The link settings of a simulated dataset, with any other settings of the lesson."""
    return {"data": name, "n": dice.pick(sizes), "seed": dice.pick(range(1000))} | more


def data_of(link: Mapping[str, Any]) -> ec.Dataset:
    percents: Setup = {name: link[name] / 100 for name in ("noise", "share") if name in link}
    return ec.load(link["data"], link["n"], link["seed"], **percents)


def holdout_of(link: Setup, again: int = 0, stratify: bool = False) -> ec.Evaluation:
    data, options = data_of(link), {"k": link["neighbours"]} if "neighbours" in link else {}
    splits = ec.holdout(data, count_of(link["test"], len(data)), stratify, link["seed"] + again)
    return ec.evaluate(ec.learner(link.get("model", "baseline"), **options), data, splits)
