"""The same data split at random and with stratifying, several times over."""

import evalcore as ec
from evalcore.experiments import chances
from pages.kit import choices
from pages.kit.method import pictures
from pages.kit.method.trial import Trial

SHUFFLES = 6
SIMULATED_SHUFFLES = 2000
WAYS = ("random", "stratified")
STRATUM_TONES = ("idle", "good", "fold4", "fold7", "fold3", "fold9")
RARE_TONE = "accent"


class Contest:
    """The first stratified split is the trial's own."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.data = trial, trial.data
        self.test_size, seed = len(trial.splits.test[0]), choices.split_seed(trial.settings)
        self.results = {
            way: trial.evaluate(
                ec.repeated_holdout(self.data, self.test_size, SHUFFLES, way == "stratified", seed)
            )
            for way in WAYS
        }
        self.sizes, self.names = chances.stratum_counts(self.data), pictures.stratum_names(trial)
        self.rare = self.data.rarest if self.data.is_classification else len(self.sizes) - 1
        self.rare_size, self.rare_name = int(self.sizes[self.rare]), self.names[self.rare]
        self.tones = [
            RARE_TONE if stratum == self.rare else STRATUM_TONES[stratum % len(STRATUM_TONES)]
            for stratum in range(len(self.sizes))
        ]
        draw = (trial.n, self.rare_size, self.test_size)
        self.miss_chance = float(chances.rare_count_chance(0, *draw))
        self.simulated = chances.simulated_rare_counts(*draw, SIMULATED_SHUFFLES, seed)

    def in_test(self, way: str, shuffle: int, stratum: int) -> int:
        test = self.results[way].splits.test[shuffle]
        return int(chances.stratum_counts(self.data, test)[stratum])

    def rare_in_test(self, way: str, shuffle: int) -> int:
        return self.in_test(way, shuffle, self.rare)
