import unicodedata
from urllib.parse import parse_qsl

import pytest

from pages.course import PAGES
from pages.glossary import LESSONS, plain, search, words
from pages.hosts.web.markup import markdown
from pages.kit.blocks import Button, Card, Prose
from pages.kit.text import LANGUAGES, Text, catalogue
from tests.pages.parts import blocks_of, every, prose_of, settings_of


def test_every_definition_has_a_lesson_and_every_lesson_a_term():
    defined = {key.split(".")[2] for key in catalogue("en") if key.startswith("glossary.term.")}
    assert defined == set(LESSONS)
    assert {link.partition("?")[0] for link in LESSONS.values()} == set(PAGES) - {
        "quiz",
        "glossary",
    }


@pytest.mark.parametrize("lesson", sorted(set(LESSONS.values())))
def test_a_lesson_takes_the_settings_of_its_link(lesson):
    page, _, query = lesson.partition("?")
    link = dict(parse_qsl(query))
    assert set(link.items()) <= set(settings_of(page, **link).shared_link().values)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("kiểm định chéo", "cross_validation"),
        ("KIEM DINH CHEO", "cross_validation"),
        (unicodedata.normalize("NFD", "Độ chệch"), "bias"),
        ("tap xac thuc", "validation_set"),
        ("lay mau co hoan lai", "replacement"),
        ("chưa khớp", "underfitting"),
        ("tỷ lệ lỗi", "error_rate"),
        ("holdout", "holdout"),
        ("cross validation", "cross_validation"),
        ("matrix confusion", "confusion_matrix"),
        ("overf", "overfitting"),
        ("mae", "mae"),
        ("r2", "r2"),
        ("harmonic", "f1"),
    ],
)
def test_search_puts_the_term_first(query, first):
    assert [search(query, lang)[0] for lang in LANGUAGES] == [first, first]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_term_is_found_by_its_name_without_diacritics(lang):
    for term in LESSONS:
        assert term in search(plain(words(term, "name", lang)), lang)[:2]


def test_terms_are_in_each_language_s_alphabetical_order():
    order = search("", "vi")
    assert len(order) == len(LESSONS)
    places = [order.index(term) for term in ("underfitting", "feature", "fold")]  # d, đ, f
    assert places == sorted(places)
    assert search("", "en")[0] == "accuracy"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_shows_both_languages_and_links_in_the_reader_s(lang):
    first = every(Card, blocks_of("glossary", lang=lang, q="tap toi uu"))[0].blocks
    assert [prose.lang == lang for prose in every(Prose, first)] == [True, False] * 2
    said = {each: [p.text for p in every(Prose, first) if p.lang == each] for each in LANGUAGES}
    assert "validation set" in said["en"][0]
    assert "tập tối ưu" in said["vi"][0] and "tập xác thực" in said["vi"][0]
    assert [str(button.link) for button in every(Button, first)] == [f"validation?lang={lang}"]


def test_markdown_changes_no_term_s_words():
    for prose in every(Prose, blocks_of("glossary")):
        assert markdown(prose.text).startswith("<p>")
        assert markdown(prose.text).striptags() == " ".join(prose.text.replace("**", "").split())


def test_a_search_that_finds_nothing_says_so():
    blocks = blocks_of("glossary", q="<img src=x>" * 500)
    assert prose_of(blocks, "note") == Text("en")("glossary.nothing")
