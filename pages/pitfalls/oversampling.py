"""Oversampling before splitting."""

import inspect
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.preparing import Oversampling, oversample, oversampling
from pages.kit.export.code import data_code
from pages.kit.pictures.figures import Tones
from pages.kit.pictures.story import WHOLE, Bin
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.teller import LEAK, LEFT, RIGHT, Shot, Teller


class Copies:
    """The marks: every example, the copies made before splitting, and those made after."""

    def __init__(self, teller: Teller[Oversampling]) -> None:
        result = teller.result
        oversampled, self.test = result.honest.splits[0]
        self.teller, self.train = teller, np.unique(oversampled)
        later = oversampled[len(self.train) :]
        self.examples = np.r_[result.rows, later]
        self.before = np.arange(len(result.rows))
        self.after = np.r_[self.train, len(result.rows) + np.arange(len(later))]
        self.is_rare = result.data.target == 1
        self.numbers = np.where(self.is_rare, self.is_rare.cumsum(), np.array(None))

    def seated(self, bin: Bin, tones: Tones) -> Bin:
        """Twins sit together, ahead of the common class. `tones` is one, or one per example."""
        examples = self.examples[np.asarray(bin.marks)]
        order = np.lexsort((examples, ~self.is_rare[examples]))
        marks, examples = np.asarray(bin.marks)[order], examples[order]
        tones = np.broadcast_to(tones, self.teller.n)[examples]
        return replace(bin, marks=marks, texts=self.numbers[examples], tones=tones)

    def split(self, train: Array, test: Array, twins: ArrayLike = ()) -> list[Bin]:
        leaked = np.isin(np.arange(self.teller.n), twins)
        return [
            self.seated(self.teller.bin(role, box, marks), np.where(leaked, LEAK, role))
            for role, box, marks in (("train", LEFT, train), ("test", RIGHT, test))
        ]


def tell(teller: Teller[Oversampling]) -> None:
    result, view, copies = teller.result, teller.view, Copies(teller)
    rare, made = copies.is_rare.sum(), len(result.rows) - teller.n
    teller.begin(copies.examples, leaks=made > 0)

    shades = np.where(copies.is_rare, "ink", "idle")
    for key, marks in (("data", np.arange(teller.n)), ("copy", copies.before)):
        pool = Bin("train", WHOLE, marks, title=teller.s.t("method.all_bin", n=len(marks)))
        shot = Shot([copies.seated(pool, shades)], view.panel(shades))
        teller.step(key, shot, resume=key == "copy", rare=rare, made=made)

    train, test = result.row_splits[0]
    tested = result.rows[test]
    twins, is_rare = np.intersect1d(result.rows[train], tested), copies.is_rare[tested]
    bins, tones = copies.split(train, test, twins), teller.roles(tested, twins)
    shot = Shot(bins, view.panel(tones))
    key = "leak_no_twins" if teller.leaks and not len(twins) else "leak"
    teller.step(key, shot, twins=np.isin(tested, twins).sum(), rare=is_rare.sum())
    missed = np.isin(tested, result.leaky.mistakes[0])
    shot = Shot(bins, teller.tested_view(result.leaky, tones), wrong=test[missed])
    key = "wrong" if len(twins) else "wrong_no_twins"
    teller.step(key, shot, found=(is_rare & ~missed).sum(), rare=is_rare.sum())

    test, tones = copies.test, teller.roles(copies.test)
    teller.step("repair", Shot(copies.split(copies.train, test), view.panel(tones)))
    bins, panel = copies.split(copies.after, test), teller.tested_view(result.honest, tones)
    teller.step("right", Shot(bins, panel, wrong=result.honest.mistakes[0]))
    trained = copies.seated(teller.bin("train", LEFT, copies.before), "train")
    teller.step("truth", teller.final_shot([trained, teller.fresh_bin(RIGHT)]))


def program(s: Settings, result: Oversampling) -> Program:
    body = inspect.getsource(oversample).partition("\n")[2]
    return Program(
        f"""def oversample(rows, y):
{body}
{data_code(s, result.data)}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
cv = StratifiedKFold(5, shuffle=True, random_state={s.seed})""",
        """rows = oversample(np.arange(len(y)), y)
said = cross_val_predict(model, X[rows], y[rows], cv=cv)
wrong = balanced_accuracy_score(y[rows], said)""",
        """splits = [(oversample(train, y), test)
          for train, test in cv.split(X, y)]
said = cross_val_predict(model, X, y, cv=splits)
right = balanced_accuracy_score(y, said)""",
    )


PITFALL = Pitfall(
    "oversampling",
    slider("share", 15, (10, 15, 20, 30, 40, 50), unit="%"),
    (slider("noise", 60, (15, 30, 45, 60, 100), "overlap", "%"),),
    oversampling,
    tell,
    program,
    [Try("balanced", {"share": 50}, answer=0), Try("easy", {"noise": 15}, answer=1)],
    metric="balanced_accuracy",
)
