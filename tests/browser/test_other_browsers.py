"""What a student mostly does, in Firefox and in WebKit, the engine of every iPhone's browser."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from benchmarks.serving import READY
from tests.pages.parts import captions_of

PROGRAMS = {"firefox": ("geckodriver", "firefox-esr"), "webkit": ("WebKitWebDriver", "Xvfb")}
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def firefox(stack, driver, browser):
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(stack, driver, xvfb):
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=env))


class Tab:
    def __init__(self, driver, site):
        self.driver, self.site, self.script = driver, site, driver.execute_script
        self.wait = WebDriverWait(driver, 60, 0.1, [StaleElementReferenceException]).until

    def open(self, link):
        self.driver.get(f"{self.site}/{link}")
        self.script(NOTE_ERRORS)
        self.find(READY)

    def find(self, selector):
        return self.wait(lambda driver: driver.find_element("css selector", selector))

    def click(self, selector):
        self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()

    def expect(self, selector, text):
        self.wait(lambda _: text in self.find(selector).get_property("textContent"), text)


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    names = PROGRAMS[request.param.__name__]
    if not all(paths := [shutil.which(name) for name in names]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"It needs {' and '.join(names)}.")
    with ExitStack() as stack:
        made = stack.enter_context(request.param(stack, *paths))
        made.set_window_size(1366, 850)
        yield made


@pytest.fixture
def tab(driver, server):
    made = Tab(driver, server.url)
    yield made
    assert not [error for error in made.script("return errors") if "ResizeObserver" not in error]


def test_a_lesson_draws_follows_its_slider_and_presents(tab):
    tab.open("kfold?step=2")
    tab.find(".lab-side .main-svg")
    colours = """const canvas = document.querySelector(".lab-stage canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;"""
    assert tab.script(colours) > 10 and tab.find(".lab-stage").size["height"] > 300
    tab.find("#input-k").send_keys(Keys.ARROW_RIGHT)
    tab.expect(".lab-caption", "into 6 folds")
    tab.click(".lab-present")
    tab.find(".lab-screen").send_keys(Keys.END)
    tab.expect(".lab-caption", captions_of("kfold", k=6)[-1].replace("**", ""))
    tab.click(".lab-leave")
    above, below = tab.script("""const fraction = document.querySelector("mfrac");
    return [...fraction.children].map((part) => part.getBoundingClientRect());""")
    assert above["height"] > 0 and above["top"] < below["top"] - 5


def test_choices_follow_to_the_next_lesson_and_back(tab):
    tab.open("holdout?lang=vi&step=3")
    Select(tab.find("#input-data")).select_by_value("wine")
    tab.expect(".lab-caption", "59")
    tab.click(".lab-onward a")
    tab.expect("h1", "Lấy mẫu phân tầng")
    assert tab.find("#input-data").get_property("value") == "wine"
    tab.script("history.back()")
    tab.expect("h1", "Hold-out")
    tab.expect(".lab-caption", "59")


def test_a_question_is_marked_and_a_view_is_shared(tab):
    tab.open("kfold?step=1")
    tab.click(".lab-ask [value=C]")
    tab.click(".lab-ask .lab-primary")
    tab.expect(".lab-ask", "Right")
    tab.click(".lab-share")
    tab.expect("dialog[open] pre", "data=iris")


def test_a_long_experiment_streams_to_its_end(tab):
    tab.open(f"compare?model=naive_bayes&datasets=200&seed={len(tab.driver.name)}")
    tab.find("lab-player .lab-stage canvas")
    tab.expect(".lab-kept", "200")
