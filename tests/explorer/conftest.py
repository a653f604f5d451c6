import html
import io
import re

import pytest
from werkzeug.test import Client

from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.server import Explorer
from tests.conftest import require
from tests.explorer.browser import CHROMIUM, PATIENCE_MS, Visitor, chromium


@pytest.fixture(scope="package")
def running():
    with Explorer() as explorer:
        yield explorer


@pytest.fixture
def explorer(running):
    running.state.clear()
    return running


@pytest.fixture(scope="module")
def browser():
    require(CHROMIUM, "Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser, explorer):
    visitor = Visitor(browser, explorer.address)
    yield visitor
    visitor.page.close()
    assert visitor.faults == []


class Forms:
    """Sends the page's forms with no browser."""

    def __init__(self, explorer):
        self.client, self.state, self.root = Client(explorer.guard), explorer.state, f"/{explorer.guard.token}/"

    def get(self, path):
        return self.client.get(self.root + path, buffered=True)

    def post(self, path, **form):
        """The text of the page that answers."""
        response = self.client.post(self.root + path, data=form, follow_redirects=True)
        assert response.status_code == 200
        return html.unescape(re.sub("<[^>]*>", "", response.text))

    def open(self, name, content):
        return self.post("open", file=(io.BytesIO(content), name))

    def start(self, spec="ZeroR", tab="classify", **form):
        """The run's value and messages."""
        usual = {"kind": "cross-validation", "folds": "10", "percent": "66", "seed": "1"}
        self.post(tab, choice=SchemeChoice("classifier", spec).packed, start="", **usual | form)
        job = self.state.runs[tab][-1].job
        assert job.ended.wait(PATIENCE_MS / 1000)
        return job.attempt


@pytest.fixture
def forms(explorer):
    return Forms(explorer)
