"""Fast paths: scikit-learn's answers for a whole block of splits at once.

A fast path is a module with two functions. Both take the learner's options by name.

- `cells(data, queries)`: about how many numbers it holds for a split that answers for so many
  rows. This sizes the blocks.
- `answer(block)`: the block's answers, and the splits for which it cannot vouch that they are
  scikit-learn's. Those are fitted again by the pipeline that defines the learner.
"""

from types import ModuleType

from evalcore.models.fast import baseline, forest, knn, linear, logistic, naive_bayes, svm, tree

FAST_PATHS: dict[str, ModuleType] = {
    "baseline": baseline,
    "forest": forest,
    "knn": knn,
    "linear": linear,
    "logistic": logistic,
    "naive_bayes": naive_bayes,
    "svm": svm,
    "tree": tree,
}
