import re

from playwright.sync_api import expect

from tests.browser.driving import button, caption, unfold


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
    expect(link).to_have_text(re.compile(r"/quiz\?lang=en&topic=compare&count=3&seed=1$"))
