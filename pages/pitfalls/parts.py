"""The pitfalls in reading order, with the page's controls and questions."""

from dataclasses import replace
from typing import Any

from pages.kit import choices
from pages.kit.controls import UNUSED, Control, Settings
from pages.kit.sections import Try
from pages.kit.frame.tabs import Tabs
from pages.kit.text import Text
from pages.pitfalls import best_fold, groups, oversampling, scaling, seeds, selection, time_order

MODULES = (selection, oversampling, groups, time_order, seeds, best_fold, scaling)
PARTS = {module.PART.name: module.PART for module in MODULES}
TRIES = (
    Try("no_choice", {"part": "selection", "features": 100}, answer=2),
    Try("more_examples", {"part": "selection", "n": 150}, answer=1),
    Try("balanced", {"part": "oversampling", "share": 50}, answer=0),
    Try("easy", {"part": "oversampling", "noise": 15}, answer=1),
    Try("two_visits", {"part": "groups", "visits": 2}, answer=2),
    Try("unlike", {"part": "groups", "noise": 100}, answer=0),
    Try("no_drift", {"part": "time", "drift": 0}, answer=1),
    Try("models", {"part": "seeds", "vary": "models"}, answer=1),
    Try("larger_test", {"part": "seeds", "tested": 50}, answer=0),
    Try("two_folds", {"part": "best_fold", "k": 2}, answer=2),
    Try("tiny", {"part": "scaling", "n": 12}, answer=0),
)


class NumberedTabs(Tabs):
    def label_of(self, t: Text, option: str) -> str:
        return f"{self.options.index(option) + 1} · {t(f'pitfalls.{option}.tab')}"


def _as_the_open_part_has_it(control: Control) -> Control:
    """Parts share link names, such as `n`, and each gives its own range, default and words."""

    def adapt(settings: Settings) -> dict[str, Any]:
        for own in PARTS[settings.part].controls:
            if own.name == control.name:
                return {field: value for field, value in vars(own).items() if field != "adapt"}
        return UNUSED

    return replace(control, adapt=adapt)


# A part's own slider comes before its others, in the sidebar and when presenting.
_OWN = {
    c.name: c
    for c in (*(p.slider for p in PARTS.values()), *(c for p in PARTS.values() for c in p.more))
}
PART = NumberedTabs(
    "part",
    "selection",
    tuple(PARTS),
    text="pitfalls.control.part",
    place="none",
    resets=tuple(_OWN),
)
SEED = replace(choices.SEED, place="main", text="pitfalls.control.seed")
CONTROLS = (PART, *(_as_the_open_part_has_it(control) for control in _OWN.values()), SEED)
