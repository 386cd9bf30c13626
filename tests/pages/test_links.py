"""Links are a stored format. Add to this set; never change what a link in it means."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.serving import ROOT
from pages.course import PAGES, page_named
from pages.hosts.streamlit.share import address_for_class
from pages.kit.settings import address
from tests.pages.link_table import link_table
from tests.pages.parts import facts_of, settings_of

PAGE_AT = {f"/{address(page)}": page for page in PAGES}
NOT_CONTROLS = {"lang", "step", "hide", "lock", "try", "guess"}
METHOD_LINKS = {  # link: its estimate, by plain scikit-learn
    "/holdout?test=33&again=2&seed=5": 0.9000,
    "/holdout?lang=vi&data=diabetes&model=linear&metric=r2&test=67&n=200&seed=1": 0.3797,
    "/stratified?data=rare&share=20&noise=40&test=25&model=naive_bayes&metric=f1": 0.0000,
    "/repeated-holdout?data=wine&model=tree&depth=2&repeats=7&stratify=1&step=3": 0.8475,
    "/kfold?lang=vi&data=iris&model=knn&k=10&seed=3": 0.9333,
    "/kfold?data=curve&model=linear&degree=3&k=4&shuffle=0&hide=data,model&lock=k": 0.2998,
    "/leave-one-out?data=blobs&n=30&neighbours=3&metric=error": 0.1333,
    "/bootstrap?data=breast_cancer&n=100&model=logistic&metric=auc&repeats=50&seed=9": 0.9804,
}
OTHER_LINKS = [
    "/validation?mode=split&val=25&test=15&candidates=12&model=tree",
    "/validation?mode=nested&k=4&inner=2&data=curve&model=linear",
    "/metrics?data=iris&positive=3&threshold=20&test=50",
    "/metrics?data=curve&outlier=6",
    "/factors?part=test&margin=2",
    "/factors?part=cost&miss=50&alarm=2",
    "/criteria?part=robustness&models=knn,logistic&neighbours=1&level=60",
    "/criteria?part=scalability&most=4000",
    "/compare?part=methods&data=blobs&model=naive_bayes&n=60&datasets=200",
    "/pitfalls?part=groups&visits=2",
    "/pitfalls?part=seeds&vary=models&tries=10&tested=30",
    "/quiz?topic=all&count=14&seed=2027",
    "/glossary?q=kiem+dinh+cheo",
]
DOCUMENTED_LINKS = sorted(
    {
        link
        for path in (ROOT / "docs").glob("*.md")
        for link in re.findall(r"`(/[a-z-]*(?:\?[^`]+)?)`", path.read_text(encoding="utf-8"))
    }
)


def opened(link):
    parts = urlsplit(link)
    return PAGE_AT[parts.path], dict(parse_qsl(parts.query))


@pytest.mark.parametrize("link", [*METHOD_LINKS, *OTHER_LINKS, *DOCUMENTED_LINKS])
def test_a_link_opens_whole_and_shares_as_itself(link):
    page, values = opened(link)
    settings = settings_of(page, **values)
    wanted = {name: value for name, value in values.items() if name not in NOT_CONTROLS}
    shared = dict(settings.shared_link().values)
    assert wanted.items() <= shared.items()
    assert settings_of(page, **shared).shared_link() == settings.shared_link()


@pytest.mark.parametrize(("link", "estimate"), METHOD_LINKS.items())
def test_a_link_keeps_its_number(link, estimate):
    page, values = opened(link)
    free = values | {"hide": "", "lock": ""}  # or there would be no question to quote the estimate
    assert facts_of(page, **free)["estimate"] == pytest.approx(estimate, abs=1e-4)


def test_odd_values_are_clamped_or_ignored():
    settings = settings_of(
        "kfold", k="1e99", n="-4", seed="nan", data="IRIS", model="linear", shuffle="?"
    )
    assert (settings.n, settings.k, settings.seed) == (10, 4, 0)  # the largest class has 4
    assert (settings.data, settings.model, settings.shuffle) == ("iris", "knn", True)
    assert settings_of("kfold", data="own").data == "moons"


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("odd", ["", "inf", "-1", "9" * 5000, "<b>,%", "²"])
def test_any_text_resolves_to_bounded_settings(page, odd):
    for part in page_named(page).parts:
        link = dict.fromkeys([*NOT_CONTROLS, *(control.name for control in part.controls)], odd)
        settings = settings_of(page, **link, **{page_named(page).selector: part.name})
        for control in settings.controls:
            if hasattr(control, "high"):
                assert control.low <= getattr(settings, control.name) <= control.high


def test_the_documented_parameters_are_the_declared_ones():
    assert link_table() in (ROOT / "docs/links.md").read_text(encoding="utf-8")


def test_the_shared_address_is_one_that_students_can_reach():
    assert address_for_class("http://localhost:8501/", "127.0.0.1") is None
    assert address_for_class("http://localhost:8501/", "room.test") == "http://room.test:8501/"
    assert address_for_class("https://uni.test/lab/", "127.0.0.1") == "https://uni.test/lab/"


def after_choosing(page, name, value, **link):
    settings = settings_of(page, **link)
    (control,) = [control for control in settings.controls if control.name == name]
    return settings_of(page, **dict(settings.link(**control.changes(settings, value)).values))


def test_n_survives_between_simulations_and_a_class_share_does_not():
    blobs = after_choosing("kfold", "data", "blobs", data="rare", n=200, share=4, noise=90)
    assert blobs.values == settings_of("kfold", data="blobs", n=200).values
    assert after_choosing("kfold", "data", "iris", n=30).n == 150
    assert after_choosing("kfold", "data", "moons", data="iris", n=30).n == 60
    assert after_choosing("kfold", "data", "iris", n=30, lock="n").n == 30


def test_a_choice_travels_and_a_default_does_not():
    chosen = settings_of("holdout", data="wine", model="tree", depth=2, test=50)
    assert chosen.travelling() == {"data": "wine", "model": "tree", "depth": "2"}
    assert settings_of("stratified").data == "rare"
    assert settings_of("stratified").travelling() == {}
    assert settings_of("glossary", data="wine").travelling() == {"data": "wine"}  # passing through
