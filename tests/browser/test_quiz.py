import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.driving import button, caption, open_from_menu, settle, unfold


def test_a_student_on_a_phone_answers_reloads_and_opens_the_lesson(visit):
    page = visit("quiz?topic=bootstrap&q=2", phone=True, locale="vi")
    expect(page.get_by_text("9 lần từ 9 ví dụ")).to_be_visible()
    page.get_by_role("textbox").fill("34,6%")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("answers=oob_share-0.346"))
    page.reload()
    expect(page.get_by_text("Đúng rồi:")).to_be_visible()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Mở bài học với số liệu này").click()
    expect(caption(opened.value)).to_contain_text("9")
    expect(opened.value.locator("h1")).to_have_text("Lấy mẫu bootstrap")
    button(page, "Kết quả").click()
    expect(page.get_by_text("Đúng 1 trên 4 câu")).to_be_visible()


def answer(page, typed):
    page.get_by_role("textbox").fill(typed)
    page.keyboard.press("Enter")


def test_back_keeps_the_last_answer(visit):
    page = visit("quiz?topic=bootstrap")
    answer(page, "")
    expect(page.get_by_text("Give an answer first")).to_be_visible()
    answer(page, "lots")
    expect(page.get_by_text("cannot be read")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_value("lots")
    answer(page, "1")
    button(page, "Next question").click()
    expect(page.get_by_text("Question 2 of 4")).to_be_visible()
    answer(page, "0.9")
    expect(page.get_by_text("You said 90.0%")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Question 1 of 4")).to_be_visible()
    expect(page.get_by_text("You said 1")).to_be_visible()
    expect(page).to_have_url(re.compile("oob_share-0.9"))
    button(page, "Next question").click()
    expect(page.get_by_text("You said 90.0%")).to_be_visible()


def test_a_picture_question_survives_a_visit_to_the_glossary(visit):
    page = visit("quiz")
    expect(page.get_by_text("Question 1 of 14")).to_be_visible()
    expect(button(page, "Go back to the paper")).to_be_hidden()
    page = visit("quiz?topic=compare&q=3")
    expect(page.get_by_role("cell", name="★")).to_have_count(12)
    page.get_by_role("radio", name="Bootstrap").check()
    button(page, "Check").click()
    expect(page.get_by_text("The answer: Leave-one-out")).to_be_visible()
    for name in ("Glossary", "Quiz"):
        settle(page)
        open_from_menu(page, "Practice", name)
        expect(page.locator("h1")).to_have_text(name)
    button(page, "Go back to the paper").click()
    expect(page.get_by_text("You said Bootstrap")).to_be_visible()


def test_a_teacher_shares_the_paper_without_replies_and_prints_it(visit):
    page = visit("quiz?topic=compare&seed=1&q=2&answers=split_map-C")
    unfold(page, "For the teacher")
    with page.expect_download() as download:
        button(page, "Worksheet").click()
    sheet = page.context.new_page()
    sheet.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(sheet.get_by_role("img").or_(sheet.get_by_role("table"))).to_have_count(2)
    page.get_by_role("button", name="Link for the class").click()
    link = page.get_by_role("dialog").locator("pre")
    expect(link).to_have_text(re.compile(r"/quiz\?lang=en&topic=compare&count=3&seed=1&student=1$"))
    key = urljoin(page.url, button(page, "Answer key").get_attribute("href"))
    assert page.request.get(key).ok
    under_class_link = f"{key.partition('?')[0]}?{link.inner_text().partition('?')[2]}"
    assert page.request.get(under_class_link).status == 404
