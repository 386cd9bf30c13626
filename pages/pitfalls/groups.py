"""Several rows per patient: random folds against grouped folds."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.dependence import Groups, groups
from pages.kit.export.code import data_code
from pages.kit.pictures.story import WHOLE, Bin
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.teller import LEAK, LEFT, RIGHT, Shot, Teller

ROWS = 6  # of cards


class Ward:
    """One card per patient, with a seat for each visit."""

    def __init__(self, teller: Teller[Groups]) -> None:
        self.draw, self.patient = teller.draw, teller.result.patient
        self.everyone = np.unique(self.patient)

    def card(self, patient: int, seat: int, within: str, tone: str, away: ArrayLike = ()) -> Bin:
        across = 2 if within == "test" else len(self.everyone) // ROWS
        row, column = divmod(seat, across)
        box = ((column + 0.06) / across, (row + 0.06) / ROWS, 0.88 / across, 0.88 / ROWS)
        rows = np.flatnonzero(self.patient == patient)
        card = Bin(f"patient{patient}", box, rows, tone=tone, look="card", within=within)
        return replace(card, texts=self.patient[rows] + 1, away=away)

    def at_home(self, tone: str) -> list[Bin]:
        return [self.card(p, p, "train", tone) for p in self.everyone]

    def training_set(self, tested: int = 0) -> Bin:
        return self.draw.role_bin("train", LEFT, len(self.patient) - tested)

    def by_rows(self, test: Array, shared: Array) -> list[Bin]:
        """Test rows leave their cards. `shared` patients have rows on both sides."""
        owners, rows = self.patient[test], self.draw.role_bin("test", RIGHT, len(test), test)
        tones = np.where(np.isin(owners, shared), LEAK, "test")
        edges = {p: LEAK if p in shared else "train" for p in self.everyone}
        cards = [self.card(p, p, "train", tone, test) for p, tone in edges.items()]
        return [self.training_set(len(test)), replace(rows, tones=tones, texts=owners + 1), *cards]

    def by_patients(self, test: Array) -> list[Bin]:
        """Whole cards move to the test set."""
        tested = np.unique(self.patient[test])
        return [
            self.training_set(len(test)),
            self.draw.role_bin("test", RIGHT, len(test)),
            *(self.card(p, p, "train", "train") for p in np.setdiff1d(self.everyone, tested)),
            *(self.card(p, ROWS // 2 + 1 + i, "test", "test") for i, p in enumerate(tested)),
        ]


def tell(teller: Teller[Groups]) -> None:
    result, view, ward = teller.result, teller.view, Ward(teller)
    patient, patients = result.patient, len(ward.everyone)
    teller.begin(leaks=teller.s.visits > 1)

    bins = [Bin("train", WHOLE, title=teller.say("all", patients=patients)), *ward.at_home("idle")]
    teller.step("data", Shot(bins, view.panel("idle")), patients=patients)
    train, test = result.leaky.splits[0]
    shared = np.intersect1d(patient[train], patient[test])
    known = test[np.isin(patient[test], shared)]
    shot = Shot(ward.by_rows(test, shared[:0]), view.panel(teller.roles(test)))
    teller.step("shuffle", shot, resume=True, stagger=0, test=len(test))
    panel = teller.tested_view(result.leaky, teller.roles(test, known))
    shot = Shot(ward.by_rows(test, shared), panel)
    teller.step("leak", shot, known=len(known), test=len(test))
    key = "wrong_no_gain" if teller.leaks and not result.recognises_patients else "wrong"
    teller.step(key, replace(shot, wrong=result.leaky.mistakes[0]))

    test = result.honest.splits.test[0]
    bins, tones, tested = ward.by_patients(test), teller.roles(test), len(set(patient[test]))
    teller.step("repair", Shot(bins, view.panel(tones)), stagger=0, tested=tested)
    panel = teller.tested_view(result.honest, tones)
    teller.step("right", Shot(bins, panel, wrong=result.honest.mistakes[0]))
    bins = [ward.training_set(), *ward.at_home("train"), teller.fresh_bin(RIGHT)]
    teller.step("truth", teller.final_shot(bins), stagger=0)


def program(s: Settings, result: Groups) -> Program:
    return Program(
        f"""{data_code(s, result.data)}
patient = np.arange(len(y)) // {s.visits}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))""",
        f"""cv = KFold(5, shuffle=True, random_state={s.seed})
wrong = cross_val_score(model, X, y, cv=cv).mean()""",
        f"""cv = GroupKFold(5, shuffle=True, random_state={s.seed})
right = cross_val_score(
    model, X, y, cv=cv, groups=patient).mean()""",
    )


PITFALL = Pitfall(
    "groups",
    slider("visits", 4, (1, 2, 3, 4, 6)),
    (slider("noise", 5, (2, 5, 10, 25, 50, 100), "variation", "%"),),
    groups,
    tell,
    program,
    [Try("two_visits", {"visits": 2}, answer=2), Try("unlike", {"noise": 100}, answer=0)],
)
