"""Sitting a paper: one question at a time, then the results. Every move is a change to the link."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from evalcore.experiments.exercises import read_answer
from pages.kit.controls import Settings
from pages.course import address
from pages.kit.frame.page import explained, restricted
from pages.kit.frame.site import site_address
from pages.kit.text import Text
from pages.quiz import paper
from pages.quiz.bank import TOPIC_OF, question
from pages.quiz.question import Calculation, Choice, Question, as_reply

SIGNS = {True: ":green[✓]", False: ":red[✗]", None: ""}


def move(settings: Settings, **changes: Any) -> None:
    """The link spells out the whole paper from the first move, since replies mean nothing alone."""
    link = st.query_params.to_dict() | settings.link() | {k: str(v) for k, v in changes.items()}
    st.query_params.from_dict({name: value for name, value in link.items() if value})


def show_question(settings: Settings) -> None:
    t, asked = settings.t, question(paper.names_on(settings)[settings.q - 1], settings.seed)
    reply = paper.replies_on(settings).get(asked.name)
    with st.container(border=True):
        st.subheader(t("quiz.place", q=settings.q, count=settings.count), anchor=False)
        st.container(key="quiz-ask").markdown(asked.say(t, "ask"))
        if asked.figure:
            st.markdown(f"<div>{asked.figure(t)}</div>", unsafe_allow_html=True)
        if reply is None:
            _ask(asked, settings)
        else:
            _explain(asked, reply, settings)


def _ask(asked: Question, settings: Settings) -> None:
    t, key = settings.t, f"quiz-{asked.name}-{settings.seed}"
    with st.form(f"{key}-form", border=False):  # nothing reruns until it is sent
        if isinstance(asked, Choice):
            given = st.radio(
                t("quiz.form.label"),
                list(asked.letters),
                index=None,
                format_func=partial(asked.written, t),
                key=key,
                label_visibility="collapsed",
                width="stretch",
            )
        elif isinstance(asked, Calculation):
            given = st.text_input(t(f"quiz.form.{asked.kind}"), key=key, autocomplete="off")
        with st.container(horizontal=True):
            sent = st.form_submit_button(t("quiz.check"), type="primary")
            skip = partial(move, settings, q=settings.q + 1)
            st.form_submit_button(t("quiz.skip"), on_click=skip, type="tertiary")
    if sent and not given:
        st.warning(t("quiz.form.empty"), icon=":material/info:")
    elif sent and given:
        with explained(t):
            if isinstance(asked, Calculation):
                given = as_reply(read_answer(given, asked.kind))
            move(settings, answers=paper.REPLIES.write([*settings.answers, (asked.name, given)]))
            st.rerun()


def _explain(asked: Question, reply: str, settings: Settings) -> None:
    t, given = settings.t, asked.written(settings.t, reply)
    if asked.is_right(reply):
        st.success(t("quiz.right", given=given), icon=":material/check_circle:")
    else:
        answer, diagnosis = asked.written(t, asked.right_reply), asked.diagnosis(t, reply)
        verdict = t("quiz.wrong", given=given, answer=answer)
        st.warning(f"{verdict}\n\n{diagnosis}", icon=":material/cancel:")
    st.markdown(asked.say(t, "why"))
    with st.container(horizontal=True):
        label = t("quiz.next" if settings.q < settings.count else "quiz.finish")
        st.button(label, on_click=partial(move, settings, q=settings.q + 1), type="primary")
        has_numbers = set(asked.link) - {"part"}
        label = t("quiz.open_with_numbers" if has_numbers else "quiz.open")
        _lesson_button(t, label, asked.page, asked.link)


def _lesson_button(t: Text, label: str, page: str, link: Mapping[str, Any], **look: Any) -> None:
    """It opens a new tab, so the paper stays where it is."""
    url = f"{site_address()}{address(page)}?{urlencode({'lang': t.lang, **link})}"
    st.link_button(label, url, icon=":material/open_in_new:", **look)


def show_overview(settings: Settings) -> None:
    """A button for each question, with its mark, and one for the results."""
    t, marks = settings.t, paper.marks_on(settings)
    names = enumerate(paper.names_on(settings), 1)
    labels = [*(f"{q} {SIGNS[marks.get(name)]}".strip() for q, name in names), t("quiz.results")]
    key = f"quiz-overview-{hash((*labels, settings.q))}"  # a new widget takes its default again
    st.pills(
        t("quiz.control.q.label"),
        range(1, len(labels) + 1),
        default=settings.q,
        required=True,
        format_func=lambda q: labels[q - 1],
        key=key,
        on_change=lambda: move(settings, q=st.session_state[key]),
    )


def show_results(settings: Settings) -> None:
    t, names, marks = settings.t, paper.names_on(settings), paper.marks_on(settings)
    right, open_ = sum(marks.values()), len(names) - len(marks)
    with st.container(border=True):
        st.subheader(t("quiz.score", right=right, count=len(names)), anchor=False)
        if open_:
            st.markdown(t("quiz.unanswered", count=open_))
        st.markdown(_by_topic(t, names, marks))
        missed = {TOPIC_OF[name] for name, mark in marks.items() if not mark}
        if missed:
            st.markdown(t("quiz.revisit"))
            with st.container(horizontal=True):
                for topic in sorted(missed, key=paper.TOPICS.index):
                    _lesson_button(t, t(f"quiz.control.topic.{topic}"), topic, {})
        elif not open_:
            st.success(t("quiz.perfect"), icon=":material/check_circle:")
        _offer_another_go(settings, names, marks)


def _by_topic(t: Text, names: list[str], marks: dict[str, bool]) -> str:
    lines = ["|".join(t.items("quiz.columns")), "---|---|---"]
    for topic in paper.TOPICS:
        asked = {q: marks.get(name) for q, name in enumerate(names, 1) if TOPIC_OF[name] == topic}
        if asked:
            given = [mark for mark in asked.values() if mark is not None]
            score = f"{sum(given)}/{len(asked)}" if given else "–"
            signs = " · ".join(f"{q}\u00a0{SIGNS[mark]}".strip() for q, mark in asked.items())
            lines.append(f"{t(f'quiz.control.topic.{topic}')}|{score}|{signs}")
    return "\n".join(lines)


def _offer_another_go(settings: Settings, names: list[str], marks: dict[str, bool]) -> None:
    t, left = settings.t, [q for q, name in enumerate(names, 1) if not marks.get(name)]
    with st.container(horizontal=True):
        if left:
            kept = paper.REPLIES.write(
                pair for pair in settings.answers if marks.get(pair[0], True)
            )
            again = partial(move, settings, q=left[0], answers=kept)
            st.button(t("quiz.retry"), on_click=again, type="primary")
        if "seed" not in restricted():
            seed = (settings.seed + 1) % paper.SEEDS
            st.button(t("quiz.new"), on_click=partial(move, settings, seed=seed, q=1, answers=""))
