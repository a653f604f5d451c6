"""The web page, timed in headless Chromium from a click until its result is painted."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd

from arffkit.explorer.server import Explorer
from arffkit.formats.files import write_data
from benchmarks.timing import WORK, Row, Timing, median_run
from tests.explorer.browser import Visitor, chromium

_LARGE_ROWS = 100_000

#: Clicks an element, or gives it a value, and waits until the page is idle and its pictures are drawn.
_ACT = """async ([selector, value]) => {
    const element = document.querySelector(selector);
    if (value === null) element.click();
    else Object.assign(element, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    while (document.querySelector("html[aria-busy=true], body[data-busy]")) await new Promise((go) => setTimeout(go));
    await Promise.all([...document.images].map((image) => image.decode()));
    await new Promise(requestAnimationFrame);
}"""


def _time(visitor: Visitor, actions: list[tuple[str, str | None]], shows: str) -> Timing:
    """The actions take turns. Each must end with the `shows` element on the page, and no error."""
    turns = cycle(actions)
    timing = median_run(lambda: visitor.page.evaluate(_ACT, next(turns)))
    if not visitor.page.locator(shows).count() or visitor.page.locator(".error:visible").count():
        raise RuntimeError(f"The page did not show {shows}: {visitor.text('main')}")
    return timing


def _start(visitor: Visitor, spec: str) -> Timing:
    visitor.page.select_option("#spec", spec)
    visitor.wait()
    return _time(visitor, [("#start", None)], "#report")


def _slide(visitor: Visitor, spec: str, option: str) -> Timing:
    visitor.page.select_option("#spec", spec)
    visitor.wait()
    return _time(visitor, [(f"[data-sets='set.{option}']", str(stop)) for stop in range(1, 12)], "figure")


def _large_file() -> Path:
    path = WORK / "explorer_large.arff"
    if not path.exists():
        random = np.random.default_rng(1)
        frame = pd.DataFrame(random.normal(size=(_LARGE_ROWS, 20)).round(4)).add_prefix("x")
        score = frame.x0 + frame.x1 * frame.x2 + random.normal(0, 0.3, _LARGE_ROWS)
        write_data(frame.assign(kind=pd.qcut(score, 3, labels=["low", "middle", "high"])), path)
    return path


def _wine(visitor: Visitor) -> Iterator[Row]:
    visitor.press("Load Wine")
    visitor.follow("Classify")
    for spec in ("svm", "J48", "RandomForest"):
        yield Row(f"Wine: Start to report, {spec}, 10 folds", _start(visitor, spec), slack=0.2)
    for tab, spec in (("Cluster", "SimpleKMeans"), ("Select attributes", "CfsSubsetEval")):
        visitor.follow(tab)
        yield Row(f"Wine: Start to report, {spec}", _start(visitor, spec), slack=0.2)
    visitor.follow("Visualize")
    yield Row("Wine: boundary redraw, svm's C", _slide(visitor, "svm", "C"), slack=0.3)
    visitor.choose("first", "1")
    yield Row("Wine: boundary redraw with margins, svm's gamma", _slide(visitor, "svm", "gamma"), slack=0.3)
    yield Row("Wine: boundary redraw, cart's depth", _slide(visitor, "cart", "max_depth"), slack=0.3)
    visitor.page.get_by_text("Samples").click()
    visitor.press("weather.nominal")
    visitor.follow("Associate")
    yield Row("weather.nominal: Start to report, Apriori", _start(visitor, "Apriori"), slack=0.2)


def _large(visitor: Visitor) -> Iterator[Row]:
    name, path = f"{_LARGE_ROWS:,} x 20", _large_file()
    visitor.follow("Preprocess")
    yield Row(f"{name}: upload and open", median_run(lambda: visitor.upload(path)))
    attributes: list[tuple[str, str | None]] = [(f"[href='?attribute={number}']", None) for number in range(2, 21)]
    yield Row(f"{name}: select an attribute", _time(visitor, attributes, "figure"))
    visitor.follow("Rows")
    yield Row(f"{name}: next page of rows", _time(visitor, [(".pager a:nth-of-type(3)", None)], ".rows"))
    visitor.follow("Visualize")
    yield Row(f"{name}: boundary redraw on a sample, svm's C", _slide(visitor, "svm", "C"))
    visitor.follow("Classify")
    visitor.page.get_by_label("Percentage split").check()
    yield Row(f"{name}: Start to report, j48, 66% split", _start(visitor, "J48"))


def rows() -> Iterator[Row]:
    with Explorer() as explorer, chromium() as browser:
        for worker in (explorer.state.run_worker, explorer.state.drawing.worker):
            worker.warm.wait()
        visitor = Visitor(browser, explorer.address)
        yield from _wine(visitor)
        yield from _large(visitor)
