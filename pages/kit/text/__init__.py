"""All prose, looked up by key in one catalogue per language.

A catalogue is a folder of TOML files. `title` in `en/kfold.toml`, or in any file of a folder
`en/kfold/`, has the key `kfold.title`.
"""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from string import Formatter
from typing import Any, SupportsFloat

from evalcore import EvaluationError
from evalcore.scoring.leaders import printed_decimals

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "vi")


@cache
def catalogue(lang: str) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for path in sorted((FOLDER / lang).rglob("*.toml")):
        prefix = Path(path.relative_to(FOLDER / lang).parts[0]).stem
        entries.update(_flatten(prefix, tomllib.loads(path.read_text(encoding="utf-8"))))
    return entries


@cache
def _signs(lang: str) -> dict[int, int]:
    return str.maketrans(".,-", catalogue(lang)["ui.separators"] + "−")


def _flatten(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value


@dataclass(frozen=True)
class Text(Formatter):
    """One language's words: `t("kfold.dealt", k=5)`.

    Numbers get the language's separators. `{share:.1%}` takes any format specification, and
    `{n} {n:example/examples}` picks the singular or the plural.
    """

    lang: str

    def __call__(self, key: str, /, **values: object) -> str:
        entry = catalogue(self.lang)[key].strip()
        return self.vformat(entry, (), values) if "{" in entry else entry

    def has(self, key: str) -> bool:
        return key in catalogue(self.lang)

    def items(self, key: str, /, **values: object) -> list[str]:
        """An entry that is a list."""
        return [self.vformat(item, (), values) for item in catalogue(self.lang)[key]]

    def and_list(self, names: Sequence[str]) -> str:
        """As in "A, B and C"."""
        if len(names) < 2:
            return "".join(names)
        return self("ui.and", first=", ".join(names[:-1]), last=names[-1])

    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" in format_spec:
            return format_spec.split("/")[int(value != 1)]
        if not isinstance(value, Real):
            return format(value, format_spec)
        written = format(value, format_spec or ("," if isinstance(value, Integral) else ",g"))
        return written.translate(_signs(self.lang))

    def percent(self, share: SupportsFloat, decimals: int = 1) -> str:
        return self.format_field(float(share), f"z.{decimals}%")

    def number(self, value: SupportsFloat, sign: str = "") -> str:
        """About three significant digits, and never an exponent for a large number."""
        return self.format_field(float(value), f"{sign}z,.{printed_decimals(float(value))}f")

    def error(self, error: EvaluationError) -> str:
        """The error as Markdown. Its values may be a user's text, so they go in code spans."""
        template = error.template if self.lang == "en" else None
        template = template or catalogue(self.lang)[f"errors.{error.code}"]
        values = {k: v if isinstance(v, Real) else code_span(v) for k, v in error.values.items()}
        return self.vformat(template, (), values)


def code_span(text: object) -> str:
    """A user's text as a Markdown code span, where no link, image or tag comes alive."""
    return f"`{' '.join(str(text).replace('`', ' ').split()) or ' '}`"


def as_latex(number: str) -> str:
    """A number written by `Text`, ready for a formula."""
    return number.replace(",", "{,}").replace("%", r"\%").replace("−", "-")
