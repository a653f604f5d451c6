"""Driving the page in headless Chromium, for the tests and the benchmarks."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
#: The first run on a machine compiles its learner.
PATIENCE_MS = 180_000

ENDLESS = "sklearn.ensemble.GradientBoostingClassifier n_estimators=1000000"
TABLE = b"id,size,kind\n" + b"".join(b"%d,%d,%d\n" % (row, row % 7, row % 7 > 3) for row in range(1, 41))

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def timeless(report):
    return re.sub(r"[\d.]+ seconds", "", report)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        browser.close()


class Visitor:
    """Acts as a user does, and waits for each answer. `faults` holds what the browser's console complained of."""

    def __init__(self, browser, address):
        self.page = browser.new_page(viewport={"width": 1280, "height": 720})
        self.page.set_default_timeout(15_000)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.goto(address)

    def wait(self, for_runs=True):
        busy = "html[aria-busy=true]" + ", body[data-busy]" * for_runs
        self.page.wait_for_load_state()
        expect(self.page.locator(busy)).to_have_count(0, timeout=PATIENCE_MS)
        self.page.wait_for_load_state()

    def press(self, name, for_runs=True):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait(for_runs)

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()
        self.wait()

    def choose(self, name, label):
        self.page.select_option(f"[name='{name}']", label=label)
        self.wait()

    def fill(self, name, text):
        self.page.fill(f"[name='{name}']", text)
        self.page.keyboard.press("Tab")
        self.wait()

    def upload(self, path, button="Open file…"):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label", has_text=button).click()
        with self.page.expect_response(lambda response: response.request.method == "POST", timeout=PATIENCE_MS):
            chooser.value.set_files(path)
        self.wait()

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name, exact=True).click()
        return download.value.path().read_bytes()

    def text(self, selector):
        return self.page.text_content(selector)

    def picture(self):
        image = self.page.locator("figure img")
        expect(image).not_to_have_js_property("naturalWidth", 0)
        return image.get_attribute("src")
