"""A question's link opens its lesson on the same numbers."""

import pytest

from pages.quiz.bank import TOPIC_OF
from tests.pages.parts import settings_of
from tests.pages.test_quiz_bank import drawn


@pytest.mark.parametrize("name", TOPIC_OF)
def test_the_lesson_takes_every_setting_of_the_link_unchanged(name):
    for asked in drawn(name):
        written = {(setting, str(value)) for setting, value in asked.link.items()}
        assert written <= set(settings_of(asked.page, **asked.link).shared_link().values)
