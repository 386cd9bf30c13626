"""Model views that several pitfalls show."""

from typing import Any

import numpy as np

import evalcore as ec
from pages.kit.pictures.figures import Json
from pages.kit.pictures.model_view import ModelView
from pages.pitfalls.part import Teller


def tested_view(view: ModelView, result: ec.Evaluation, tones: Any, split: int = 0) -> Json:
    """One split's model, with its test examples and mistakes."""
    answers = result.predictions[result.splits.tested_in == split]
    surface = view.surfaces(result, [split])[split]
    return view.panel(tones, surface, result.splits.test[split], answers)


def final_view(teller: Teller, view: ModelView) -> Json:
    """The model whose fresh score is the truth, over the examples that it learned from."""
    final = teller.result.final
    tones = np.where(np.isin(np.arange(teller.n), final.splits.train[0]), "train", "idle/0")
    return view.panel(tones, view.surfaces(final)[0], title=teller.t("pitfalls.final_model"))
