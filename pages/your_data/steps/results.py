"""Step 4: who wins, by how much, and where the models go wrong."""

from functools import partial

import streamlit as st

from evalcore.experiments.own_data import BASELINE
from pages.kit.pictures.component import show_charts
from pages.kit.text import Text
from pages.your_data import charts, tables, words
from pages.your_data.desk import Desk
from pages.your_data.reading import Understood
from pages.your_data.running import Outcome
from pages.your_data.widgets import select


def show(desk: Desk, table: Understood, outcome: Outcome, t: Text) -> None:
    st.header(t("your_data.step.results"), anchor=False)
    with st.container(key="own-verdict"):
        st.markdown(words.verdict(outcome, t))
        if cautions := words.cautions(outcome, table, t):
            st.warning("\n\n".join(cautions), icon=":material/warning:")
    show_charts(charts.score_charts(outcome, t), t, key="own-scores")
    st.html(tables.standings(outcome, t))
    st.caption(words.small_print(outcome, t))
    if len(outcome.standings[BASELINE].scores) > 1:
        folded = st.expander(t("your_data.result.per_split"), key="own-splits", on_change="rerun")
        if folded.open:
            folded.html(tables.per_split(outcome, t))
    _show_mistakes(desk, outcome, t)


def _show_mistakes(desk: Desk, outcome: Outcome, t: Text) -> None:
    st.subheader(t("your_data.result.mistakes"), anchor=False)
    names = {learner: words.model(learner, t) for learner in outcome.standings}
    learner = desk.looked_at if desk.looked_at in names else next(iter(names))
    assert learner
    one_model, all_models = st.columns([2, 3], gap="large")
    with one_model:
        keep = partial(setattr, desk, "looked_at")
        select("look", t("your_data.result.look_at"), names, learner, keep)
        if outcome.task == "classification":
            st.html(tables.confusion(outcome, learner, t))
        else:
            show_charts([charts.residual_chart(outcome, learner, t)], t, key="own-residuals")
    all_models.html(tables.hardest(outcome, t))
