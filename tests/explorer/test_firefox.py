"""One walk through the page in real Firefox, which Mozilla's Marionette drives."""

import shutil
from pathlib import Path

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.conftest import require
from tests.explorer.browser import PATIENCE_MS, timeless

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
IS_IDLE = "return document.readyState === 'complete' && !document.querySelector('[aria-busy=true], [data-busy]')"


class FirefoxVisitor:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        return Wait(self.driver, PATIENCE_MS / 1000, 0.05, ignored_exceptions=Exception).until(lambda _: condition())

    def wait(self):
        self.until(lambda: self.driver.execute_script(IS_IDLE))

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, text):
        kinds = "self::a or self::button or self::summary or self::option"
        self.driver.find_element("xpath", f"//*[{kinds}][normalize-space() = '{text}']").click()
        self.wait()

    def type(self, selector, text):
        self.find(selector).send_keys(text)
        self.wait()

    def text(self, selector):
        return self.find(selector).get_property("textContent")


@pytest.fixture
def firefox(explorer, tmp_path):
    require(FIREFOX, "Firefox")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    driver = Marionette(bin=FIREFOX, port=0, headless=True, prefs=saving, gecko_log=str(tmp_path / "firefox.log"))
    try:
        driver.start_session()
        driver.navigate(explorer.address)
        yield FirefoxVisitor(driver)
    finally:
        driver.cleanup()


def test_an_exercise_gives_the_command_lines_output(firefox, cli):
    cli("sample", "iris")
    firefox.type("#file", str(Path("iris.arff").resolve()))
    firefox.until(lambda: "iris.arff" in firefox.text("#current"))
    firefox.type("[aria-label='Use sepallength']", Keys.ARROW_DOWN + Keys.ENTER)
    firefox.click("Remove unticked")
    firefox.click("Apply")
    firefox.click("Save")
    firefox.click("ARFF")
    cli("filter", "--filter", "Remove -R 2", "--filter", "Discretize", "iris.arff", "binned.arff")
    firefox.until(lambda: Path("iris-v3.arff").stat().st_size)
    assert Path("iris-v3.arff").read_bytes() == Path("binned.arff").read_bytes()

    firefox.click("Classify")
    firefox.click("J48")
    firefox.click("Start")
    assert timeless(firefox.text("#report")) == timeless(cli("eval", "-c", "J48", "-t", "binned.arff").stdout)

    firefox.click("Visualize")
    assert firefox.until(lambda: firefox.find("figure img").get_property("naturalWidth"))

    firefox.click("Experiment")
    firefox.find("[name=classifiers]").clear()
    firefox.type("[name=classifiers]", "ZeroR\nOneR")
    firefox.type("[name=runs]", Keys.END + Keys.BACK_SPACE)
    firefox.click("Start")
    assert "OneR is significantly better than ZeroR" in firefox.text("#output")
    assert not firefox.find("#trouble").is_displayed()
