"""Trying seeds, or models, until the test score looks good."""

from dataclasses import replace

import numpy as np

from evalcore.experiments.pitfalls.picking import SEALED, VARIED, Retrying, retrying
from pages.kit.controls import Choice
from pages.kit.export.code import data_code
from pages.kit.pictures import figures
from pages.kit.pictures.stage_axis import StageAxis
from pages.kit.pictures.story import FAST, WHOLE, Bin, Guide, milestones
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.teller import LEAK, READING_PACE, Shot, Teller

TOP = 0.5  # the share of the stage that the three sets take
TRAIN, TEST, VAULT = (0, 0, 0.37, TOP), (0.39, 0, 0.27, TOP), (0.68, 0, 0.32, TOP)
BOARD = (0, TOP + 0.025, 1, 0.915 - TOP)
TICKS = 1.09  # their height, under the board


class TryBoard:
    """Each try is a numbered mark, piled above its test score."""

    def __init__(self, teller: Teller[Retrying]) -> None:
        self.teller, scores = teller, teller.result.scores
        limits = figures.span(scores, teller.result.truth, bounds=(0, 1))
        self.axis = StageAxis(*limits, left=0, right=1, within="board")
        below = np.array([np.sum(scores[:i] == score) for i, score in enumerate(scores)])
        heights = 0.88 - 0.76 * below / max(below.max(), 4)
        self.at = np.column_stack([self.axis.across(scores), heights])

    def bins(self, done: int, picked: bool) -> list[Bin]:
        tries = np.arange(done)
        tones = np.where(tries == self.teller.result.winner, LEAK, "idle") if picked else "muted"
        marks = Bin("tries", WHOLE, self.teller.n + tries, within="board", look="none", tones=tones)
        marks = replace(marks, texts=tries + 1, at=self.at[:done], columns=21, sized="tries")
        return [Bin("board", BOARD, title=self.teller.say("board")), marks]

    def guides(self, with_truth: bool = False) -> list[Guide]:
        axis, t, truth = self.axis, self.teller.s.t, self.teller.result.truth
        ticks = np.linspace(0, 1, 11 if axis.high - axis.low > 0.35 else 21)
        ticks, guides = ticks[np.abs(axis.across(ticks) - 0.5) < 0.47], list[Guide]()
        if with_truth:
            ticks = ticks[np.abs(axis.across(ticks) - axis.x(truth)) >= 0.13]
            name = axis.note(t("method.level.truth"), axis.x(truth), TICKS)
            guides = [axis.marker(truth, 0, 1), replace(name, tone="ink", bold=True)]
        return [*axis.ticks(ticks, TICKS, lambda tick: t.percent(tick, 0)), *guides]


def tell(teller: Teller[Retrying]) -> None:
    result, board, vary = teller.result, TryBoard(teller), teller.s.vary
    tries, sealed, guides = len(result.scores), result.final.splits.test[0], board.guides()
    title = teller.say("sealed", size=SEALED)
    vault = Bin("vault", VAULT, sealed, title=title, look="ghost", tones="idle/0.45")
    teller.begin(tokens=tries, leaks=tries > 1)

    def shot(i: int, done: int, picked: bool = False) -> Shot:
        attempt = result.attempts[i]
        train, test = map(np.sort, attempt.splits[0])
        tested = teller.bin("test", TEST, test, LEAK if picked else None)
        tones = teller.roles(test, test if picked else ())
        tones[sealed] = "idle/0"
        bins = [teller.bin("train", TRAIN, train), tested, vault, *board.bins(done, picked)]
        return Shot(bins, teller.tested_view(attempt, tones), guides, attempt.mistakes[0])

    teller.step("data", Shot(shot(0, 0).bins, teller.view.panel("idle"), guides), size=SEALED)
    for i in milestones(tries, first=3, later=4):
        key, pace = (vary, READING_PACE) if i < 2 else ("again", 2 * FAST)
        score, best = teller.score(result.scores[i]), teller.score(result.scores[: i + 1].max())
        teller.step(key, shot(i, i + 1), pace=pace, resume=i == 0, i=i + 1, score=score, best=best)

    won, tied = shot(result.winner, tries, picked=True), len(result.lead.leaders)
    key = "wrong_tie" if tied > 1 else "wrong"
    teller.step(key, won, winner=result.winner + 1, others=tries - 1, tied=tied)
    teller.step("leak_no_luck" if teller.leaks and not result.is_flattered else f"leak_{vary}", won)

    train, test, _, *pile = won.bins
    opened = Bin("vault", VAULT, sealed, title=teller.say("opened", size=SEALED), tone="test")
    tones = teller.roles(sealed)
    tones[np.asarray(test.marks)] = "idle/0"
    bins = [train, replace(test, tones="idle/0.45"), opened, *pile]
    panel = teller.tested_view(result.final, tones)
    teller.step("right", Shot(bins, panel, guides, result.final.mistakes[0]))
    bins = [train, teller.fresh_bin((TEST[0], 0, 1 - TEST[0], TOP)), *pile]
    final = teller.final_shot(bins, board.guides(with_truth=True))
    teller.step("truth", final, average=teller.score(result.average))


def program(s: Settings, result: Retrying) -> Program:
    model = "make_pipeline(StandardScaler(), KNeighborsClassifier({}))"
    candidate = f"""if i % 2:
        model = {model.format("i")}
    else:
        model = DecisionTreeClassifier(max_depth=i // 2, random_state=0)"""
    making = f"model = {model.format('')}" if s.vary == "seeds" else candidate
    seed = "i" if s.vary == "seeds" else s.seed
    return Program(
        f"""{data_code(s, result.data)}
X, X_sealed, y, y_sealed = train_test_split(X, y, test_size={SEALED}, random_state={s.seed})

def attempt(i):
    {making}
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size={s.tested}, random_state={seed})
    model.fit(X_train, y_train)
    return model, model.score(X_test, y_test)""",
        f"""tries = [attempt(i) for i in range(1, {s.tries + 1})]
wrong = max(score for model, score in tries)""",
        f"""tries = [attempt(i) for i in range(1, {s.tries + 1})]
winner, _ = max(tries, key=lambda pair: pair[1])
right = winner.score(X_sealed, y_sealed)""",
    )


PITFALL = Pitfall(
    "seeds",
    slider("tries", 20, (1, 2, 5, 10, 20, 30)),
    (
        slider("tested", 20, (10, 20, 30, 50)),
        Choice("vary", VARIED[0], VARIED, text="pitfalls.control.vary"),
    ),
    retrying,
    tell,
    program,
    [Try("models", {"vary": "models"}, answer=1), Try("larger_test", {"tested": 50}, answer=0)],
)
