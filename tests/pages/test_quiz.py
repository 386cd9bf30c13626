from hashlib import sha256
from html import escape

import pytest

from pages.kit.text import LANGUAGES, Text
from pages.quiz import paper
from pages.quiz.bank import TOPIC_OF, question
from pages.quiz.worksheet import printable
from tests.pages.stories import settings_of

OOB = {"topic": "bootstrap", "seed": 1, "q": 2}  # oob_share, with n = 9


def press(app, label):
    (button,) = [button for button in app.button if button.label == label]
    button.click().run()
    assert not app.exception


def link_of(app):
    return {
        name: value[-1] if isinstance(value, list) else value
        for name, value in app.query_params.items()
    }


def test_a_link_that_has_been_handed_out_still_opens_the_same_paper():
    """If this fails, old links are broken. Undo the change; do not update the values."""
    questions = paper.questions_on(settings_of("quiz", topic="all", count=14, seed=2027))
    assert "~".join(f"{asked.name}-{asked.right_reply}" for asked in questions) == (
        "more_training-D~memoriser-A~rare_missed-0.15~matrix_recall-0.90625~"
        "majority_left_out-0~pick_depth-2~oob_bias-C~split_map-C~train_size-400~"
        "kfold_fits-8~endless_repeats-A~beat_baseline-0.96~real_gap-B~after_the_folds-C"
    )
    everything = [
        (asked.name, asked.case, sorted(asked.link.items()), asked.right_reply)
        for topic in ("all", "methods")
        for seed in range(3)
        for asked in paper.questions_on(settings_of("quiz", topic=topic, count=99, seed=seed))
    ]
    assert sha256(repr(everything).encode()).hexdigest()[:16] == "6603682ffd0b85e0"


def test_the_default_paper_has_one_question_on_each_lesson():
    for seed in range(5):
        names = paper.names_on(settings_of("quiz", seed=seed))
        assert sorted(TOPIC_OF[name] for name in names) == sorted(paper.TOPICS)
    assert sorted(paper.names_on(settings_of("quiz", count=999))) == sorted(TOPIC_OF)
    assert {TOPIC_OF[n] for n in paper.names_on(settings_of("quiz", topic="kfold"))} == {"kfold"}


def test_the_class_link_holds_the_paper_and_no_reply():
    settings = settings_of("quiz", seed=5, count=3, q=2, answers="train_size-40")
    assert paper.blank(settings).link() == {"lang": "en", "topic": "all", "count": "3", "seed": "5"}


def test_replies_that_no_student_could_have_given_are_ignored():
    odd = "oob_share-B~oob_bias-0.5~oob_count-nan~gone-1~train_size-40~<b>-~~blend_632-0.2"
    assert paper.replies_on(settings_of("quiz", **OOB, answers=odd)) == {"blend_632": "0.2"}


@pytest.mark.parametrize("typed", ["0.346", "0,346", "34.6%"])
def test_a_reply_is_marked_and_goes_into_the_link(run_page, typed):
    app = run_page("quiz", **OOB)
    app.text_input[0].set_value(typed)
    press(app, "Check")
    assert link_of(app)["answers"] == "oob_share-0.346"
    assert run_page("quiz", **link_of(app)).success[0].value == "**Right.** 34.6%"


def test_a_known_mistake_is_named(run_page):
    app = run_page("quiz", **OOB, answers="oob_share-0.368", lang="vi")
    assert "Đó là 1/e" in app.warning[0].value
    assert "**34,6%**" in app.warning[0].value


@pytest.mark.parametrize(("typed", "said"), [("", "answer first"), ("![x](y)", "cannot be read")])
def test_what_cannot_be_read_costs_no_attempt(run_page, typed, said):
    app = run_page("quiz", **OOB)
    app.text_input[0].set_value(typed)
    press(app, "Check")
    assert said in app.warning[0].value
    assert "answers" not in link_of(app)
    assert app.text_input[0].value == typed


def test_results_name_what_to_revisit_and_another_go_keeps_what_was_right(run_page):
    right, wrong, *_ = paper.questions_on(settings_of("quiz", count=3, seed=1))
    slip = "999" if wrong.accepts("999") else "AB"[wrong.right_reply == "A"]
    kept = f"{right.name}-{right.right_reply}"
    app = run_page("quiz", count=3, q=4, answers=f"{kept}~{wrong.name}-{slip}")
    assert app.subheader[0].value == "1 of 3 right"
    revisit = [button.proto.label for button in app.get("link_button")]
    assert revisit == [Text("en")(f"quiz.control.topic.{wrong.topic}")]
    press(app, "Try the rest again")
    assert (link_of(app)["answers"], link_of(app)["q"]) == (kept, "2")


def test_a_new_paper_starts_blank_but_another_length_keeps_the_replies(run_page):
    app = run_page("quiz", **OOB | {"q": 5}, answers="oob_share-0.3")
    app.sidebar.slider[0].set_value(2).run()
    assert link_of(app)["answers"] == "oob_share-0.3"
    app = run_page("quiz", **OOB | {"q": 5}, answers="oob_share-0.3")
    press(app, "New paper")
    assert link_of(app) == {"lang": "en", "topic": "bootstrap", "count": "4", "seed": "2", "q": "1"}


def test_a_locked_paper_offers_neither_the_key_nor_another_paper(run_page):
    assert len(run_page("quiz").get("download_button")) == 2
    app = run_page("quiz", q=15, lock="seed")
    assert not app.get("download_button")
    assert "New paper" not in [button.label for button in app.button]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_odd_links_and_a_perfect_paper(run_page, lang):
    app = run_page("quiz", lang=lang, topic="?", count="-5", seed="1e99", q="nan", answers="%~-")
    assert app.subheader[0].value == Text(lang)("quiz.place", q=1, count=1)
    answers = "~".join(f"{name}-{question(name, 1).right_reply}" for name in TOPIC_OF)
    app = run_page("quiz", lang=lang, count=999, q=999, answers=answers)
    assert app.success[0].value == Text(lang)("quiz.perfect")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_worksheet_has_the_pictures_and_only_the_key_has_the_answers(lang):
    settings = settings_of("quiz", lang, count=999)
    t, worksheet, key = settings.t, printable(settings, False), printable(settings, True)
    for asked in paper.questions_on(settings):
        why = escape(max(asked.say(t, "why").split("**"), key=len), quote=False).split("'")[0]
        assert why in key
        assert why not in worksheet
        assert f"<b>{asked.written(t, asked.right_reply)}".split("'")[0] in key
        assert not asked.figure or asked.figure(t) in worksheet
    assert worksheet.count("<li>") == key.count("<li>") == len(TOPIC_OF)
    assert "**" not in worksheet + key
    assert "&lt;" not in worksheet + key
