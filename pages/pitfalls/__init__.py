"""Pitfalls: guess what a mistake will do, then watch it beside the right way and the truth."""

from pages.kit.page import Page
from pages.pitfalls import best_fold, groups, oversampling, scaling, seeds, selection, time_order
from pages.pitfalls.lesson import part_for

MODULES = (selection, oversampling, groups, time_order, seeds, best_fold, scaling)
PITFALLS = {module.PITFALL.name: module.PITFALL for module in MODULES}
PAGE = Page("pitfalls", [part_for(pitfall) for pitfall in PITFALLS.values()], kept=("seed",))
