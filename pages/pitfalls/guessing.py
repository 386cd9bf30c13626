"""The guess that comes before each story."""

from bisect import bisect

from evalcore.experiments.pitfalls.outcomes import Outcome
from pages.kit.questions import Question, letter
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings

KINDS = {"wrong": "score", "inflation": "gap", "optimism": "gap", "understatement": "ratio"}
EDGES = {"score": (60, 75, 90), "gap": (3, 10, 30), "ratio": (1.25, 1.75, 4)}  # between options


def question(s: Settings, outcome: Outcome, guessed: str, score: ScoreFormat) -> Question:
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


def verdict(s: Settings, asked: Question, reply: str) -> str:
    """It opens the last caption, so that a guess changes no step's number."""
    if not asked.accepts(reply):
        return ""
    return s.say("guess.right" if asked.is_right(reply) else "guess.wrong", answer=asked.why) + " "
