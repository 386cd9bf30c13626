"""A simulated table for a visitor without a file, with a row number, labels and missing cells."""

import numpy as np
import pandas as pd

from pages.kit.text import Text

STUDENTS = 150


def example_table(t: Text) -> str:
    rng = np.random.default_rng(1)
    ability, effort, luck, rest = rng.normal(size=(4, STUDENTS))
    habit = rng.integers(3, size=STUDENTS)
    midterm = (6 + 1.4 * ability + 0.6 * effort).clip(0, 10).round(1)
    passed = 1.1 * ability + effort + 0.4 * habit + 0.7 * luck > -0.1
    columns = [
        np.arange(1, STUDENTS + 1),
        (9 + 3 * effort + rng.normal(size=STUDENTS)).clip(0).round(1),
        (80 + 7 * effort + rng.normal(0, 8, STUDENTS)).clip(0, 100).round(),
        np.where(rng.random(STUDENTS) < 0.06, np.nan, midterm),
        (7 + rest).round(1),
        np.take(t.items("your_data.example.habits"), habit),
        np.take(t.items("your_data.example.results"), passed.astype(int)),
    ]
    table = pd.DataFrame(dict(zip(t.items("your_data.example.columns"), columns, strict=True)))
    return table.to_csv(index=False, float_format="%g")
