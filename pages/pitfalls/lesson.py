"""A pitfall's part: first its question, and once that is answered its story and its evidence."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from evalcore.experiments.pitfalls.outcomes import Experiment, Outcome, Outcomes
from pages.kit import budget, choices, sections
from pages.kit.blocks import Actions, Ask, Block, Button, Card, Code, Columns, Heading, Prose, Share
from pages.kit.controls import Switch
from pages.kit.export.code import take_home, with_imports
from pages.kit.export.files import Cell
from pages.kit.page import Part, PartJob
from pages.kit.questions import Question, Try, letter
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Link, Settings
from pages.pitfalls import across
from pages.pitfalls.pitfall import Pitfall
from pages.pitfalls.teller import SYMBOLS, TONES, Teller

OPEN = Switch("open", False, place="none", personal=True)  # whether the answer shows
SEED = replace(choices.SEED, place="main", text="pitfalls.control.seed")
KINDS = {"wrong": "score", "inflation": "gap", "optimism": "gap", "understatement": "ratio"}
EDGES = {"score": (60, 75, 90), "gap": (3, 10, 30), "ratio": (1.25, 1.75, 4)}  # between options


@dataclass(frozen=True)
class Demonstration:
    """One dataset's story and code, and the question that they answer."""

    question: Question
    wrong_code: str
    blocks: Sequence[Block]


def part_for(pitfall: Pitfall[Experiment]) -> Part:
    more = (replace(control, place="main") for control in pitfall.more)
    return Part(
        pitfall.name,
        (pitfall.slider, *more, SEED, OPEN),
        partial(_build, pitfall),
        partial(_jobs, pitfall),
        tries=_tries(pitfall),
        previews=(1,),
        needs_the_end=lambda s: bool(s.view.tried),
        redirect=_opened,
    )


def _opened(s: Settings) -> Link | None:
    """A link to a step or to a "Try this" shows the answer, which stays when a slider moves."""
    view = s.view
    if s.open or not (view.step or view.tried):
        return None
    return s.link(open=1, step=view.step or "", guess=view.guess, **{"try": view.tried})


def _jobs(pitfall: Pitfall[Experiment], s: Settings) -> list[PartJob]:
    reply = s.view.guess if s.open and not s.view.tried else ""  # else it replies to "Try this"
    seconds = budget.simulating(s.part) + 2 * budget.BOUNDARY_SECONDS
    first = PartJob(_demonstrate, pitfall, s, reply, seconds=seconds)
    return [first, *across.jobs(pitfall, s)] if s.open else [first]


def _demonstrate(pitfall: Pitfall[Experiment], s: Settings, reply: str) -> Demonstration:
    teller = Teller(s, pitfall.run(s), pitfall.score_format(s))
    question = _question(s, teller.result, pitfall.guessed, teller.score)
    pitfall.tell(teller)
    teller.step("moral", teller.shot, verdict=_verdict(s, question, reply))

    program = pitfall.program(s, teller.result)
    cells, cards = [Cell(s.say("code.setup"), program.setup)], []
    for way in SYMBOLS:
        name, lines = s.say(f"way.{way}"), getattr(program, way)
        cells.append(Cell(name, f"{lines}\nprint({way})"))
        heading = Prose(f"**{name}: {teller.score(teller.scores[way])}**")
        cards.append([Card([heading, Code(lines)], TONES[way])])
    whole = take_home(s, with_imports(cells), title=s.say("code.whole"))
    code: list[Block] = [Heading(s.say("code.title")), Columns(cards), whole]
    return Demonstration(question, program.wrong, [teller.story.player(), *code])


def _question(s: Settings, outcome: Outcome, guessed: str, score: ScoreFormat) -> Question:
    """A guess is judged by the scores as they are shown. `why` gives the number."""
    shown = Outcome(*map(score.as_shown, (outcome.wrong, outcome.right, outcome.truth)))
    kind, exact = KINDS[guessed], getattr(shown, guessed)
    value = round(exact, 2) if kind == "ratio" else round(100 * exact, 1)
    edges = dict(zip("abc", EDGES[kind], strict=True))
    return Question(
        f"pitfalls.{s.part}.ask",
        s.say("ask"),
        letter(bisect(EDGES[kind], value)),
        options=s.t.items(f"pitfalls.guess.{kind}.options", **edges),
        why=s.say(f"guess.{kind}.answer", value=value),
    )


def _verdict(s: Settings, asked: Question, reply: str) -> str:
    """It opens the last caption, so that a guess changes no step's number."""
    if not asked.accepts(reply):
        return ""
    return s.say("guess.right" if asked.is_right(reply) else "guess.wrong", answer=asked.why) + " "


def _build(
    pitfall: Pitfall[Experiment], s: Settings, results: Sequence[Demonstration | Outcomes]
) -> list[Block]:
    shown, sweep = results[0], [each for each in results if isinstance(each, Outcomes)]
    assert isinstance(shown, Demonstration)
    if not s.open:
        return [_case(s, shown)]
    tips = Columns(
        [[Heading(s.t(f"pitfalls.{key}")), Prose(s.say(key))] for key in ("spot", "fix")]
    )
    if not sweep:
        return [*shown.blocks, tips]
    evidence, facts = across.section(pitfall, s, sweep)
    return [*shown.blocks, *evidence, tips, *sections.try_this(s, _tries(pitfall), facts)]


def _case(s: Settings, shown: Demonstration) -> Block:
    values, opened = dict(s.values), s.link(open=1)
    case = s.say(f"case_{s.vary}" if "vary" in values else "case", **values)
    situation: list[Block] = [Heading(s.say("title")), Prose(case, "lead"), Code(shown.wrong_code)]
    ways_on = Actions([Button(s.say("guess.skip"), opened, "quiet"), Share(s.say("guess.share"))])
    guess: list[Block] = [Heading(s.say("guess.title")), Ask(shown.question, opened), ways_on]
    return Card([Columns([situation, guess])])


def _tries(pitfall: Pitfall[Experiment]) -> list[Try]:
    return [replace(item, link={**item.link, OPEN.name: 1}) for item in pitfall.tries]
