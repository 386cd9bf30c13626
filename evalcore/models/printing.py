"""An estimator as Python code. Its own `repr` is that too, until it shortens a long one."""

from inspect import signature
from typing import Any

from sklearn.base import BaseEstimator


def as_code(value: Any) -> str:
    """The expression that rebuilds an estimator, given the classes that it names.

    >>> from sklearn.impute import SimpleImputer
    >>> as_code(SimpleImputer(strategy="median"))
    "SimpleImputer(strategy='median')"
    """
    if isinstance(value, BaseEstimator):
        defaults = signature(type(value)).parameters
        changed = (
            f"{name}={as_code(setting)}"
            for name, setting in value.get_params(deep=False).items()
            if repr(setting) != repr(defaults[name].default)
        )
        return f"{type(value).__name__}({', '.join(changed)})"
    if isinstance(value, list):
        return f"[{', '.join(map(as_code, value))}]"
    if isinstance(value, tuple) and len(value) > 1:
        return f"({', '.join(map(as_code, value))})"
    return repr(value)
