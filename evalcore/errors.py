"""The one exception that evalcore raises for a request that cannot be met."""

from functools import partial
from typing import Any


class EvaluationError(ValueError):
    """Quotes the values at fault and names the fix.

    `template` is the English message. `code` and `values` let a page say it in another language.
    """

    def __init__(self, code: str, template: str, /, **values: Any) -> None:
        super().__init__(template.format(**values))
        self.code, self.template, self.values = code, template, values

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(EvaluationError, **self.values), (self.code, self.template)


def require_choice(what: str, value: object, choices: Any) -> None:
    """Refuse a name that is not one of `choices`."""
    if value not in list(choices):
        raise EvaluationError(
            "unknown_choice",
            "There is no {what} called {value}. Choose one of: {choices}.",
            what=what,
            value=repr(value),
            choices=", ".join(map(str, choices)),
        )


def require_whole(what: str, value: Any, least: int) -> None:
    """Refuse anything but a whole number from `least` up."""
    if not hasattr(value, "__index__") or value < least:
        raise EvaluationError(
            "not_whole",
            "{what} is {value}. Give a whole number of at least {least}.",
            what=what,
            value=repr(value),
            least=least,
        )
