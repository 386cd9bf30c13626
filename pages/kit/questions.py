"""The one kind of question, for "Try this", the pitfalls' guesses and the quiz."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from string import ascii_uppercase

from evalcore.errors import EvaluationError
from evalcore.experiments.exercises import Kind, is_close
from pages.kit.text import Text
from pages.kit.typed_numbers import read_answer


@dataclass(frozen=True)
class Question:
    """A reply is text, as in a link: the letter of an option or, where there are none, a number.

    `id` is the catalogue key of its words, and never changes. All its text is Markdown.
    """

    id: str
    ask: str
    answer: str  # the right reply
    _: KW_ONLY
    options: Sequence[str] = ()
    kind: Kind = "amount"  # of a number, which decides how close is right
    why: str = ""
    hints: Mapping[str, str] = field(default_factory=dict)  # a wrong reply, and what leads to it
    facts: Mapping[str, object] = field(default_factory=dict)  # the numbers that its words quote

    @property
    def letters(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def read(self, sent: str) -> str:
        """The reply that a form's text stands for. What stands for none is refused."""
        if not sent.strip() or (self.options and sent not in self.letters):
            raise EvaluationError("answer_missing", "Give an answer first, or skip this question.")
        return sent if self.options else as_reply(read_answer(sent, self.kind))

    def accepts(self, reply: str) -> bool:
        """Whether a letter or a number is of the sort that this question takes."""
        return reply in self.letters if self.options else reply[:1].isdigit()

    def is_right(self, reply: str) -> bool:
        return self._agree(reply, self.answer)

    def hint(self, reply: str) -> str:
        return next((hint for slip, hint in self.hints.items() if self._agree(reply, slip)), "")

    def written(self, t: Text, reply: str) -> str:
        """A reply as the reader sees it."""
        if self.options:
            return self.letters[reply]
        if self.kind == "share":
            return t.percent(float(reply))
        return t.format_field(float(reply), ",.0f" if self.kind == "count" else ",.3f")

    def _agree(self, one: str, other: str) -> bool:
        return one == other if self.options else is_close(float(one), float(other), self.kind)


@dataclass(frozen=True)
class Try:
    """A prediction to make and then check, which `sections.try_this` turns into a question.

    Its `question`, `guesses` and `why` are under `<page>.try.<name>`. `link` holds the settings
    that show the answer (all others return to their default); `answer` is the right guess's place.
    """

    name: str
    link: Mapping[str, int | str]
    answer: int


def letter(place: int) -> str:
    return ascii_uppercase[place]


def as_reply(number: float) -> str:
    return f"{number:z.6f}".rstrip("0").rstrip(".")
