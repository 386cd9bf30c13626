"""The stratified lesson's story: deal class by class, score both splits, then shuffle again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.kit.blocks import Player
from pages.kit.method.leak import finish
from pages.kit.pictures.model_view import MOST_KEYS
from pages.kit.pictures.story import Bin, Key, Label, Story
from pages.stratified import charts
from pages.stratified.contest import SHUFFLES, SIMULATED_SHUFFLES, WAYS, Contest

DEALT_ONE_BY_ONE = 4  # strata; any others go together
SIDE_WIDTH = 0.485


class Dealer:
    """Lays out the stage. Example i is mark i; its copies in the two splits are n + i, 2n + i."""

    def __init__(self, contest: Contest) -> None:
        self.contest, self.n, self.strata = contest, contest.n, contest.data.strata
        self.tones = np.array(contest.tones)[self.strata]

    def stage(self, shuffle: int, dealt: Sequence[int]) -> dict[str, Any]:
        """One shuffle, with the strata in `dealt` already handed out."""
        words, everyone = self.contest.words, self._by_stratum(np.arange(self.n))
        is_dealt = np.isin(self.strata[everyone], dealt)
        waiting = everyone[~is_dealt]
        whole = Bin(
            "whole",
            (0, 0, 1, 0.27),
            everyone,
            title=words.t("method.all_bin", n=self.n),
            note=self._note(everyone),
            tones=np.char.add(self.tones[everyone], np.where(is_dealt, "/0.45", "")),
            sized="whole",
        )
        bins, guides = [whole], []
        for side, way in enumerate(WAYS):
            left = side * (1 - SIDE_WIDTH)
            guides.append(
                Label(words.say(way), (left, 0.315), bold=True, scale=1.15, width=SIDE_WIDTH)
            )
            train, test = map(self._by_stratum, self.contest.results[way].splits[shuffle])
            cut = 0.35 + 0.65 * float(np.clip(len(train) / self.n, 0.3, 0.6))
            for role, rows, top, bottom in (
                ("train", train, 0.35, cut - 0.01),
                ("test", test, cut, 1),
            ):
                bins.append(
                    Bin(
                        f"{way}-{role}",
                        (left, top, SIDE_WIDTH, bottom - top),
                        rows + (side + 1) * self.n,
                        title=words.say(f"{role}_bin", n=len(rows)),
                        note="" if len(waiting) else self._note(rows),
                        tone=role,
                        tones=self.tones[rows],
                        away=waiting + (side + 1) * self.n,
                    )
                )
        return {"bins": bins, "guides": guides}

    def mistakes(self, shuffle: int, sides: int) -> Array:
        """The marks that the models of the first `sides` splits get wrong."""
        results = enumerate(list(self.contest.results.values())[:sides], start=1)
        return np.concatenate([r.mistakes[shuffle] + copy * self.n for copy, r in results])

    def _by_stratum(self, rows: Array) -> Array:
        return rows[np.lexsort((rows, self.strata[rows]))]

    def _note(self, rows: Array) -> str:
        count = int(np.sum(self.strata[rows] == self.contest.rare))
        name = self.contest.rare_name
        return self.contest.words.say("of_rare", name=name, count=count, share=count / len(rows))


def tell_story(contest: Contest) -> Player:
    draw, words, dealer = contest.draw, contest.words, Dealer(contest)
    story, rare = _new_story(contest), {"name": contest.rare_name}
    _deal(story, dealer)
    everything = range(len(contest.sizes))
    first = dealer.stage(0, everything)
    for side, (way, result) in enumerate(contest.results.items()):
        view = draw.tested_view(0, draw.view.surfaces(result)[0], dealer.tones, result)
        scores = charts.scores(contest, {"random": 1, "stratified": side})
        caption = words.say(f"step.{way}", outcome=words.outcome(0, result))
        panels = [replace(view, title=words.say(f"{way}_model")), scores]
        story.step(caption, panels=panels, wrong=dealer.mistakes(0, side + 1), **first)
    for shuffle in range(1, SHUFFLES):
        counts = {way: contest.rare_in_test(way, shuffle) for way in WAYS}
        scores = charts.scores(contest, dict.fromkeys(WAYS, shuffle + 1))
        stage = dealer.stage(shuffle, everything)
        stage["wrong"] = dealer.mistakes(shuffle, len(WAYS))
        caption = words.say("step.again", round=shuffle + 1, **counts, **rare)
        story.step(caption, panels=[charts.shares(contest, shuffle), scores], pace=0.7, **stage)
    chances = {"exact": contest.miss_chance, "simulated": contest.simulated[0]}
    end = words.say("step.end", rounds=SIMULATED_SHUFFLES, **chances, **rare)
    end = " ".join([end, *words.too_rare()])
    story.step(end, panels=[charts.rare_counts(contest), scores], **stage)
    return finish(story, draw)


def _new_story(contest: Contest) -> Story:
    """Here colour is class as well as shape, so that a rare mark stands out."""
    draw, examples = contest.draw, np.tile(np.arange(contest.n), 3)
    shapes = contest.data.strata * contest.data.is_classification
    classes = [
        Key(name, stratum * contest.data.is_classification, contest.tones[stratum])
        for stratum, name in enumerate(contest.names)
    ]
    legend = draw.legend(classes=classes if len(classes) <= MOST_KEYS else None)
    return Story(
        draw.words.say("title"), shapes[examples], legend, examples=examples, shown=draw.shown
    )


def _deal(story: Story, dealer: Dealer) -> None:
    contest, draw, words = dealer.contest, dealer.contest.draw, dealer.contest.words
    view, strata = draw.view.panel(dealer.tones), len(contest.sizes)
    whole, rare = contest.rare_size / contest.n, {"name": contest.rare_name}
    key = "step.data" if sum(contest.sizes == contest.rare_size) == 1 else "step.no_rarest"
    key = key if contest.data.is_classification else "step.bins"
    caption = words.say(key, rare=contest.rare_size, share=whole, count=strata, **rare)
    undealt = [view, charts.shares(contest, None)]
    story.step(caption, panels=undealt, **dealer.stage(0, []))
    for stratum in range(min(strata, DEALT_ONE_BY_ONE)):
        counts = {way: contest.in_test(way, 0, stratum) for way in WAYS}
        size, name = int(contest.sizes[stratum]), contest.names[stratum]
        key = "step.deal" if 0 < counts["stratified"] < size else "step.deal_all_or_none"
        caption = words.say(key, name=name, size=size, **counts)
        stage = dealer.stage(0, range(stratum + 1))
        story.step(caption, panels=undealt, resume=stratum == 0, pace=1.3, **stage)
    stage = dealer.stage(0, range(strata))
    if strata > DEALT_ONE_BY_ONE:
        story.step(words.say("step.deal_rest"), panels=undealt, **stage)
    shares = {way: contest.rare_in_test(way, 0) / contest.test_size for way in WAYS}
    caption = words.say("step.shares", whole=whole, **shares, **rare)
    story.step(caption, panels=[view, charts.shares(contest, 0)], pace=1.3, **stage)
