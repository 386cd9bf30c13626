"""Several rows per patient: random folds against grouped folds."""

from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.dependence import Groups, groups
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import WHOLE, Bin
from pages.pitfalls.part import LEAK, LEFT, RIGHT, Code, Part, Teller, slider
from pages.pitfalls.views import final_view, tested_view

ROWS = 6  # of cards


class Ward:
    """One card per patient, with a seat for each visit."""

    def __init__(self, teller: Teller) -> None:
        self.teller, self.patient = teller, teller.result.patient
        self.everyone = np.unique(self.patient)

    def card(self, patient: int, seat: int, within: str, tone: str, **options: Any) -> Bin:
        across = 2 if within == "test" else len(self.everyone) // ROWS
        row, column = divmod(seat, across)
        box = ((column + 0.06) / across, (row + 0.06) / ROWS, 0.88 / across, 0.88 / ROWS)
        rows = np.flatnonzero(self.patient == patient)
        look: dict[str, Any] = {"look": "card", "texts": self.patient[rows] + 1, "within": within}
        return Bin(f"patient{patient}", box, rows, tone=tone, **look | options)

    def at_home(self, tone: str) -> list[Bin]:
        return [self.card(p, p, "train", tone) for p in self.everyone]

    def sets(self, test: Array, marks: Any = (), **options: Any) -> list[Bin]:
        return [
            self.teller.bin("train", LEFT, size=self.teller.n - len(test)),
            self.teller.bin("test", RIGHT, marks, len(test), **options),
        ]

    def by_rows(self, test: Array, shared: Array) -> list[Bin]:
        """Test rows leave their cards. `shared` patients have rows on both sides."""
        tones = np.where(np.isin(self.patient[test], shared), LEAK, "test")
        return self.sets(test, test, tones=tones, texts=self.patient[test] + 1) + [
            self.card(p, p, "train", LEAK if p in shared else "train", away=test)
            for p in self.everyone
        ]

    def by_patients(self, test: Array) -> list[Bin]:
        """Whole cards move to the test set."""
        tested = np.unique(self.patient[test])
        return [
            *self.sets(test),
            *(self.card(p, p, "train", "train") for p in np.setdiff1d(self.everyone, tested)),
            *(self.card(p, ROWS // 2 + 1 + i, "test", "test") for i, p in enumerate(tested)),
        ]


def tell(teller: Teller) -> None:
    result: Groups = teller.result
    ward, view, patient = Ward(teller), ModelView(teller.data, teller.t), result.patient
    teller.begin()
    teller.leaks = teller.settings.visits > 1

    bins = [Bin("train", WHOLE, title=teller.say("all", patients=len(ward.everyone)))]
    caption = teller.say("step.data", patients=len(ward.everyone))
    teller.step(caption, bins + ward.at_home("idle"), view.panel("idle"))
    train, test = result.leaky.splits[0]
    shared = np.intersect1d(patient[train], patient[test])
    known = test[np.isin(patient[test], shared)]
    caption = teller.say("step.shuffle", test=len(test))
    panel = view.panel(teller.roles(test))
    teller.step(caption, ward.by_rows(test, shared[:0]), panel, resume=True, stagger=0)
    bins, tones = ward.by_rows(test, shared), teller.roles(test, known)
    panel = tested_view(view, result.leaky, tones)
    teller.step(teller.say("step.leak", known=len(known), test=len(test)), bins, panel)
    teller.step(teller.say("step.wrong"), bins, panel, "wrong", wrong=result.leaky.mistakes[0])

    test = result.honest.splits.test[0]
    bins, panel = ward.by_patients(test), tested_view(view, result.honest, teller.roles(test))
    caption = teller.say("step.repair", tested=len(np.unique(patient[test])))
    teller.step(caption, bins, view.panel(teller.roles(test)), stagger=0)
    teller.step(teller.say("step.right"), bins, panel, "right", wrong=result.honest.mistakes[0])
    bins = [teller.bin("train", LEFT, size=teller.n), *ward.at_home("train")]
    bins.append(teller.fresh_bin(RIGHT, title=teller.say("fresh")))
    teller.fresh_step(teller.say("step.truth"), bins, final_view(teller, view), stagger=0)


def code(s: Settings, result: Groups) -> Code:
    return Code(
        f"""{data_code(s, result.data)}
patient = np.arange(len(y)) // {s.visits}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))""",
        f"""cv = KFold(5, shuffle=True, random_state={s.seed})
wrong = cross_val_score(model, X, y, cv=cv).mean()""",
        f"""cv = GroupKFold(5, shuffle=True, random_state={s.seed})
right = cross_val_score(
    model, X, y, cv=cv, groups=patient).mean()""",
    )


PART = Part(
    "groups",
    slider("visits", 4, (1, 2, 3, 4, 6)),
    (slider("noise", 5, (2, 5, 10, 25, 50, 100), "variation", "%"),),
    groups,
    lambda s: {"visits": s.visits, "noise": s.noise / 100},
    tell,
    code,
)
