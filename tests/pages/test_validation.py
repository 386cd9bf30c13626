import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from pages.kit.export import code, files
from pages.validation import export
from pages.validation.content import build
from pages.validation.controls import LEAST, LEAST_TRAIN, MOST, affordable_seconds, share_out
from pages.validation.flattery import Flattery, measure
from pages.validation.tuned import Tuned
from tests.pages.stories import marks_in, settings_of, steps_of, try_link


def settings(**link):
    return settings_of("validation", **link)


def estimate_of_notebook(content):
    cells, names = json.loads(files.notebook("", content.cells))["cells"], {}
    exec("\n".join("".join(cell["source"]) for cell in cells if "outputs" in cell), names)
    return names["estimate"]


def table(n):
    """A visitor's data, with a category and missing cells."""
    data = ec.load("moons", n=n)
    X = data.X.assign(side=np.where(data.X.x1 > 0.5, "east", "west"))
    X.loc[::7, "x2"] = np.nan
    return ec.Dataset.from_arrays(X, data.y.map({0: "no", 1: "yes"}))


@pytest.mark.parametrize("mode", ["split", "nested"])
@pytest.mark.parametrize(
    "link",
    [
        {"again": 2, "val": 33},
        {"data": "wine", "n": 80, "model": "tree", "metric": "error"},
        {"data": "curve"},
        {"data": "diabetes", "metric": "mse", "seed": 4},
    ],
)
def test_the_code_gives_the_pages_number(link, mode):
    s = settings(mode=mode, candidates=4, k=3, inner=2, **link)
    content, tuned = build(s), Tuned(s)
    estimate = estimate_of_notebook(content)
    assert "evalcore" not in code.script(content.cells)
    assert estimate == pytest.approx(tuned.estimate)
    assert f"**{tuned.score(estimate)}**" in steps_of(content.film)[-1]["caption"]


def test_the_test_set_stays_locked_until_the_winner_is_refitted():
    s = settings()
    tuned, steps = Tuned(s), steps_of(build(s).film)[1:]
    (rest, test), (train, validation) = tuned.splits[0], tuned.search.splits[0]
    locked = [any(guide.get("text") == "locked" for guide in step["guides"]) for step in steps]
    opening = locked.index(False)
    assert not any(locked[opening:])
    assert "opened, once" in steps[opening]["caption"]
    for step in steps[:opening]:
        assert marks_in(step, "test-seats") == test.tolist()
        assert {step["panels"][0]["tones"][i] for i in test} == {"idle/0"}
        assert not set(step["wrong"]) & set(test)
    assert marks_in(steps[0], "train-seats") == train.tolist()
    assert marks_in(steps[0], "validation-seats") == validation.tolist()
    assert sorted(marks_in(steps[opening - 1], "train-seats")) == sorted(rest)


def test_the_curves_grow_one_candidate_at_a_time_on_still_axes():
    s = settings(candidates=5)
    charts = [step["panels"][1] for step in steps_of(build(s).film)]
    lengths = [(len(chart["data"][0]["y"]), len(chart["data"][2]["y"])) for chart in charts]
    assert lengths[1:9] == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 3), (4, 4), (5, 5)]
    assert charts[-1]["data"][2]["y"] == pytest.approx(Tuned(s).search.scores)
    assert len({str(chart["layout"]["yaxis"]) for chart in charts}) == 1


def test_nested_rounds_open_each_fold_once():
    s = settings(mode="nested", k=4, n=60)
    opened = [step for step in steps_of(build(s).film) if "is opened" in step["caption"]]
    assert len(opened) == 4
    assert sorted(m for step in opened for m in marks_in(step, "test-seats")) == list(range(60))


def test_the_tables_hold_the_roles_and_the_scores():
    tuned = Tuned(settings(n=100, val=30, test=10))
    roles = pd.read_csv(io.StringIO(export.splits_csv(tuned.tuning))).outer_1_inner_1
    assert roles.value_counts().to_dict() == {"train": 60, "validation": 30, "test": 10}
    scores = pd.read_csv(io.StringIO(export.scores_csv(tuned)))
    assert scores.test_accuracy.dropna().to_dict() == {
        scores.validation_accuracy.idxmax(): tuned.estimate
    }


def test_the_three_shares_always_add_up():
    assert (settings().train, settings(val=99, test=99).train) == (60, LEAST_TRAIN)
    assert share_out(20, 30, 10) == (15, 5)
    for rest in range(2 * LEAST, 101 - LEAST_TRAIN):
        for before in (20, 20), (LEAST, MOST), (MOST, LEAST):
            val, test = share_out(rest, *before)
            assert settings(val=val, test=test).train == 100 - rest


def averages(name, **link):
    asked, answer = try_link("validation", name)
    s = settings(**asked | link)
    flattery = Flattery(s, measure(s))
    return answer, flattery.validation[flattery.at], flattery.unseen[flattery.at]


def test_the_best_of_twenty_guessers_looks_good_until_the_validation_set_grows():
    answer, validation, unseen = averages("noise")
    assert answer == "About 65%"
    assert (validation, unseen) == pytest.approx((0.65, 0.5), abs=0.02)
    answer, larger, unseen = averages("larger")
    assert answer == "It shrinks"
    assert 0 < larger - unseen < (validation - 0.5) / 2


def test_one_candidate_is_not_flattered_but_eight_are():
    answer, validation, unseen = averages("single")
    assert answer == "No"
    assert validation == pytest.approx(unseen, abs=0.01)
    _, validation, unseen = averages("single", candidates=8)
    assert validation > unseen + 0.02


@pytest.mark.filterwarnings("ignore:The least populated class")
@pytest.mark.parametrize("mode", ["split", "nested"])
@pytest.mark.parametrize(
    "link",
    [
        {"n": 0, "val": 99, "test": 99, "candidates": 99, "k": 99, "inner": 99, "lang": "vi"},
        {"data": "curve", "n": 0, "val": 0, "test": 0, "candidates": 99, "metric": "mse"},
        {"data": "iris", "n": 0, "candidates": 1, "k": 99, "lang": "vi"},
        {"data": "rare", "share": 2, "n": 20, "model": "tree", "k": 2, "inner": 2},
    ],
)
def test_extreme_settings_tell_a_whole_story(link, mode):
    content = build(settings(mode=mode, **link))
    assert "nan" not in content.film.json + content.further + str(content.formulas)
    assert steps_of(content.film)[-1]["panels"][1]["data"][0]["y"]


def test_the_page_answers_a_question_in_vietnamese(run_page):
    app = run_page("validation", lang="vi", candidates=1, **{"try": "single"})
    assert "Khi không có gì để chọn" in app.info[0].value
    assert "GridSearchCV" in app.code[0].value


@pytest.mark.parametrize("mode", ["split", "nested"])
def test_the_notebook_reproduces_the_number_on_a_visitors_table(mode):
    s = settings(upload=table(60), data="own", mode=mode, n=50, candidates=2, k=2, inner=2)
    assert estimate_of_notebook(build(s)) == pytest.approx(Tuned(s).estimate)


def test_a_costly_upload_is_refused_with_a_size_that_works():
    upload = table(100_000)
    with pytest.raises(ec.EvaluationError, match="would take too long") as refusal:
        affordable_seconds(settings(upload=upload, data="own"))
    rows = refusal.value.values["rows"]
    s = settings(upload=upload, data="own", n=rows)
    assert affordable_seconds(s) <= 40
    assert measure(s) is None


@pytest.mark.parametrize("seed", range(3))
def test_the_nested_story_names_its_stars_and_its_gap_is_that_of_the_printed_scores(seed):
    last = steps_of(build(settings(mode="nested", seed=seed)).film)[-1]
    estimate, truth, gap = map(float, re.findall(r"\d+\.\d", last["caption"]))
    assert gap == pytest.approx(abs(estimate - truth))
    assert any("★ neighbours" in bin.get("note", "") for bin in last["bins"])


def test_the_optimism_is_the_gap_of_the_printed_scores():
    found = measure(settings(n=60))
    for count in range(1, 9):
        reading = Flattery(settings(n=60, candidates=count), found).reading()
        validation, unseen, gap = map(float, re.findall(r"\d+\.\d", reading)[:3])
        assert gap == pytest.approx(abs(validation - unseen))


def test_a_button_below_the_player_switches_the_mode_unless_it_is_locked(run_page):
    app = run_page("validation", candidates=1, mode="nested", k=2, inner=2)
    app.button(key="other-mode").click().run()
    assert app.button(key="other-mode").label == "Watch nested cross-validation"
    app = run_page("validation", candidates=1, lock="mode")
    assert "other-mode" not in [button.key for button in app.button]
