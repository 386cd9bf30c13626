import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from pages.course import page_named
from pages.kit import budget
from pages.kit.blocks import Ask, Charts, Code, Player
from pages.kit.scores import ScoreFormat
from pages.validation import optimism
from pages.validation.controls import LEAST, LEAST_TRAIN, MOST, tuning_of
from tests.pages.parts import (
    blocks_of,
    download,
    every,
    facts_of,
    formulas_of,
    marks_in,
    part_of,
    prose_of,
    settings_of,
    steps_of,
    tried,
)


def settings(**link):
    return settings_of("validation", **link)


def preview(**link):
    """The page before the winner's optimism is known."""
    s = settings(**link)
    return part_of(s).build(s, [part_of(s).jobs(s)[0]()])


def estimate_of_notebook(blocks):
    cells, names = json.loads(download(blocks, "notebook.ipynb"))["cells"], {}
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
    link = link | {"mode": mode, "candidates": 4, "k": 3, "inner": 2}
    s, blocks = settings(**link), preview(**link)
    estimate = estimate_of_notebook(blocks)
    assert "evalcore" not in every(Code, blocks)[0].source
    assert estimate == pytest.approx(tuning_of(s).estimate)
    written = ScoreFormat(s.t, s.metric)(estimate)
    assert f"**{written}**" in steps_of(blocks)[-1]["caption"]
    assert formulas_of(blocks)[-1].replace("\\", "").replace("{,}", ",").endswith(written)


def test_the_test_set_stays_locked_until_the_winner_is_refitted():
    tuning, steps = tuning_of(settings()), steps_of(preview())[1:]
    (rest, test), (train, validation) = tuning.outer[0], tuning.final.splits[0]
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
    charts = [step["panels"][1] for step in steps_of(preview(candidates=5))]
    lengths = [(len(chart["data"][0]["y"]), len(chart["data"][2]["y"])) for chart in charts]
    assert lengths[1:9] == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 3), (4, 4), (5, 5)]
    assert charts[-1]["data"][2]["y"] == pytest.approx(
        tuning_of(settings(candidates=5)).final.scores
    )
    assert len({str(chart["layout"]["yaxis"]) for chart in charts}) == 1


def test_nested_rounds_open_each_fold_once():
    steps = steps_of(preview(mode="nested", k=4, n=60))
    opened = [step for step in steps if "is opened" in step["caption"]]
    assert len(opened) == 4
    assert sorted(m for step in opened for m in marks_in(step, "test-seats")) == list(range(60))


def test_the_tables_hold_the_roles_and_the_scores():
    link = {"n": 100, "val": 30, "test": 10}
    blocks = preview(**link)
    roles = pd.read_csv(io.StringIO(download(blocks, "splits.csv"))).outer_1_inner_1
    assert roles.value_counts().to_dict() == {"train": 60, "validation": 30, "test": 10}
    scores = pd.read_csv(io.StringIO(download(blocks, "scores.csv")))
    assert scores.test_accuracy.dropna().to_dict() == {
        scores.validation_accuracy.idxmax(): tuning_of(settings(**link)).estimate
    }


def training_share(s):
    return next(control for control in s.controls if control.name == "train")


def test_the_three_shares_always_add_up():
    assert (settings(train=30).train, settings(val=99, test=99).train) == (60, LEAST_TRAIN)
    s = settings(val=30, test=10)
    assert training_share(s).changes(s, 80) == {"val": "15", "test": "5"}
    for val, test in (20, 20), (LEAST, MOST), (MOST, LEAST):
        s = settings(val=val, test=test)
        for train in training_share(s).positions(s.train):
            assert settings(**training_share(s).changes(s, train)).train == train


def test_the_training_share_is_in_no_link_and_cannot_move_a_locked_share():
    assert "train" not in dict(settings().shared_link().values)
    assert not training_share(settings()).fixed
    assert (
        training_share(settings(lock="val")).fixed and training_share(settings(hide="test")).fixed
    )


def test_the_tabs_keep_each_others_settings():
    chosen, page = (
        {"data": "wine", "n": 80, "val": 30, "k": 3, "candidates": 4},
        page_named("validation"),
    )
    nested = settings(**dict(page.link_to_part(settings(**chosen), "nested").values))
    back = settings(**dict(page.link_to_part(nested, "split").values))
    assert (nested.mode, nested.n, nested.k, nested.candidates) == ("nested", 80, 3, 4)
    assert back.values == settings(**chosen).values


def averages(name, **link):
    asked, answer = tried("validation", name)
    facts = facts_of("validation", **asked | link)
    return answer, facts["validation"], facts["unseen"]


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
    blocks = preview(mode=mode, **link)
    assert "nan" not in every(Player, blocks)[0].json + prose_of(blocks) + str(formulas_of(blocks))
    assert steps_of(blocks)[-1]["panels"][1]["data"][0]["y"]


def test_a_question_is_answered_by_a_link_that_names_no_mode():
    blocks = blocks_of("validation", lang="vi", candidates=1, **{"try": "single"})
    (answered,) = [ask for ask in every(Ask, blocks) if ask.revealed]
    assert "Khi không có gì để chọn" in answered.question.why
    assert "GridSearchCV" in every(Code, blocks)[0].source


def test_the_story_comes_first_and_the_averages_later():
    assert "will appear here" in prose_of(preview(), "note") and not every(Charts, preview())
    assert len(every(Charts, blocks_of("validation"))[0].charts) == 2
    waits = part_of(settings()).needs_the_end
    assert waits(settings(**{"try": "single"})) and not waits(settings(step=3))
    assert optimism.jobs(settings(candidates=3, again=2, lang="vi")) == optimism.jobs(settings())


@pytest.mark.parametrize("mode", ["split", "nested"])
def test_the_notebook_reproduces_the_number_on_a_visitors_table(mode):
    link = {
        "upload": table(60),
        "data": "own",
        "mode": mode,
        "n": 50,
        "candidates": 2,
        "k": 2,
        "inner": 2,
    }
    estimate = tuning_of(settings(**link)).estimate
    assert estimate_of_notebook(preview(**link)) == pytest.approx(estimate)


def test_a_costly_upload_is_refused_with_a_size_that_works():
    s = settings(upload=table(100_000), data="own")
    with pytest.raises(ec.EvaluationError, match="would take too long") as refusal:
        part_of(s).jobs(s)
    s = settings(upload=s.upload, data="own", n=refusal.value.values["rows"])
    (story,) = part_of(s).jobs(s)
    assert story.seconds <= budget.MOST_SECONDS
    assert "Use fewer examples" in prose_of(optimism.section(s, [])[0])


@pytest.mark.parametrize("seed", range(3))
def test_the_nested_story_names_its_stars_and_its_gap_is_that_of_the_printed_scores(seed):
    last = steps_of(preview(mode="nested", seed=seed))[-1]
    estimate, truth, gap = map(float, re.findall(r"\d+\.\d", last["caption"])[-3:])
    assert gap == pytest.approx(abs(estimate - truth))
    assert any("★ neighbours" in bin.get("note", "") for bin in last["bins"])


def test_the_optimism_is_the_gap_of_the_printed_scores():
    found = [job() for job in optimism.jobs(settings(n=60))]
    for count in range(1, 9):
        reading = prose_of(optimism.section(settings(n=60, candidates=count), found)[0])
        validation, unseen, gap = map(float, re.findall(r"\d+\.\d", reading)[:3])
        assert gap == pytest.approx(abs(validation - unseen))


@pytest.mark.parametrize("mode", ["split", "nested"])
def test_a_choice_agrees_with_the_cards_on_the_stage(mode):
    ties = set()
    for seed, data in enumerate(["moons", "blobs", "curve", "iris", "noise", "diabetes"]):
        for step in steps_of(preview(mode=mode, data=data, n=60, k=3, seed=seed)):
            if not re.search("wins with|tie at", step["caption"]) or "to keep" in step["caption"]:
                continue
            cards = [g["text"] for g in step["guides"] if "candidates" in (g["within"] or "")]
            names, scores = cards[::2], cards[1::2]
            best = (min if data in ("curve", "diabetes") else max)(
                scores, key=lambda score: float(score.rstrip("%"))
            )
            (starred,) = [i for i, name in enumerate(names) if "★" in name]
            tied = scores.count(best)
            assert scores[starred] == best and f" {names[starred][2:]}**" in step["caption"]
            said = f"{tied} candidates tie at" if tied > 1 else "wins with"
            assert f"{said} **{best}**" in step["caption"]
            ties.add(tied > 1)
    assert ties == {True, False}


def test_one_candidate_wins_nothing_and_has_no_optimism():
    for mode in "split", "nested":
        captions = " ".join(step["caption"] for step in steps_of(preview(mode=mode, candidates=1)))
        assert "the only candidate" in captions and "wins" not in captions
    assert "any gap is chance" in prose_of(blocks_of("validation", candidates=1))


def test_the_end_never_sets_a_score_against_itself():
    same = set()
    for seed in range(8):
        tuning, steps = tuning_of(settings(n=40, seed=seed)), steps_of(preview(n=40, seed=seed))
        is_same = tuning.estimate == tuning.final.best
        assert ("is the same" if is_same else "and not the") in steps[-1]["caption"]
        same.add(is_same)
    assert same == {True, False}


@pytest.mark.parametrize("mode", ["split", "nested"])
def test_regression_speaks_of_no_classes_and_no_neighbours(mode):
    blocks = preview(mode=mode, data="curve", n=40)
    said = prose_of(blocks) + " ".join(step["caption"] for step in steps_of(blocks))
    assert not re.search(r"class|c\(x\)|AUC|neighbour", said)
