"""The last step of a lesson that splits a table at random, although its rows belong together."""

from dataclasses import replace

import evalcore as ec
from evalcore.experiments import own_data
from pages.kit import budget
from pages.kit.blocks import Player
from pages.kit.method.charts import comparison_chart
from pages.kit.method.illustrator import Illustrator
from pages.kit.pictures.story import Story


def leak_seconds(data: ec.Dataset, learner: ec.Learner) -> float:
    """What `finish` adds to a lesson's cost."""
    job = _honest_job(data, learner)
    return 2 * job.seconds(data) if job else 0


def finish(story: Story, draw: Illustrator, learner: ec.Learner) -> Player:
    """On a table with groups, time order or copies, the story ends with the honest score."""
    run, t, score = draw.run, draw.t, draw.words.score
    if not (job := _honest_job(run.data, learner, draw.words.s.seed)):
        return story.player()
    ignored = t(f"method.leak.reason.{job.reason}")
    try:
        check = own_data.check_leak(run.data, learner, run.metric, job)
    except ec.EvaluationError:
        check = None
    if check is None:
        story.recaption(t("method.leak.unknown", ignored=ignored))
        return story.player()
    random, honest = "dated" if check.adds_time else "random", check.job.method
    k = check.random_folds  # not the lesson's own split, which the chart shows beside it
    caption = t(
        "method.leak.matters" if check.matters else "method.leak.unclear",
        ignored=ignored,
        random=t(f"method.leak.says.{random}", k=k, metric=score.name, score=score(check.random)),
        honest=t(f"method.leak.says.{honest}", score=score(check.honest)),
    )
    if check.job.rows:
        caption += " " + t("method.leak.sample", rows=check.job.rows)
    scores = [
        (t("method.leak.name.lesson"), run.estimate, "test/0.55"),
        (t(f"method.leak.name.{random}", k=k), check.random, "test"),
        (t(f"method.leak.name.{honest}"), check.honest, "good"),
    ]
    story.recaption(caption, comparison_chart(draw, t("method.leak.title"), scores))
    return story.player()


def _honest_job(data: ec.Dataset, learner: ec.Learner, seed: int = 0) -> own_data.Job | None:
    """None if random splits are honest already. A costly table is sampled."""
    job = None if data.builtin else own_data.recommend(data, [learner], seed)
    if job is None or job.method == "kfold":
        return None
    rows, _ = budget.leak_check(len(data), job.seconds(data))
    return replace(job, rows=rows) if rows < len(data) else job
