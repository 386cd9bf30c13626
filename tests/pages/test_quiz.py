from hashlib import sha256

import pytest

from pages.hosts.web.markup import markdown
from pages.hosts.web.render import document_html
from pages.kit.blocks import Ask, Button, Download, Heading, Picture, TextTable
from pages.kit.text import LANGUAGES, Text
from pages.quiz import paper
from pages.quiz.bank import TOPIC_OF, draw_exercise
from pages.quiz.sitting import Sitting, with_reply
from tests.pages.parts import blocks_of, download, every, html_of, prose_of, results_of, settings_of

OOB = {"topic": "bootstrap", "seed": 1, "q": 2}  # oob_share, with n = 9
EN = Text("en")


def exercises_on(**link):
    s = settings_of("quiz", **link)
    return [draw_exercise(name, s.seed) for name in paper.names_on(s)]


def right(asked):
    return f"{asked.name}-{asked.question(EN).answer}"


def wrong(asked):
    question = asked.question(EN)
    return f"{asked.name}-{'AB'[question.answer == 'A'] if question.options else 99999}"


def press(label, **link):
    (button,) = [each for each in every(Button, blocks_of("quiz", **link)) if each.label == label]
    return dict(button.link.values)


def send(typed, **link):
    """The link that a browser asks for when the form is sent."""
    (ask,) = every(Ask, blocks_of("quiz", **link))
    return dict(ask.link.changed({"guess": typed}).values)


def test_a_link_that_has_been_handed_out_still_opens_the_same_paper():
    """If this fails, old links are broken. Undo the change; do not update the values."""
    assert "~".join(map(right, exercises_on(topic="all", count=14, seed=2027))) == (
        "more_training-D~memoriser-A~rare_missed-0.15~matrix_recall-0.90625~"
        "majority_left_out-0~pick_depth-2~oob_bias-C~split_map-C~train_size-400~"
        "kfold_fits-8~endless_repeats-A~beat_baseline-0.96~real_gap-B~after_the_folds-C"
    )
    everything = [
        (asked.name, asked.case, sorted(asked.link.items()), asked.question(EN).answer)
        for topic in ("all", "methods")
        for seed in range(3)
        for asked in exercises_on(topic=topic, count=99, seed=seed)
    ]
    assert sha256(repr(everything).encode()).hexdigest()[:16] == "6603682ffd0b85e0"


def test_the_default_paper_has_one_question_on_each_lesson():
    for seed in range(5):
        assert sorted(asked.topic for asked in exercises_on(seed=seed)) == sorted(paper.TOPICS)
    assert sorted(asked.name for asked in exercises_on(count=999)) == sorted(TOPIC_OF)
    assert {asked.topic for asked in exercises_on(topic="kfold")} == {"kfold"}


def test_the_class_link_holds_the_paper_and_no_reply():
    settings = settings_of("quiz", seed=5, count=3, q=2, answers="train_size-40")
    assert str(settings.shared_link()) == "quiz?lang=en&topic=all&count=3&seed=5&student=1"


def test_no_move_from_the_class_link_leads_to_the_key():
    link = dict(settings_of("quiz", count=2).shared_link().values)
    moves = [link, send("A", **link), send("1", **link), press("Results", **link)]
    for move in [*moves, press("New paper", **moves[-1])]:
        assert not every(Download, blocks_of("quiz", **move))


def test_replies_that_no_student_could_have_given_are_ignored():
    odd = "oob_share-B~oob_bias-0.5~oob_count-nan~gone-1~train_size-40~<b>-~~blend_632-0.2"
    link = OOB | {"answers": odd}
    assert set(Sitting(settings_of("quiz", **link), results_of("quiz", **link)).marks) == {
        "blend_632"
    }
    assert "oob_share-0.3~" in str(with_reply(settings_of("quiz", **send("0.3", **link))))


@pytest.mark.parametrize("typed", ["0.346", "0,346", "34.6%"])
def test_a_reply_is_marked_and_goes_into_the_link(typed):
    link = with_reply(settings_of("quiz", **send(typed, **OOB)))
    assert str(link) == "quiz?topic=bootstrap&seed=1&q=2&count=4&lang=en&answers=oob_share-0.346"
    assert "<strong>Right:</strong> 34.6%" in html_of("quiz", **dict(link.values))


def test_the_first_reply_stands():
    (ask,) = every(Ask, blocks_of("quiz", **OOB, answers="oob_share-0.9", guess="0.346"))
    assert ask.reply == "0.9"


def test_a_known_mistake_is_named():
    html = html_of("quiz", **OOB, answers="oob_share-0.368", lang="vi")
    assert "Đó là 1/e" in html
    assert "<strong>34,6%</strong>" in html


@pytest.mark.parametrize(
    ("q", "typed", "said"),
    [
        (2, "", "answer first"),
        (2, " ", "answer first"),
        (2, "![x](y)", "cannot be read"),
        (2, "120%", "above 100%"),
        (4, "", "answer first"),
        (4, "Z", "answer first"),
    ],
)
def test_what_cannot_be_read_costs_no_attempt(q, typed, said):
    assert not prose_of(blocks_of("quiz", **OOB | {"q": q}), "warning")
    link = send(typed, **OOB | {"q": q})
    assert not with_reply(settings_of("quiz", **link))
    blocks = blocks_of("quiz", **link)
    assert said in prose_of(blocks, "warning")
    assert [(ask.reply, ask.revealed) for ask in every(Ask, blocks)] == [(typed, False)]


def test_results_name_what_to_revisit_and_another_go_keeps_what_was_right():
    first, second, _ = exercises_on(count=3)
    link = {"count": 3, "q": 4, "answers": f"{right(first)}~{wrong(second)}"}
    blocks = blocks_of("quiz", **link)
    assert every(Heading, blocks)[0].text == "1 of 3 right"
    assert [each.link.page for each in every(Button, blocks) if each.new_tab] == [second.topic]
    again = press("Try the rest again", **link)
    assert (again["answers"], again["q"]) == (right(first), "2")


def test_next_and_skip_pass_over_what_is_already_right():
    on = exercises_on(count=5)
    link = {"count": 5, "answers": "~".join([right(on[1]), right(on[2]), right(on[4])])}
    assert press("Skip for now", **link)["q"] == "4"
    link["answers"] += f"~{right(on[0])}~{wrong(on[3])}"
    assert press("Next question", **link)["q"] == "4"
    assert press("See the results", **link, q=4)["q"] == "6"


def test_a_new_paper_starts_blank_but_another_length_keeps_the_replies():
    link = OOB | {"q": 5, "answers": "oob_share-0.3"}
    s = settings_of("quiz", **link)
    (count,) = [control for control in s.controls if control.name == "count"]
    assert ("answers", "oob_share-0.3") in s.link(**count.changes(s, 2)).values
    fresh = {"lang": "en", "topic": "bootstrap", "count": "4", "seed": "2", "q": "1"}
    assert press("New paper", **link) == fresh


def test_a_locked_paper_offers_neither_the_key_nor_another_paper():
    assert len(every(Download, blocks_of("quiz"))) == 2
    blocks = blocks_of("quiz", q=15, lock="seed")
    assert not every(Download, blocks)
    assert "New paper" not in [button.label for button in every(Button, blocks)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_odd_links_and_a_perfect_paper(lang):
    blocks = blocks_of(
        "quiz", lang=lang, topic="?", count="-5", seed="1e99", q="nan", answers="%~-"
    )
    assert every(Heading, blocks)[0].text == Text(lang)("quiz.place", q=1, count=1)
    answers = "~".join(map(right, exercises_on(count=999)))
    blocks = blocks_of("quiz", lang=lang, count=999, q=999, answers=answers)
    assert prose_of(blocks, "good") == Text(lang)("quiz.perfect")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_worksheet_has_the_pictures_and_only_the_key_has_the_answers(lang):
    blocks, t = blocks_of("quiz", lang=lang, count=999), Text(lang)
    sheets = [download(blocks, f"1-{name}-{lang}.html") for name in ("worksheet", "key")]
    worksheet, key = (document_html(sheet).partition("</style>")[2] for sheet in sheets)
    asks = [asked.block(t) for asked in exercises_on(count=999)]
    for ask, heading in zip(asks, every(Heading, sheets[1].blocks), strict=True):
        question = ask.question
        written = question.written(t, question.answer)
        assert markdown(question.why) in key
        assert markdown(question.why) not in worksheet
        assert heading.text.endswith(f": {question.answer if question.options else written}")
    assert not any(sign in worksheet for sign in ('role="status"', "checked", "value=", "<script"))
    for tag, kind in (("<svg", Picture), ("<table", TextTable)):
        assert worksheet.count(tag) == len(every(kind, asks)) > 0
    assert worksheet.count("<form") == key.count("<form") == len(TOPIC_OF)
    assert "**" not in worksheet + key
    assert "&lt;" not in worksheet + key
