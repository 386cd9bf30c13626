"""The page that every splitting method has: its player, and everything below it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Fold, Prose
from pages.kit.controls import Control
from pages.kit.export import code, files
from pages.kit.method.formulas import rule_reading
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.leak import finish, leak_seconds
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun, Splitter
from pages.kit.page import Page, Part, PartJob
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import Story
from pages.kit.questions import Try
from pages.kit.settings import Settings

DRAWN_MODELS = 15  # about how many models a story fits again, to draw them


@dataclass(frozen=True)
class Lesson:
    """What one method makes of its run."""

    story: Story
    formulas: Sequence[str]
    charts: Sequence[Chart]
    further: Sequence[str]  # paragraphs
    facts: Mapping[str, object]
    further_charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()


Teach = Callable[[Illustrator], Lesson]  # it draws a `run`, which its `words` talk about
Taught = tuple[list[Block], Mapping[str, object], list[Block]]  # around "Try this", and its facts


def method_page(
    name: str,
    controls: Sequence[Control],
    *,
    split: Splitter,
    fits: Callable[[Settings], int],
    teach: Teach,
    tries: Sequence[Try],
) -> Page:
    """`fits` says how many models the lesson evaluates."""

    def jobs(s: Settings) -> list[PartJob]:
        data, learner = choices.dataset(s), choices.learner(s)
        seconds = budget.fitting(data, [learner], fits(s) + DRAWN_MODELS)
        return [PartJob(_taught, s, split, teach, seconds=seconds + leak_seconds(data, learner))]

    def build(s: Settings, results: Sequence[Taught]) -> list[Block]:
        ((above, facts, below),) = results
        return [*above, *sections.try_this(s, tries, facts), *below]

    return Page(name, [Part(name, controls, build, jobs, tries=tries)])


def _taught(s: Settings, split: Splitter, teach: Teach) -> Taught:
    t, run = s.t, MethodRun.of(s, split, s.metric)
    words = Narrator(s, run)
    draw = Illustrator(words)
    lesson = teach(draw)
    above = [
        *sections.notes([*words.notes(), *lesson.notes]),
        finish(lesson.story, draw, run.learner),
        *sections.formula(s, lesson.formulas, f"{words.say('reading')} {rule_reading(words)}"),
        Charts(lesson.charts),
        Fold(t("ui.further"), [Prose("\n\n".join(lesson.further)), Charts(lesson.further_charts)]),
    ]
    sizes = run.splits.train_sizes, run.splits.test_sizes
    scores = partial(files.scores_csv, *sizes, run.metric, run.scores)
    tables = code.tables(s, partial(_splits_csv, s, split), scores)
    take_home = code.take_home(s, code.lesson_cells(s, run), *tables)
    return above, lesson.facts, [sections.when_to_use(s, words.say), take_home]


def _splits_csv(s: Settings, split: Splitter) -> str:
    return files.splits_csv(split(choices.dataset(s), s))
