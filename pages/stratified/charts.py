"""Charts that set the random split against the stratified one."""

import numpy as np

from evalcore.experiments import chances
from pages.kit.method.illustrator import GUTTER
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.stratified.contest import RARE_TONE, SHUFFLES, Contest

LOOKS = {"random": (-0.12, "idle", "diamond"), "stratified": (0.12, "test", "circle")}


def shares(contest: Contest, shuffle: int | None) -> Chart:
    """Stacked bars for the whole and, once a shuffle is dealt, for its four sets."""
    words, sets = contest.words, [np.arange(contest.n)]
    if shuffle is not None:
        sets += [rows for result in contest.results.values() for rows in result.splits[shuffle]]
    table = np.array([chances.stratum_shares(contest.data, rows) for rows in sets])
    rare_first = sorted(range(table.shape[1]), key=lambda stratum: stratum != contest.rare)
    traces = [
        figures.bars(
            table[:, s], range(len(sets)), contest.tones[s], orientation="h", hoverinfo="x"
        )
        for s in rare_first
    ]
    names = words.t.items("stratified.sets")
    whole = table[0, contest.rare]
    traces.append(figures.line([whole, whole], [-0.6, len(names)], "ink", "dot", 1.5))
    return figures.chart(
        words.say("shares" if contest.data.is_classification else "bin_shares"),
        traces,
        figures.axis(words.say("share_axis"), (0, 1), percent=True),
        figures.axis(limits=(len(names) - 0.4, -0.6), names=names, showgrid=False),
        gutter=2,
        barmode="stack",
    )


def scores(contest: Contest, done: dict[str, int]) -> Chart:
    """Each way's first `done` scores."""
    draw, words, traces, labels = contest.draw, contest.words, [], []
    all_scores = {way: result.scores(draw.run.metric) for way, result in contest.results.items()}
    for way, count in done.items():
        (shift, tone, symbol), shown = LOOKS[way], all_scores[way][:count]
        traces.append(figures.dots(np.arange(1, count + 1) + shift, shown, tone, 11, symbol))
        if count and np.isfinite(shown[-1]):
            labels.append(Level(shown[-1], words.say(f"{way}_key"), tone, None))
    x, y = figures.count_axis(words.say("round"), SHUFFLES), draw.score_axis(*all_scores.values())
    return draw.score_chart(words.say("scores"), traces, x, y, *labels)


def rare_counts(contest: Contest) -> Chart:
    words, name = contest.words, {"name": contest.rare_name}
    seen = np.flatnonzero(contest.simulated)
    counts = np.arange(seen[0] if seen[0] > 3 else 0, seen[-1] + 1)
    exact = chances.rare_count_chance(counts, contest.n, contest.rare_size, contest.test_size)
    traces = [
        figures.bars(counts, contest.simulated[counts], np.where(counts, "idle", RARE_TONE)),
        figures.dashes(counts, exact),
        figures.key(words.say("chart.simulated"), "idle"),
    ]
    traces[1] |= {"name": words.say("chart.exact"), "showlegend": True}
    x = figures.count_axis(words.say("chart.counts_axis", **name), counts[-1], counts[0])
    y = figures.axis(words.say("chart.chance"), (0, 1.25 * exact.max()), percent=True)
    return figures.chart(words.say("chart.counts", **name), traces, x, y, showlegend=True)


def miss_chance(contest: Contest) -> Chart:
    words, now = contest.words, contest.miss_chance
    sizes = np.unique(np.geomspace(1, contest.n - 1, 60).round().astype(int))
    curve = chances.rare_count_chance(0, contest.n, contest.rare_size, sizes)
    return figures.chart(
        words.say("chart.miss", name=contest.rare_name),
        [
            figures.line(sizes, curve, RARE_TONE),
            figures.dots([contest.test_size], [now], RARE_TONE, 13),
        ],
        figures.count_axis(words.say("chart.miss_axis"), contest.n, first=0),
        figures.axis(words.say("chart.miss_chance"), (-0.04, 1.04), percent=True),
        [Level(now, words.say("chart.now", chance=now), RARE_TONE, "dot")],
        gutter=GUTTER,
    )
