"""Trying seeds, or models, until the test score looks good."""

from dataclasses import replace
from typing import Any

import numpy as np

from evalcore.experiments.pitfalls.picking import SEALED, VARIED, Retrying, retrying
from pages.kit.controls import Choice, Settings
from pages.kit.export.code import data_code
from pages.kit.pictures import figures
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import FAST, Bin, Label, Line, milestones
from pages.pitfalls.part import LEAK, READING_PACE, Code, Part, Teller, slider
from pages.pitfalls.views import final_view, tested_view

TOP = 0.5  # the share of the stage that the three sets take
TRAIN, TEST, VAULT = (0, 0, 0.37, TOP), (0.39, 0, 0.27, TOP), (0.68, 0, 0.32, TOP)
BOARD = (0, TOP + 0.025, 1, 0.915 - TOP)


class Board:
    """Each try is a numbered mark, piled above its test score."""

    def __init__(self, teller: Teller) -> None:
        scores = teller.result.scores
        self.teller, self.marks = teller, teller.n + np.arange(len(scores))
        self.low, self.high = figures.span(scores, teller.result.truth, bounds=(0, 1))
        below = np.array([np.sum(scores[:i] == score) for i, score in enumerate(scores)])
        self.at = np.column_stack([self.across(scores), 0.88 - 0.76 * below / max(below.max(), 4)])

    def across(self, score: Any) -> Any:
        return (score - self.low) / (self.high - self.low)

    def bins(self, done: int, picked: bool = False) -> list[Bin]:
        tones = np.full(done, "idle" if picked else "muted", object)
        if picked:
            tones[self.teller.result.winner] = LEAK
        seats: dict[str, Any] = {"at": self.at[:done], "columns": 21, "sized": "tries"}
        numbers = np.arange(done) + 1
        return [
            Bin("board", BOARD, title=self.teller.say("board")),
            Bin(
                "tries",
                (0, 0, 1, 1),
                self.marks[:done],
                within="board",
                look="none",
                tones=tones,
                texts=numbers,
                **seats,
            ),
        ]

    def guides(self, truth: bool = False) -> list[Label | Line]:
        style: dict[str, Any] = {
            "within": "board",
            "align": "center",
            "tone": "muted",
            "scale": 0.9,
        }
        x = self.across(self.teller.result.truth)
        guides: list[Label | Line] = [
            Label(self.teller.t.percent(tick, 0), (self.across(tick), 1.09), **style)
            for tick in np.linspace(0, 1, 11 if self.high - self.low > 0.35 else 21)
            if 0.03 < self.across(tick) < 0.97 and not (truth and abs(self.across(tick) - x) < 0.13)
        ]
        if truth:
            style |= {"tone": "ink", "bold": True}
            guides.append(Line([(x, 0), (x, 1)], within="board", tone="ink", dashed=True, width=2))
            guides.append(Label(self.teller.t("method.level.truth"), (x, 1.09), **style))
        return guides


def tell(teller: Teller) -> None:
    result: Retrying = teller.result
    board, view, vary = Board(teller), ModelView(teller.data, teller.t), teller.settings.vary
    tries, sealed, guides = len(result.scores), result.final.splits.test[0], board.guides()
    vault = Bin(
        "vault",
        VAULT,
        sealed,
        title=teller.say("sealed", size=SEALED),
        look="ghost",
        tones="idle/0.45",
    )
    teller.begin(tokens=tries)
    teller.leaks = tries > 1

    def scene(i: int, done: int, picked: bool = False) -> tuple[list[Bin], Any]:
        train, test = map(np.sort, result.attempts[i].splits[0])
        sets = [
            teller.bin("train", TRAIN, train),
            teller.bin("test", TEST, test, tones=LEAK if picked else None),
            vault,
        ]
        tones = teller.roles(test, test if picked else ())
        tones[sealed] = "idle/0"
        return sets + board.bins(done, picked), tested_view(view, result.attempts[i], tones)

    teller.step(
        teller.say("step.data", size=SEALED), scene(0, 0)[0], view.panel("idle"), guides=guides
    )
    for i in milestones(tries, first=3, later=4):
        values = {
            "i": i + 1,
            "score": teller.score(result.scores[i]),
            "best": teller.score(result.scores[: i + 1].max()),
        }
        caption = teller.say(f"step.{vary}" if i < 2 else "step.again", **values)
        pace, missed = READING_PACE if i < 2 else 2 * FAST, result.attempts[i].mistakes[0]
        teller.step(
            caption, *scene(i, i + 1), guides=guides, wrong=missed, pace=pace, resume=i == 0
        )

    bins, panel = scene(result.winner, tries, picked=True)
    missed = result.attempts[result.winner].mistakes[0]
    caption = teller.say("step.wrong", winner=result.winner + 1, others=tries - 1)
    teller.step(caption, bins, panel, "wrong", guides=guides, wrong=missed)
    teller.remark(teller.say(f"step.leak_{vary}"))

    train, test, _, *pile = bins
    opened = replace(
        vault, title=teller.say("opened", size=SEALED), look="area", tone="test", tones=None
    )
    tones = teller.roles(sealed)
    tones[test.marks] = "idle/0"
    bins, panel = (
        [train, replace(test, tones="idle/0.45"), opened, *pile],
        tested_view(view, result.final, tones),
    )
    teller.step(
        teller.say("step.right"),
        bins,
        panel,
        "right",
        guides=guides,
        wrong=result.final.mistakes[0],
    )
    bins = [train, teller.fresh_bin((TEST[0], 0, 1 - TEST[0], TOP)), *pile]
    caption = teller.say("step.truth", average=teller.score(result.average))
    teller.fresh_step(caption, bins, final_view(teller, view), guides=board.guides(truth=True))


def code(s: Settings, result: Retrying) -> Code:
    model = "make_pipeline(StandardScaler(), KNeighborsClassifier({}))"
    candidate = f"""if i % 2:
        model = {model.format("i")}
    else:
        model = DecisionTreeClassifier(max_depth=i // 2, random_state=0)"""
    making, seed = (
        (f"model = {model.format('')}", "i") if s.vary == "seeds" else (candidate, s.seed)
    )
    return Code(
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


PART = Part(
    "seeds",
    slider("tries", 20, (1, 2, 5, 10, 20, 30)),
    (
        slider("tested", 20, (10, 20, 30, 50)),
        Choice("vary", VARIED[0], VARIED, text="pitfalls.control.vary"),
    ),
    retrying,
    lambda s: {"tries": s.tries, "tested": s.tested, "vary": s.vary},
    tell,
    code,
)
