"""The guess that comes before each story."""

from bisect import bisect

import streamlit as st

from evalcore.experiments.pitfalls.outcomes import Outcome
from pages.kit.controls import Settings
from pages.kit.text import Text
from pages.pitfalls.part import Part

KINDS = {"wrong": "score", "inflation": "gap", "optimism": "gap", "understatement": "ratio"}
EDGES = {"score": (60, 75, 90), "gap": (3, 10, 30), "ratio": (1.25, 1.75, 4)}  # between options
GUESSES = "pitfall_guesses"  # in the session: each opened part's (guess, settings at the time)


def options(part: Part, t: Text) -> list[str]:
    kind = KINDS[part.guessed]
    return t.items(f"pitfalls.guess.{kind}.options", **dict(zip("abc", EDGES[kind], strict=True)))


def verdict(part: Part, t: Text, outcome: Outcome, guess: int) -> str:
    """The guess is judged by the number as it is shown."""
    kind, exact = KINDS[part.guessed], getattr(outcome, part.guessed)
    value = round(exact, 2) if kind == "ratio" else round(100 * exact, 1)
    answer = t(f"pitfalls.guess.{kind}.answer", value=value)
    key = "right" if guess == bisect(EDGES[kind], value) else "wrong"
    return t(f"pitfalls.guess.{key}", guess=options(part, t)[guess], answer=answer)


def is_open(settings: Settings) -> bool:
    """Whether the answer may show. A link to a step, or to a "Try this", needs no guess."""
    guesses = st.session_state.setdefault(GUESSES, {})
    if "step" in st.query_params or "try" in st.query_params:
        guesses.setdefault(settings.part, (None, settings.values))
    return settings.part in guesses


def guess_made(settings: Settings) -> int | None:
    """The guess, for as long as the settings are those that it was about."""
    guess, values = st.session_state[GUESSES][settings.part]
    return guess if values == settings.values else None


def ask(part: Part, settings: Settings) -> None:
    t = settings.t

    def record(guess: int | None) -> None:
        st.session_state[GUESSES][part.name] = guess, settings.values

    st.markdown(f"**{t(f'pitfalls.{part.name}.ask')}**")
    for i, option in enumerate(options(part, t)):
        st.button(option, key=f"guess-{i}", on_click=record, args=(i,), width="stretch")
    icon = ":material/visibility:"
    st.button(
        t("pitfalls.guess.skip"),
        key="guess-skip",
        on_click=record,
        args=(None,),
        type="tertiary",
        icon=icon,
    )
