"""What each pitfall declares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic

from pages.kit.controls import Control, Slider
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.pitfalls.teller import Result, Teller


@dataclass(frozen=True)
class Program:
    """Scikit-learn code. After `setup`, each way leaves its score in a variable of its name."""

    setup: str
    wrong: str
    right: str


@dataclass(frozen=True)
class Pitfall(Generic[Result]):
    """Its words are under `pitfalls.<name>`. Its controls are the options of its `experiment`."""

    name: str
    slider: Slider  # makes the effect grow and shrink; a chart shows each of its stops
    more: tuple[Control, ...]
    experiment: Callable[..., Result]
    tell: Callable[[Teller[Result]], None]
    program: Callable[[Settings, Result], Program]
    tries: Sequence[Try] = field(compare=False)
    guessed: str = "optimism"  # the number of the outcome that the student guesses
    metric: str = "accuracy"

    def options(self, s: Settings) -> dict[str, object]:
        """Of the experiment, but for the seed."""
        values = ((control, getattr(s, control.name)) for control in (self.slider, *self.more))
        return {c.name: v / 100 if getattr(c, "unit", "") == "%" else v for c, v in values}

    def run(self, s: Settings) -> Result:
        return self.experiment(seed=s.seed, **self.options(s))

    def score_format(self, s: Settings) -> ScoreFormat:
        return ScoreFormat(s.t, self.metric, decimals=1)


def slider(
    name: str, default: int, stops: tuple[int, ...], words: str = "", unit: str = ""
) -> Slider:
    text = f"pitfalls.control.{words or name}"
    return Slider(name, default, stops[0], stops[-1], stops, unit, text=text)
