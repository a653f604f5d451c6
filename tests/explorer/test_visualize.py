"""The Visualize tab."""

from base64 import b64decode
from pathlib import Path

from playwright.sync_api import expect

import arffkit
from tests.explorer.browser import PATIENCE_MS

#: Moves a slider through its stops with no pause, as a drag does.
DRAG = """(slider, stops) => { for (const value of stops) {
    slider.value = value; slider.dispatchEvent(new Event("input", { bubbles: true })); } }"""


def shown(visitor):
    return b64decode(visitor.picture().partition(",")[2])


def test_a_slider_moves_the_boundary_by_keyboard_and_keeps_its_last_value_on_leaving(visitor, explorer):
    visitor.press("Load Wine")
    visitor.follow("Visualize")
    pictures = [visitor.picture()]
    visitor.choose("first", "2")
    assert explorer.state.drawing.request.arguments["classes"] == ["2", "1"]
    pictures.append(visitor.picture())
    visitor.page.get_by_label("C slider").focus()
    for _ in range(3):
        visitor.page.keyboard.press("ArrowRight")
    visitor.wait()
    assert visitor.page.input_value("[name='set.C']") == "10"
    assert len({*pictures, visitor.picture()}) == 3

    for leave, stop in (("document.querySelector('header nav a').click()", 11), ("location.reload()", 1)):
        slider = visitor.page.get_by_label("C slider")
        last = slider.get_attribute("data-stops").split()[stop]
        with visitor.page.expect_navigation():
            slider.evaluate(f"slider => {{ ({DRAG})(slider, [2, 5, 9, {stop}]); {leave}; }}")
        visitor.follow("Visualize")
        assert visitor.page.input_value("[name='set.C']") == last


def test_the_pictures_are_those_of_the_library_and_lie_beside_their_controls(visitor, cli):
    page = visitor.page
    page.set_viewport_size({"width": 960, "height": 900})
    cli("sample", "iris")
    visitor.upload("iris.arff")
    visitor.follow("Classify")
    visitor.choose("spec", "J48")
    visitor.press("Start")
    visitor.follow("Visualize")
    for selector in ("figure img", "[aria-label='gamma slider']"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    visitor.choose("x", "sepalwidth")
    cli("plot", "boundary", "-c", "svm", "-t", "iris.arff", "--x", "sepalwidth", "-o", "boundary.png")
    assert shown(visitor) == Path("boundary.png").read_bytes()
    visitor.follow("Scatter matrix")
    cli("plot", "scatter", "iris.arff", "-o", "matrix.png")
    assert shown(visitor) == Path("matrix.png").read_bytes()
    for name, value in (("across", "petalwidth"), ("up", "class"), ("jitter", "2%")):
        visitor.choose(name, value)
    cli("plot", "scatter", "iris.arff", "--x", "petalwidth", "--y", "class", "--jitter", 2, "-o", "pair.png")
    assert shown(visitor) == Path("pair.png").read_bytes()
    visitor.follow("Classifier errors")
    arffkit.save_picture(arffkit.evaluate("J48", "iris.arff").plot_misclassified(x="sepalwidth"), "errors.png")
    assert shown(visitor) == Path("errors.png").read_bytes()


def test_the_errors_of_a_numeric_class_are_drawn_once_there_is_a_run(forms):
    forms.post("weather.numeric")
    forms.post("class", **{"class": "2", "class_shown": ""})
    assert 'id="scatter-form"' in forms.get("visualize").text
    assert "Test a classifier in Classify first" in forms.get("visualize?show=errors").text
    forms.start()
    forms.get("visualize")
    assert forms.state.drawing.job.ended.wait(PATIENCE_MS / 1000)
    assert 'alt="Classifier errors"' in forms.get("visualize").text


def test_the_boundary_of_a_numeric_class_points_to_the_pages_own_picture(forms):
    forms.post("weather.numeric")
    forms.post("class", **{"class": "2", "class_shown": ""})
    forms.get("visualize?show=boundary")
    assert forms.state.drawing.job.ended.wait(PATIENCE_MS / 1000)
    assert "Use the Classifier errors of Visualize" in forms.get("visualize").text
