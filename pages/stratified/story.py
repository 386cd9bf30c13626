"""The stratified lesson's story: deal class by class, score both splits, then shuffle again."""

from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.kit.pictures.model_view import MOST_KEYS
from pages.kit.pictures.story import Bin, Film, Key, Label, Story
from pages.stratified import charts
from pages.stratified.contest import SHUFFLES, SIMULATED_SHUFFLES, WAYS, Contest

DEALT_ONE_BY_ONE = 4  # strata; any others go together
SIDE_WIDTH = 0.485


class Table:
    """Lays out the stage. Example i is mark i; its copies in the two splits are n + i, 2n + i."""

    def __init__(self, contest: Contest) -> None:
        self.contest, self.trial, self.strata = contest, contest.trial, contest.data.strata
        self.tones = np.array(contest.tones)[self.strata]

    def stage(self, shuffle: int, dealt: Any) -> dict[str, Any]:
        """One shuffle, with the strata in `dealt` already handed out."""
        trial, everyone = self.trial, self._by_stratum(np.arange(self.trial.n))
        is_dealt = np.isin(self.strata[everyone], dealt)
        waiting = everyone[~is_dealt]
        whole = Bin(
            "whole",
            (0, 0, 1, 0.27),
            everyone,
            title=trial.t("method.all_bin", n=trial.n),
            note=self._note(everyone),
            tones=np.char.add(self.tones[everyone], np.where(is_dealt, "/0.45", "")),
            sized="whole",
        )
        bins, guides = [whole], []
        for side, way in enumerate(WAYS):
            left = side * (1 - SIDE_WIDTH)
            guides.append(
                Label(trial.say(way), (left, 0.315), bold=True, scale=1.15, width=SIDE_WIDTH)
            )
            train, test = map(self._by_stratum, self.contest.results[way].splits[shuffle])
            cut = 0.35 + 0.65 * float(np.clip(len(train) / trial.n, 0.3, 0.6))
            for role, rows, top, bottom in (
                ("train", train, 0.35, cut - 0.01),
                ("test", test, cut, 1),
            ):
                bins.append(
                    Bin(
                        f"{way}-{role}",
                        (left, top, SIDE_WIDTH, bottom - top),
                        rows + (side + 1) * trial.n,
                        title=trial.say(f"{role}_bin", n=len(rows)),
                        note="" if len(waiting) else self._note(rows),
                        tone=role,
                        tones=self.tones[rows],
                        away=waiting + (side + 1) * trial.n,
                    )
                )
        return {"bins": bins, "guides": guides}

    def mistakes(self, shuffle: int, sides: int) -> Array:
        """The marks that the models of the first `sides` splits get wrong."""
        results = enumerate(list(self.contest.results.values())[:sides], start=1)
        return np.concatenate([r.mistakes[shuffle] + copy * self.trial.n for copy, r in results])

    def _by_stratum(self, rows: Array) -> Array:
        return rows[np.lexsort((rows, self.strata[rows]))]

    def _note(self, rows: Array) -> str:
        count = int(np.sum(self.strata[rows] == self.contest.rare))
        name = self.contest.rare_name
        return self.trial.say("of_rare", name=name, count=count, share=count / len(rows))


def film(contest: Contest) -> Film:
    trial, table = contest.trial, Table(contest)
    story, rare = _new_story(contest), {"name": contest.rare_name}
    _deal(story, table)
    everything = range(len(contest.sizes))
    first = table.stage(0, everything)
    for side, (way, result) in enumerate(contest.results.items()):
        view = trial.tested_view(0, trial.view.surfaces(result)[0], table.tones, result)
        scores = charts.scores(contest, {"random": 1, "stratified": side})
        caption = trial.say(f"step.{way}", outcome=trial.outcome(0, result))
        panels = [view | {"title": trial.say(f"{way}_model")}, scores]
        story.step(caption, panels=panels, wrong=table.mistakes(0, side + 1), **first)
    for shuffle in range(1, SHUFFLES):
        counts = {way: contest.rare_in_test(way, shuffle) for way in WAYS}
        scores = charts.scores(contest, dict.fromkeys(WAYS, shuffle + 1))
        stage = table.stage(shuffle, everything)
        stage["wrong"] = table.mistakes(shuffle, len(WAYS))
        caption = trial.say("step.again", round=shuffle + 1, **counts, **rare)
        story.step(caption, panels=[charts.shares(contest, shuffle), scores], pace=0.7, **stage)
    chances = {"exact": contest.miss_chance, "simulated": contest.simulated[0]}
    end = trial.say("step.end", rounds=SIMULATED_SHUFFLES, **chances, **rare)
    story.step(end, panels=[charts.rare_counts(contest), scores], **stage)
    return story.film()


def _new_story(contest: Contest) -> Story:
    """Here colour is class as well as shape, so that a rare mark stands out."""
    trial, examples = contest.trial, np.tile(np.arange(contest.trial.n), 3)
    shapes = contest.data.strata * contest.data.is_classification
    classes = [
        Key(name, stratum * contest.data.is_classification, contest.tones[stratum])
        for stratum, name in enumerate(contest.names)
    ]
    legend = trial.legend(classes=classes if len(classes) <= MOST_KEYS else None)
    return Story(trial.say("title"), shapes[examples], legend, examples=examples, shown=trial.shown)


def _deal(story: Story, table: Table) -> None:
    contest, trial = table.contest, table.trial
    view, strata = trial.view.panel(table.tones), len(contest.sizes)
    whole, rare = contest.rare_size / trial.n, {"name": contest.rare_name}
    key = "step.data" if contest.data.is_classification else "step.bins"
    caption = trial.say(key, rare=contest.rare_size, share=whole, count=strata, **rare)
    undealt = [view, charts.shares(contest, None)]
    story.step(caption, panels=undealt, **table.stage(0, []))
    for stratum in range(min(strata, DEALT_ONE_BY_ONE)):
        counts = {way: contest.in_test(way, 0, stratum) for way in WAYS}
        size, name = int(contest.sizes[stratum]), contest.names[stratum]
        caption = trial.say("step.deal", name=name, size=size, **counts)
        stage = table.stage(0, range(stratum + 1))
        story.step(caption, panels=undealt, resume=stratum == 0, pace=1.3, **stage)
    stage = table.stage(0, range(strata))
    if strata > DEALT_ONE_BY_ONE:
        story.step(trial.say("step.deal_rest"), panels=undealt, **stage)
    shares = {way: contest.rare_in_test(way, 0) / contest.test_size for way in WAYS}
    caption = trial.say("step.shares", whole=whole, **shares, **rare)
    story.step(caption, panels=[view, charts.shares(contest, 0)], pace=1.3, **stage)
