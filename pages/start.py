"""The start page: what evaluation is for, the three sets, and a map of the course."""

from dataclasses import replace

import numpy as np
import streamlit as st

import evalcore as ec
from pages.kit import choices, work
from pages.kit.controls import UNUSED, Control, Settings
from pages.kit.frame import sections
from pages.course import MENU
from pages.kit.frame.page import open_page
from pages.kit.frame.site import page_link
from pages.kit.method.trial import Trial
from pages.kit.pictures import figures
from pages.kit.pictures.component import show_player
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import Bin, Film, Key

EXPERIMENT = {"data": "blobs", "n": 80, "neighbours": 1, "noise": 50}
SETS = ("train", "validation", "test")


def _pinned(control: Control) -> Control:
    default = EXPERIMENT.get(control.name, control.default)
    return replace(control, default=default, adapt=None, **UNUSED)


CONTROLS = tuple(map(_pinned, choices.common_controls()))


def split(data: ec.Dataset, settings: Settings) -> ec.Splits:
    return ec.holdout(data, len(data) // 2, stratify=True, seed=settings.seed)


def film(settings: Settings) -> Film:
    trial = Trial(settings, split)
    result, seen = trial.result, trial.result.on_training
    train, test = trial.splits[0]
    story = trial.story(Key(trial.say("old"), 0, "train"), Key(trial.say("new"), 0, "test"))
    known = Bin(
        "train", (0, 0, 0.49, 1), train, title=trial.say("old_bin", n=len(train)), tone="train"
    )
    new = Bin(
        "test", (0.51, 0, 0.49, 1), test, title=trial.say("new_bin", n=len(test)), tone="test"
    )
    waiting = [known, replace(new, away=test)]
    old_only = np.where(trial.roles(test) == "test", "idle/0", "train")
    surface = trial.view.surfaces(result)[0]
    learned = trial.view.panel(old_only, surface)

    def chart(shown: int) -> Json:
        scores = [seen.estimate("accuracy"), trial.estimate][:shown]
        bars = figures.bars(
            range(shown), scores, ["train", "test"], [trial.score(s) for s in scores]
        )
        x = figures.axis(names=[trial.say("old"), trial.say("new")])
        y = figures.axis(trial.t("metric_axes.accuracy"), (0, 1.2), percent=True, dtick=0.5)
        return figures.chart(trial.say("scores"), [bars], x, y)

    size = {"size": len(train)}
    story.step(trial.say("step.data", **size), waiting, [trial.view.panel(old_only), chart(0)])
    story.step(trial.say("step.memorise"), waiting, [learned, chart(0)])
    story.step(trial.say("step.old", outcome=trial.outcome(0, seen)), waiting, [learned, chart(1)])
    arrived = trial.view.panel(trial.roles(test), surface)
    story.step(trial.say("step.arrive", size=len(test)), [known, new], [arrived, chart(1)])
    tested, wrong = [trial.tested_view(0, surface), chart(2)], result.mistakes[0]
    story.step(trial.say("step.new", outcome=trial.outcome(0)), [known, new], tested, wrong=wrong)
    story.step(trial.say("step.end"), [known, new], tested, wrong=wrong)
    return story.film()


def show() -> None:
    settings = open_page("start", CONTROLS)
    t = settings.t
    show_player(work.compute(film, settings), settings)
    st.header(t("start.sets.title"), anchor=False)
    for column, name in zip(st.columns(len(SETS), border=True), SETS, strict=True):
        column.container(key=f"lab-set-{name}").markdown(t(f"start.sets.{name}"))
    st.markdown(t("start.truth"))
    st.header(t("start.map"), anchor=False)
    for section, pages in list(MENU.items())[1:]:
        st.subheader(t(f"menu.{section}"), anchor=False)
        with st.container(horizontal=True):
            for page in pages:
                with st.container(border=True, width=300, height="stretch", gap=None):
                    page_link(page, f"**{t(f'{page}.menu')}**")
                    st.caption(t(f"{page}.question"))
    sections.next_lesson(settings)
