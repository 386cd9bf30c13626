"""The same data split at random and with stratifying, several times over."""

import evalcore as ec
from evalcore.experiments import chances
from pages.kit import choices
from pages.kit.method.illustrator import Illustrator

SHUFFLES = 6
SIMULATED_SHUFFLES = 2000
WAYS = ("random", "stratified")
STRATUM_TONES = ("idle", "good", "fold4", "fold7", "fold3", "fold9")
RARE_TONE = "accent"


class Contest:
    """The first stratified split is the run's own."""

    def __init__(self, draw: Illustrator) -> None:
        run = draw.run
        self.draw, self.words, self.data, self.n = draw, draw.words, run.data, run.n
        self.test_size, seed = len(run.splits.test[0]), choices.split_seed(draw.words.s)
        self.results = {
            way: run.on(
                ec.repeated_holdout(self.data, self.test_size, SHUFFLES, way == "stratified", seed)
            ).result
            for way in WAYS
        }
        self.sizes, self.names = chances.stratum_counts(self.data), draw.words.stratum_names
        self.rare = self.data.rarest if self.data.is_classification else len(self.sizes) - 1
        self.rare_size, self.rare_name = int(self.sizes[self.rare]), self.names[self.rare]
        self.tones = [
            RARE_TONE if stratum == self.rare else STRATUM_TONES[stratum % len(STRATUM_TONES)]
            for stratum in range(len(self.sizes))
        ]
        sizes = (run.n, self.rare_size, self.test_size)
        self.miss_chance = float(chances.rare_count_chance(0, *sizes))
        self.simulated = chances.simulated_rare_counts(*sizes, SIMULATED_SHUFFLES, seed)

    def in_test(self, way: str, shuffle: int, stratum: int) -> int:
        test = self.results[way].splits.test[shuffle]
        return int(chances.stratum_counts(self.data, test)[stratum])

    def rare_in_test(self, way: str, shuffle: int) -> int:
        return self.in_test(way, shuffle, self.rare)
