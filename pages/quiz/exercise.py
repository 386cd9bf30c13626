"""A template with its numbers drawn, which gives a `Question` in any language.

Its words are under `quiz.q.<name>`: `ask`, `why`, `option.<option>` and `slip.<slip>`. Where the
wording depends on the case drawn, `ask` and `why` are tables with an entry per case.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

from evalcore.experiments.exercises import Kind, is_close
from pages.kit.blocks import Ask, Picture, TextTable
from pages.kit.questions import Question, as_reply, letter
from pages.kit.text import Text


@dataclass(frozen=True)
class Exercise:
    facts: Mapping[str, object]  # fill its words
    link: Mapping[str, object]  # the settings that show these numbers in the lesson
    _: KW_ONLY
    case: str = ""
    figure: Callable[[Text], TextTable | Picture] | None = None
    page: str = ""  # the lesson that `link` opens, if not the topic's own
    name: str = ""  # this and `topic` come from the bank
    topic: str = ""

    @property
    def rewards_a_slip(self) -> bool:
        """Whether these numbers happen to give the right answer for a wrong reason."""
        raise NotImplementedError

    def question(self, t: Text) -> Question:
        raise NotImplementedError

    def block(self, t: Text) -> Ask:
        """The question as it is printed."""
        return Ask(self.question(t), figure=self.figure(t) if self.figure else None)

    def _worded(self, t: Text, answer: str) -> Question:
        ask, why = self._say(t, "ask"), self._say(t, "why")
        return Question(f"quiz.q.{self.name}", ask, answer, why=why, facts=self.facts)

    def _say(self, t: Text, part: str) -> str:
        key = f"quiz.q.{self.name}.{part}"
        # At a reply's precision, so that 0.68749999 is not 68.7% here and 68.8% in the verdict.
        rounded = {k: float(as_reply(v)) for k, v in self.facts.items() if isinstance(v, float)}
        return t(key if t.has(key) else f"{key}.{self.case}", **{**self.facts, **rounded})


@dataclass(frozen=True)
class Calculation(Exercise):
    kind: Kind
    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)  # where common mistakes lead

    @property
    def rewards_a_slip(self) -> bool:
        return any(is_close(slip, self.answer, self.kind) for slip in self.slips.values())

    def question(self, t: Text) -> Question:
        hints: dict[str, str] = {}
        for name, slip in self.slips.items():
            hints.setdefault(as_reply(slip), self._say(t, f"slip.{name}"))
        return replace(self._worded(t, as_reply(self.answer)), kind=self.kind, hints=hints)


@dataclass(frozen=True)
class Pick(Exercise):
    options: tuple[str, ...]  # the bank shuffles them
    answer: str
    tie: bool = False  # whether a wrong option comes to the same number as the right one

    @property
    def rewards_a_slip(self) -> bool:
        return self.tie

    def question(self, t: Text) -> Question:
        options = [self._say(t, f"option.{option}") for option in self.options]
        return replace(self._worded(t, letter(self.options.index(self.answer))), options=options)
