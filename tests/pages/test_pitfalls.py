import json
import re
from itertools import product

import numpy as np
import pytest

from pages.kit.blocks import Ask, Button, Charts, Code, Player, Share
from pages.kit.text import LANGUAGES
from pages.pitfalls import PAGE, PITFALLS, across
from tests.pages.parts import (
    blocks_of,
    every,
    html_of,
    marks_in,
    prose_of,
    settings_of,
    steps_of,
    tried,
)

TRIES = [item for part in PAGE.parts for item in part.tries]


def preview(**link):
    """The answer, before the sweep over datasets has come."""
    settings = settings_of("pitfalls", open=1, **link)
    part = PAGE.part(settings.part)
    return part.build(settings, [part.jobs(settings)[0]()])


def story(**link):
    return steps_of(preview(**link))


def captions(**link):
    return [step["caption"] for step in story(**link)]


def tones_in(step, name):
    (found,) = [bin for bin in step["bins"] if bin["name"] == name]
    return np.broadcast_to(found.get("tones", found["tone"]), len(found["marks"]))


@pytest.mark.parametrize(
    "link",
    [
        *({"part": part} for part in PITFALLS),
        {"part": "seeds", "vary": "models", "tested": 30, "seed": 4},
        {"part": "selection", "features": 200, "n": 30, "seed": 5},
        {"part": "oversampling", "share": 30, "noise": 30, "seed": 6},
        {"part": "groups", "visits": 3, "noise": 25, "seed": 7},
        {"part": "time", "drift": 1, "seed": 8},
        {"part": "best_fold", "k": 3, "n": 100, "seed": 9},
        {"part": "scaling", "n": 20, "seed": 10},
    ],
    ids=str,
)
def test_the_printed_code_gives_the_pages_numbers(link):
    settings, names = settings_of("pitfalls", **link), {}
    blocks, part = preview(**link), PITFALLS[link["part"]]
    exec(every(Code, blocks)[-1].source, names)
    result = part.run(settings)
    assert (names["wrong"], names["right"]) == pytest.approx((result.wrong, result.right))
    board = steps_of(blocks)[-1]["panels"][1]["data"][0]["text"]
    assert board == [
        part.score_format(settings)(v) for v in (names["wrong"], names["right"], result.truth)
    ]
    if part.name == "best_fold":
        fresh = result.data.population.fresh
        scores = [names[model].score(fresh.matrix, fresh.y) for model in ("kept", "final")]
        assert scores == pytest.approx([result.kept, result.truth])


@pytest.mark.parametrize("part", PITFALLS)
def test_the_scoreboard_fills_in_order(part):
    boards = [step["panels"][1]["data"][0]["text"] for step in story(part=part)]
    known = [tuple(text != "?" for text in board) for board in boards]
    assert list(dict.fromkeys(known)) == [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]


@pytest.mark.parametrize("part", PITFALLS)
def test_every_corner_of_the_sliders_tells_a_whole_story(part):
    controls = (PITFALLS[part].slider, *PITFALLS[part].more)
    ends = {c.name: getattr(c, "options", (-1, 10**9)) for c in controls}
    for i, values in enumerate(product(*ends.values())):
        link = dict(zip(ends, values, strict=True))
        for step in story(guess="ABCD"[i % 4], part=part, lang=LANGUAGES[i % 2], seed=i, **link):
            assert not re.search(r"\bnan\b|[{}]", step["caption"])
            seated = [mark for bin in step["bins"] for mark in bin["marks"] if mark >= 0]
            assert len(seated) == len(set(seated)) > 0
            places = np.ravel([x for bin in step["bins"] for x in bin.get("at", ())])
            assert ((places >= 0) & (places <= 1)).all()


@pytest.mark.parametrize(("part", "leaky", "repaired"), [("oversampling", 2, 5), ("groups", 2, 5)])
def test_the_stage_marks_exactly_the_test_rows_with_a_namesake_in_training(part, leaky, repaired):
    steps = story(part=part)
    (test,) = [bin for bin in steps[leaky]["bins"] if bin["name"] == "test"]
    trained = {
        text
        for bin in steps[leaky]["bins"]
        if bin is not test
        for mark, text in zip(bin["marks"], bin.get("texts", ()), strict=False)
        if mark >= 0 and text
    }
    leaked = [text in trained for text in test["texts"]]
    assert leaked == list(tones_in(steps[leaky], "test") == "accent")
    assert f"**{sum(leaked)} of the" in steps[leaky]["caption"]
    assert "accent" not in json.dumps(steps[repaired]["bins"])


def test_the_winning_try_is_the_one_furthest_right():
    step = story(part="seeds")[-1]
    (tries,) = [bin for bin in step["bins"] if bin["name"] == "tries"]
    across = np.array(tries["at"])[:, 0]
    assert across[tones_in(step, "tries") == "accent"].tolist() == [across.max()]
    assert len(marks_in(step, "tries")) == 20


@pytest.mark.parametrize(
    "link",
    [
        {"part": "selection", "features": 100},
        {"part": "oversampling", "share": 50},
        {"part": "groups", "visits": 1},
        {"part": "seeds", "tries": 1},
    ],
)
def test_a_story_says_so_when_nothing_leaks(link):
    said = " ".join(captions(**link))
    assert "**no leak**" in said
    assert "**leak**" not in said


def test_each_part_has_exactly_one_right_guess():
    right = [
        "".join(g for g in "ABCD" if "Well guessed" in captions(part=part, guess=g)[-1])
        for part in PITFALLS
    ]
    assert right == list("DCDCCCA")


def test_nothing_of_the_answer_shows_before_the_guess():
    blocks = blocks_of("pitfalls", part="groups")
    assert not every(Player | Charts, blocks) and every(Share, blocks)
    assert "98.3" not in html_of("pitfalls", part="groups")
    (ask,), (skip,) = every(Ask, blocks), every(Button, blocks)
    assert ask.link == skip.link and not ask.submit
    answer = blocks_of("pitfalls", guess="A", **dict(ask.link.values))
    assert "Not as you guessed" in steps_of(answer)[-1]["caption"]
    assert "Wrong way: 98.3%" in prose_of(answer)


def test_a_guess_changes_no_step_and_stays_out_of_a_shared_link():
    plain, guessed = captions(part="groups"), captions(part="groups", guess="D")
    assert guessed[:-1] == plain[:-1] and guessed[-1].endswith(f". {plain[-1]}")
    assert captions(part="groups", guess="D", **{"try": "unlike"}) == plain
    assert captions(part="groups", guess="nonsense") == plain
    shared = settings_of("pitfalls", part="groups", open=1, guess="D").shared_link()
    assert not {"guess", "open"} & dict(shared.values).keys()


@pytest.mark.parametrize("moment", [{"step": "3"}, {"try": "unlike", "guess": "A"}], ids=str)
def test_a_link_to_a_step_or_a_question_opens_that_part_only_and_for_good(moment):
    asked = settings_of("pitfalls", part="groups", noise=100, **moment)
    link = dict(PAGE.part("groups").redirect(asked).values)
    assert link.items() >= moment.items()
    opened = settings_of("pitfalls", **link)
    assert every(Player, blocks_of("pitfalls", **dict(opened.link(visits=2).values)))
    assert dict(PAGE.link_to_part(opened, "time").values) == {"lang": "en", "part": "time"}
    assert PAGE.part("groups").needs_the_end(opened) == ("try" in moment)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("part", PITFALLS)
def test_every_part_opens_on_its_question(part, lang):
    title = settings_of("pitfalls", lang=lang).t(f"pitfalls.{part}.title")
    assert f"<h2>{title}</h2>" in html_of("pitfalls", part=part, lang=lang)


def test_a_locked_part_offers_no_way_to_the_next():
    assert "part=time" in html_of("pitfalls", part="groups")
    assert "part=time" not in html_of("pitfalls", part="groups", lock="part")


def means(**link):
    settings = settings_of("pitfalls", **link)
    return across.measure(PITFALLS[link["part"]], settings, across.DATASETS).means


def gap(m):
    return m["wrong"] - m["truth"]


ANSWERS = {
    "no_choice": ("About 50%", lambda m: abs(m["wrong"] - 0.5) < 0.05),
    "more_examples": ("It only shrinks", lambda m: 0.2 < gap(m) < 0.4),
    "balanced": ("They are equal", lambda m: m["wrong"] == m["right"]),
    "easy": ("It nearly vanishes", lambda m: gap(m) < 0.03 and m["truth"] > 0.95),
    "two_visits": ("Still over 20 points", lambda m: gap(m) > 0.2),
    "unlike": ("It shrinks", lambda m: gap(m) < gap(means(part="groups")) / 4),
    "no_drift": ("No, hardly at all", lambda m: abs(gap(m)) < 0.1 * m["truth"]),
    "models": ("No: it is still too high", lambda m: gap(m) > 0.05),
    "larger_test": ("It shrinks", lambda m: gap(m) < gap(means(part="seeds")) - 0.03),
    "two_folds": ("The model refitted on all the data", lambda m: m["truth"] > m["kept"] + 0.01),
    "tiny": ("Under 3 points", lambda m: m["wrong"] - m["right"] < 0.03),
}


@pytest.mark.parametrize("name", [question.name for question in TRIES])
def test_try_this_answers_hold_on_average(name):
    link, answer = tried("pitfalls", name)
    expected, holds = ANSWERS[name]
    assert answer == expected
    assert holds(means(**link))
