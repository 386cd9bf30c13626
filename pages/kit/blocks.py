"""What a part returns. Blocks are plain data in the reader's language, and name no host."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from pages.kit.pictures.figures import Chart
from pages.kit.questions import Question
from pages.kit.settings import Link


@dataclass(frozen=True)
class Player:
    """A finished story, from `Story.player`. It comes first in a part, after any notes."""

    json: str
    name: str = ""  # in a part with several stories: a change to another starts it afresh


@dataclass(frozen=True)
class Charts:
    """Live charts, side by side where there is room."""

    charts: Sequence[Chart]


@dataclass(frozen=True)
class Picture:
    """A chart that needs no script, and prints. `description` is for those who cannot see it."""

    chart: Chart
    description: str = ""
    width: float = 34  # in ems. On a narrower screen it shrinks, and its text with it


@dataclass(frozen=True)
class Formula:
    """Lines of LaTeX, each of which may wrap at its = and + signs."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Prose:
    """Markdown, with no HTML and no images. A user's text goes in through `code_span`."""

    text: str
    look: Literal["plain", "lead", "small", "note", "warning", "good"] = "plain"
    lang: str = ""  # if not the reader's


@dataclass(frozen=True)
class Marked:
    """A table's cell with a tone behind it, at this strength."""

    text: str
    tone: str
    strength: float = 0.3
    bold: bool = True


@dataclass(frozen=True)
class TextTable:
    """Text, shown as typed. Each row's first cell heads it."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | Marked]]
    caption: str = ""
    align: Literal["left", "center", "right"] = "right"


@dataclass(frozen=True)
class Code:
    source: str
    language: Literal["python", "text"] = "python"


@dataclass(frozen=True)
class Button:
    """A link that looks like a button.

    "resume" leads instead to where the visitor left the part's `saved` values, if they left any.
    """

    label: str
    link: Link
    look: Literal["plain", "primary", "quiet", "current", "resume"] = "plain"
    new_tab: bool = False


@dataclass(frozen=True)
class Download:
    """A file that is made only when asked for. `name` is unique in its part."""

    label: str
    name: str
    make: Callable[[], str | bytes | Document]


@dataclass(frozen=True)
class Share:
    """Offers this view as a link and a QR code. A player has its own."""

    label: str


@dataclass(frozen=True)
class Actions:
    """A line of buttons."""

    items: Sequence[Button | Download | Share]
    label: str = ""  # names them as a group


@dataclass(frozen=True)
class Ask:
    """A question to answer. Its form opens `link` with the reply added as `guess`.

    With no `submit` label each option is itself a button, and with no `link` the question is
    only printed. Once `revealed`, the verdict on `reply` and the explanation replace the form.
    """

    question: Question
    link: Link | None = None
    _: KW_ONLY
    submit: str = ""
    reply: str = ""
    revealed: bool = False
    figure: TextTable | Picture | None = None
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Card:
    """Blocks in a box, whose edge may wear a tone."""

    blocks: Sequence[Block]
    tone: str = ""


@dataclass(frozen=True)
class Columns:
    """Stacks of blocks side by side. They wrap rather than get narrower than `narrowest` ems."""

    columns: Sequence[Sequence[Block]]
    narrowest: float = 20


@dataclass(frozen=True)
class Fold:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    """Blocks as one HTML file that fetches nothing."""

    title: str
    lang: str
    blocks: Sequence[Block]


Block = (
    Player | Charts | Picture | Formula | Heading | Prose | TextTable | Code | Actions | Ask
) | (Card | Columns | Fold)


def walk(blocks: Sequence[Block]) -> Iterator[Block | Button | Download | Share]:
    """Every block, and all that it holds, in reading order."""
    for block in blocks:
        yield block
        match block:
            case Card(blocks=inner) | Fold(blocks=inner):
                yield from walk(inner)
            case Columns(columns=columns):
                yield from walk([inner for column in columns for inner in column])
            case Actions(items=items):
                yield from items
            case Ask(figure=figure, buttons=buttons):
                yield from (figure, *buttons) if figure else buttons
