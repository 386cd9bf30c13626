"""The most frequent class, or the mean, of each training set."""

import numpy as np

from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Block, BlockAnswers


def cells(data: Dataset, queries: int) -> int:
    return len(data) + queries


def answer(block: Block) -> BlockAnswers:
    data = block.data
    if data.is_classification:
        labels = np.arange(len(data.classes))
        values = (block.weights @ (data.target[:, None] == labels)).argmax(axis=1)
        if block.confidence:
            values = (values[:, None] == labels).astype(float)
    else:
        values = block.weights @ data.target / block.train_sizes
    return BlockAnswers(block.spread(values), np.zeros(len(block), dtype=bool))
