"""Exercises that mark themselves. The link holds the paper and the replies; nothing is stored."""

from functools import partial

import streamlit as st

from pages.kit.controls import Settings
from pages.kit.frame.page import open_page, restricted
from pages.kit.frame.share import open_share_dialog
from pages.quiz import paper, pictures, sitting
from pages.quiz.worksheet import printable

CONTROLS = paper.CONTROLS
LAST_LINK = "quiz_link"  # in the session, because the menu clears the link


def show() -> None:
    settings = open_page("quiz", CONTROLS)
    with st.container(key="quiz"):
        _offer_to_resume(settings)
        if settings.q > settings.count:
            sitting.show_results(settings)
        else:
            sitting.show_question(settings)
        sitting.show_overview(settings)
        st.caption(settings.t("quiz.in_the_link"))
        if not restricted():  # a paper whose controls the teacher has fixed offers no key
            _offer_to_teacher(settings)
    st.html(f"<style>{pictures.STYLES}</style>")


def _offer_to_resume(settings: Settings) -> None:
    link, slot = st.query_params.to_dict(), st.empty()
    link.pop("lang", None)
    if settings.answers:
        st.session_state[LAST_LINK] = link
    elif not link and LAST_LINK in st.session_state:
        resume = partial(st.query_params.update, st.session_state[LAST_LINK])
        slot.button(settings.t("quiz.resume"), on_click=resume, icon=":material/history:")


def _offer_to_teacher(settings: Settings) -> None:
    t, blank = settings.t, paper.blank(settings)
    with st.expander(t("quiz.teacher.title"), key="quiz-teacher"):
        st.markdown(t("quiz.teacher.how"))
        with st.container(horizontal=True):
            share = st.button(t("quiz.teacher.share"), icon=":material/qr_code:")
            for sheet in ("worksheet", "key"):
                st.download_button(
                    t(f"quiz.teacher.{sheet}"),
                    partial(printable, blank, is_key=sheet == "key"),
                    f"quiz-{settings.seed}-{sheet}-{t.lang}.html",
                    "text/html",
                    on_click="ignore",
                    icon=":material/print:",
                )
    if share:
        open_share_dialog(blank)
