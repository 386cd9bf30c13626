"""What every part keeps to, in both languages, at its defaults and at seeded extremes."""

import json
import pickle
import random
import re
import subprocess
import sys
from html import unescape

import pytest

import evalcore as ec
from benchmarks.serving import ROOT
from pages.course import PAGES, page_named
from pages.kit.blocks import Ask, Button, Charts, Download, Picture, Player
from pages.kit.controls import Choice, Slider, Switch
from pages.kit.pictures.story import to_json
from pages.kit.text import LANGUAGES
from tests.pages.parts import blocks_of, every, html_of, part_of, settings_of, steps_of, tried

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
EXTREMES = 6  # links per part
QUICK = {"n": 60, "repeats": 12, "datasets": 20, "most": 2000, "features": 300}  # their highest
SLOW_OPTIONS = ("forest",)
ONCE = {"compare": {"datasets": 20}}  # test_compare.py runs the full experiments
RAW_MARKUP = re.compile(r"\\[a-z]|[{}$]|\*\*")  # LaTeX or Markdown that was not rendered
UNDEFINED = re.compile(r"\b(nan|NaN|inf|None|Undefined)\b")


@pytest.fixture(autouse=True)
def short_sweeps(monkeypatch):
    """test_pitfalls.py runs the full ones."""
    monkeypatch.setattr("pages.pitfalls.across.DATASETS", 2)


def views(page):
    """A link to each of the page's parts."""
    tabs = page_named(page).tabs
    return [({} if tabs.fixed else {tabs.name: name}) | ONCE.get(page, {}) for name in tabs.options]


def extreme(page, view, rng):
    """Each control in turn takes an end of the range that the earlier ones leave it."""
    link = dict(view)
    for place in range(1, len(settings_of(page, **view).controls)):
        control = settings_of(page, **link).controls[place]
        if isinstance(control, Slider):
            high = min(control.high, QUICK.get(control.name, control.high))
            link[control.name] = rng.choice([control.low, high, min(control.default, high)])
        elif isinstance(control, Choice):
            link[control.name] = rng.choice([o for o in control.options if o not in SLOW_OPTIONS])
        elif isinstance(control, Switch):
            link[control.name] = rng.choice("01")
    return link


def assert_keeps_the_contract(page, link):
    settings, blocks = settings_of(page, **link), blocks_of(page, **link)
    pickle.dumps(part_of(settings).jobs(settings))

    html = re.sub(r"<pre>.*?</pre>|<lab-\w+ .*?></lab-\w+>", "", html_of(page, **link), flags=re.S)
    assert not UNDEFINED.search(unescape(html)), link
    assert not RAW_MARKUP.search(re.sub(r"<[^>]*>", "", html)), link
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert len({each.name for each in every(Download, blocks)}) == len(every(Download, blocks))
    assert all(button.link.page in PAGES for button in every(Button, blocks))

    charts = [chart for block in every(Charts, blocks) for chart in block.charts]
    charts = json.loads(to_json([*charts, *(block.chart for block in every(Picture, blocks))]))
    if every(Player, blocks):
        assert "<lab-player" in html_of(page, **link), "a player comes first, after any notes"
        steps = steps_of(blocks)
        assert not UNDEFINED.search(json.dumps(steps)), link
        charts += [panel for panel in steps[-1]["panels"] if panel["kind"] == "chart"]
        for step in steps:
            marks = [mark for bin in step["bins"] for mark in bin["marks"] if mark >= 0]
            assert step["caption"] and len(marks) == len(set(marks)), link
    for chart in charts:
        drawn = [value for trace in chart["data"] for value in trace.get("z") or trace["y"]]
        assert any(value is not None for value in drawn), (chart["title"], link)
        assert not UNDEFINED.search(json.dumps(chart)), (chart["title"], link)
        for axis in ("xaxis", "yaxis"):
            low, high = chart["layout"][axis]["range"]
            assert None not in (low, high) and low != high, (chart["title"], link)

    shared = settings_of(page, **dict(settings.shared_link().values))
    assert (shared.part, shared.lang) == (settings.part, link["lang"])
    for name in (control.name for control in settings.controls if not control.personal):
        assert getattr(shared, name) == getattr(settings, name), link


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_part_at_its_defaults(page, lang):
    for view in views(page):
        assert_keeps_the_contract(page, view | {"lang": lang, "step": 1})


@pytest.mark.parametrize("page", PAGES)
def test_every_part_at_its_extremes(page):
    for view in views(page):
        rng, refused = random.Random(f"{page}{view}"), 0
        for turn in range(EXTREMES):
            link = extreme(page, view, rng) | {"lang": LANGUAGES[turn % 2], "step": 1}
            try:
                assert_keeps_the_contract(page, link)
            except ec.EvaluationError as error:
                assert settings_of(page, **link).t.error(error)
                refused += 1
        assert refused < EXTREMES - 1


@pytest.mark.parametrize("page", PAGES)
def test_each_prediction_leads_to_its_own_explanation(page):
    for item in (item for part in page_named(page).parts for item in part.tries):
        link, right = tried(page, item.name)
        for lang in LANGUAGES:
            blocks = blocks_of(
                page, lang=lang, guess="ABCD"[item.answer], **link, **{"try": item.name}
            )
            (ask,) = [each for each in every(Ask, blocks) if each.revealed]
            assert dict(ask.link.values).items() >= {(k, str(v)) for k, v in link.items()}
            assert ask.question.is_right(ask.reply) and ask.question.why
            assert lang != "en" or ask.question.written(None, ask.reply) == right


def test_pages_and_the_renderer_run_without_streamlit():
    script = """
import sys
sys.modules["streamlit"] = sys.modules["starlette"] = None
from pages.course import PAGES, page_named
from pages.hosts.web.render import document_html
from pages.kit.blocks import Document
page = [page_named(name) for name in PAGES][PAGES.index("kfold")]
s, (part,) = page.settings({}), page.parts
blocks = part.build(s, [job() for job in part.jobs(s)])
print(document_html(Document("", "en", blocks)).count("<math"))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert int(done.stdout) > 0


@pytest.mark.parametrize(
    ("folder", "above"),
    [
        ("evalcore", r"pages|plotly|streamlit(?!\.web import cli)"),
        ("pages/kit", r"pages\.(?!kit\b)|streamlit"),
        ("pages", r"pages\.hosts|streamlit"),
        ("pages/hosts/web", r"pages\.hosts\.(?!web\b)|streamlit"),
    ],
)
def test_imports_point_down(folder, above):
    for path in (ROOT / folder).rglob("*.py"):
        if "hosts" in folder or "hosts" not in path.relative_to(ROOT).parts:
            source = path.read_text(encoding="utf-8")
            assert not re.search(rf"^\s*(from|import) ({above})", source, re.M), path
