"""The pipeline steps that turn a table with categories or missing cells into numbers."""

from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from evalcore.data.dataset import Dataset


def preparation(data: Dataset) -> list:
    """No steps for a complete table of numbers; otherwise imputing and encoding."""
    if data.matrix is not None:
        return []
    numbers = list(data.X.select_dtypes(["number", "bool"]))
    categories = [name for name in data.X if name not in numbers]
    return [
        make_column_transformer(
            (SimpleImputer(strategy="median", keep_empty_features=True), numbers),
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
        )
    ]
