"""One question with its numbers drawn: what to ask, what is right, and how to mark a reply.

Its words are under `quiz.q.<name>`: `ask`, `why`, `option.<option>` and `slip.<slip>`. Where the
wording depends on the case drawn, `ask` and `why` are tables with an entry per case.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from string import ascii_uppercase
from typing import Any

from evalcore.experiments.exercises import Kind, is_close
from pages.kit.text import Text


@dataclass(frozen=True)
class Question:
    """A reply is text, as in a link: the letter of an option, or a number."""

    values: Mapping[str, Any]  # fill its words
    link: Mapping[str, Any]  # the settings that show these numbers in the lesson
    _: KW_ONLY
    case: str = ""
    figure: Callable[[Text], str] | None = None  # as HTML
    page: str = ""  # the lesson that `link` opens, if not the topic's own
    name: str = ""  # this and `topic` come from the bank
    topic: str = ""

    def say(self, t: Text, part: str) -> str:
        key = f"quiz.q.{self.name}.{part}"
        return t(key if t.has(key) else f"{key}.{self.case}", **self.values)

    @property
    def rewards_a_slip(self) -> bool:
        """Whether these numbers happen to give the right answer for a wrong reason."""
        raise NotImplementedError

    @property
    def right_reply(self) -> str:
        raise NotImplementedError

    def accepts(self, reply: str) -> bool:
        """Whether a link's reply could have been given to this question."""
        raise NotImplementedError

    def is_right(self, reply: str) -> bool:
        raise NotImplementedError

    def written(self, t: Text, reply: str) -> str:
        raise NotImplementedError

    def diagnosis(self, t: Text, reply: str) -> str:
        """The known mistake that leads to a wrong reply, if there is one."""
        return ""


@dataclass(frozen=True)
class Calculation(Question):
    kind: Kind
    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)  # where common mistakes lead

    @property
    def rewards_a_slip(self) -> bool:
        return any(is_close(slip, self.answer, self.kind) for slip in self.slips.values())

    @property
    def right_reply(self) -> str:
        return as_reply(self.answer)

    def accepts(self, reply: str) -> bool:
        return not reply.isalpha()

    def is_right(self, reply: str) -> bool:
        return is_close(float(reply), self.answer, self.kind)

    def written(self, t: Text, reply: str) -> str:
        if self.kind == "share":
            return t.percent(float(reply))
        return t.format_field(float(reply), ",.0f" if self.kind == "count" else ",.3f")

    def diagnosis(self, t: Text, reply: str) -> str:
        made = (name for name, to in self.slips.items() if is_close(float(reply), to, self.kind))
        return next((self.say(t, f"slip.{name}") for name in made), "")


@dataclass(frozen=True)
class Choice(Question):
    options: tuple[str, ...]  # the bank shuffles them
    answer: str
    tie: bool = False  # whether a wrong option comes to the same number as the right one

    @property
    def rewards_a_slip(self) -> bool:
        return self.tie

    @property
    def letters(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def right_reply(self) -> str:
        return ascii_uppercase[self.options.index(self.answer)]

    def accepts(self, reply: str) -> bool:
        return reply in self.letters

    def is_right(self, reply: str) -> bool:
        return reply == self.right_reply

    def written(self, t: Text, reply: str) -> str:
        return f"{reply}. {self.say(t, f'option.{self.letters[reply]}')}"


def as_reply(number: float) -> str:
    return f"{number:z.6f}".rstrip("0").rstrip(".")
