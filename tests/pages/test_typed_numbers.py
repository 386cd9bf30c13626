import pytest

import evalcore as ec
from pages.kit.typed_numbers import read_answer


@pytest.mark.parametrize(
    "typed", ["0.368", "0,368", "36.8%", "36,8 %", " .368 ", ",368", "36.8", "46 / 125", "３６.８%"]
)
def test_every_spelling_of_a_share_is_read_alike(typed):
    assert read_answer(typed, "share") == 0.368


@pytest.mark.parametrize(
    ("typed", "kind", "value"),
    [
        *((typed, "count", 1200) for typed in ("1200", "1,200", "1.200", "1 200", "1200.0")),
        ("0", "share", 0),
        ("1", "share", 1),
        ("1%", "share", 0.01),
        ("100", "share", 1),
        ("36.800", "share", 0.368),
        ("1,250", "amount", 1.25),
        ("1,5/6", "amount", 0.25),
    ],
)
def test_the_kind_of_answer_settles_what_is_ambiguous(typed, kind, value):
    assert read_answer(typed, kind) == value


@pytest.mark.parametrize(
    ("typed", "kind", "code"),
    [
        *(
            (typed, "amount", "answer_not_a_number")
            for typed in ("", " ", "abc", "nan", "inf", "1e999", "-3", "1/0", "1/2/3", "/", "1.2.3")
        ),
        ("12.5", "count", "answer_not_whole"),
        ("12%", "count", "answer_not_whole"),
        ("120", "share", "answer_not_a_share"),
        ("5/4", "share", "answer_not_a_share"),
    ],
)
def test_what_is_no_answer_is_refused(typed, kind, code):
    with pytest.raises(ec.EvaluationError) as refusal:
        read_answer(typed, kind)
    assert refusal.value.code == code
