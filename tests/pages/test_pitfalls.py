import json
import re
from itertools import product

import numpy as np
import pytest

from pages.kit.export.code import script
from pages.kit.text import LANGUAGES
from pages.pitfalls import TRIES, repeated
from pages.pitfalls.content import build
from pages.pitfalls.parts import PARTS
from tests.pages.stories import marks_in, settings_of, steps_of, try_link


@pytest.fixture
def page(run_page, monkeypatch):
    """The page with two datasets in place of twenty, computed without a worker."""
    monkeypatch.setattr(repeated, "DATASETS", 2)
    monkeypatch.setattr(repeated.work.pool, "run", lambda task, on_wait: task())
    return lambda **link: run_page("pitfalls", **link)


def story(guess=None, **link):
    return steps_of(build(settings_of("pitfalls", **link), guess).film)


def players(app):
    mounted = (json.loads(component.proto.json) for component in app.get("bidi_component"))
    return [data for data in mounted if data["view"] == "Player"]


def last_captions(app):
    (player,) = players(app)
    return " ".join(step["caption"] for step in json.loads(player["story"])["steps"][-2:])


def tones_in(step, name):
    (found,) = [bin for bin in step["bins"] if bin["name"] == name]
    return np.broadcast_to(found.get("tones", found["tone"]), len(found["marks"]))


@pytest.mark.parametrize(
    "link",
    [
        *({"part": part} for part in PARTS),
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
    content, part = build(settings), PARTS[link["part"]]
    exec(script(content.cells), names)
    result = part.run(settings)
    assert (names["wrong"], names["right"]) == pytest.approx((result.wrong, result.right))
    board = steps_of(content.film)[-1]["panels"][1]["data"][0]["text"]
    assert board == [
        part.score(settings, v) for v in (names["wrong"], names["right"], result.truth)
    ]
    if part.name == "best_fold":
        fresh = result.data.population.fresh
        scores = [names[model].score(fresh.matrix, fresh.y) for model in ("kept", "final")]
        assert scores == pytest.approx([result.kept, result.truth])


@pytest.mark.parametrize("part", PARTS)
def test_the_scoreboard_fills_in_order(part):
    boards = [step["panels"][1]["data"][0]["text"] for step in story(part=part)]
    known = [tuple(text != "?" for text in board) for board in boards]
    assert list(dict.fromkeys(known)) == [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]


@pytest.mark.parametrize("part", PARTS)
def test_every_corner_of_the_sliders_tells_a_whole_story(part):
    ends = {c.name: getattr(c, "options", (-1, 10**9)) for c in PARTS[part].controls}
    for i, values in enumerate(product(*ends.values())):
        link = dict(zip(ends, values, strict=True))
        for step in story(i % 4, part=part, lang=LANGUAGES[i % 2], seed=i, **link):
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
    captions = " ".join(step["caption"] for step in story(**link))
    assert "**no leak**" in captions
    assert "**leak**" not in captions


def test_each_part_has_exactly_one_right_guess():
    right = {
        part: [g for g in range(4) if "Well guessed" in story(g, part=part)[-2]["caption"]]
        for part in PARTS
    }
    assert list(right.values()) == [[3], [2], [3], [2], [2], [2], [0]]


def test_nothing_of_the_answer_shows_before_the_guess(page):
    app = page(part="groups")
    assert not app.get("bidi_component")
    assert "98.3" not in str([element.value for element in (*app.markdown, *app.code)])
    app.button(key="guess-0").click().run()
    assert "Not this time" in last_captions(app)
    assert "Wrong way: 98.3%" in str([element.value for element in app.markdown])
    app.select_slider[0].set_value(2).run()
    assert "You chose" not in last_captions(app)


def test_a_link_to_a_step_skips_the_guess_of_that_part_only(page):
    app = page(part="groups", step=3, noise=25)
    assert players(app)[0]["step"] == 3
    app.select_slider[0].set_value(2).run()
    assert players(app)
    app.button(key="next-part-stage").click().run()
    assert not players(app)
    assert set(app.query_params) == {"part"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_buttons_lead_through_every_part(page, lang):
    app, t = page(lang=lang), settings_of("pitfalls", lang).t
    for part in PARTS:
        assert app.header[0].value == t(f"pitfalls.{part}.name")
        app.button(key="guess-skip").click().run()
        assert len(app.get("bidi_component")) == 2
        assert not app.exception
        assert not app.warning
        if part != "scaling":
            app.button(key="next-part-stage").click().run()
    assert app.get("page_link")


def test_a_locked_part_offers_no_way_to_the_next(page):
    app = page(part="groups", step=1, lock="part")
    assert "next-part-stage" not in [button.key for button in app.button]


def means(**link):
    return repeated.outcomes(settings_of("pitfalls", **link), repeated.DATASETS).means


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
    link, answer = try_link("pitfalls", name)
    expected, holds = ANSWERS[name]
    assert answer == expected
    assert holds(means(**link))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_try_this_explains_itself(page, lang):
    for question in TRIES:
        assert page(**question.link, lang=lang, **{"try": question.name}).info
