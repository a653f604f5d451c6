"""What holds for every kind of picture."""

import subprocess
import sys
from dataclasses import replace

import matplotlib
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

import arffkit
from arffkit.reports.plots import lettering
from arffkit.reports.plots.canvas import picture_bytes
from tests.reports.plots.looking import drawn_texts, faults, words


def result(data):
    return arffkit.evaluate("j48", data, folds=2)


ON_AXES = {
    "confusion": lambda data, ax=None: result(data).plot_confusion(ax),
    "roc": lambda data, ax=None: result(data).plot_roc(ax),
    "tree": lambda data, ax=None: result(data).plot_tree(ax),
    "boundary": lambda data, ax=None: arffkit.decision_boundary("svm", data).plot(ax),
    "attribute": lambda data, ax=None: arffkit.plot_attribute(data, 1, ax),
    "curves": lambda data, ax=None: arffkit.sweep("j48", data, grid={"min_leaf": "1..3"}, folds=2).plot(ax),
    "heat map": lambda data, ax=None: arffkit.sweep("j48", data, folds=2).plot(ax),
    "comparison": lambda data, ax=None: arffkit.compare(["j48", "stump"], data, folds=2, runs=2).plot(ax),
}
ALL = {
    **ON_AXES,
    "attributes": lambda data: arffkit.plot_attributes(data, [1, 2, 3, "last"]),
    "panels": lambda data: arffkit.plot_boundaries(arffkit.decision_boundaries(["svm", "j48"], data)),
}


@pytest.mark.parametrize("data", ["awkward", "diseases"])
@pytest.mark.parametrize("kind", ALL)
@pytest.mark.filterwarnings("error")
def test_no_text_overlaps_or_leaves_the_page(kind, data, request):
    assert not faults(ALL[kind](request.getfixturevalue(data)))


@pytest.mark.parametrize("kind", ON_AXES)
def test_it_draws_on_given_axes_and_leaves_the_settings_alone(kind, wine):
    settings, ax = matplotlib.rcParams.copy(), Figure(figsize=(8, 6), layout="constrained").subplots()
    assert ON_AXES[kind](wine, ax) is ax
    assert not faults(ax)
    assert dict.items(matplotlib.rcParams) == dict.items(settings)


@pytest.mark.parametrize("kind", ["confusion", "roc", "tree", "boundary", "attribute"])
def test_names_are_drawn_as_they_are_written(kind, awkward):
    shown = "\n".join(words(ALL[kind](awkward)))
    assert all(label[:24] in shown for label in awkward.class_attribute.labels[:2])


def test_a_class_has_one_colour_everywhere(wine):
    curve = ALL["roc"](wine).get_legend().legend_handles[2].get_color()
    point = arffkit.decision_boundary("j48", wine, classes=["2", "3"]).plot().get_legend().legend_handles[1].get_color()
    bar = ALL["attribute"](wine).get_legend().legend_handles[2].get_facecolor()
    leaf = next(text for text in ALL["tree"](wine).texts if text.get_text().startswith("3\n"))
    assert len({to_hex(colour) for colour in (curve, point, bar, leaf.get_bbox_patch().get_edgecolor())}) == 1


def renamed(data, name):
    return replace(data, attributes=(replace(data.attributes[0], name=name), *data.attributes[1:]))


@pytest.mark.filterwarnings("error")
def test_japanese_is_drawn_in_a_font_that_has_it(wine):
    if not lettering._family_with("度"):
        pytest.skip("no Japanese font is installed")
    ax = arffkit.plot_attribute(renamed(wine, "アルコール度数"), 1)
    (label,) = (text for text, _ in drawn_texts(ax) if text.get_text() == "アルコール度数")
    assert get_font(findfont(FontProperties(family=label.get_fontfamily()[-1:]))).get_char_index(ord("度"))
    assert picture_bytes(ax, "pdf").startswith(b"%PDF")


def test_a_letter_that_no_font_has_gives_one_warning(wine):
    with pytest.warns(arffkit.ArffkitWarning, match="No installed font") as caught:
        assert "a□" in words(arffkit.plot_attribute(renamed(wine, "a\U000eff00"), 1))
    assert len(caught) == 1


def test_shortened_names_stay_distinct():
    names = lettering.short_names([f"{'x' * 50}{middle}{'y' * 50}" for middle in "ab"] + ["short"], 100)
    assert len(set(names)) == 3
    assert names[2] == "short"


def test_titles_leave_out_the_folders(wine):
    data = replace(wine, source="/home/someone/wine.arff")
    for kind in ("confusion", "boundary", "curves"):
        assert " wine.arff" in ALL[kind](data).get_title().replace("(", " ").replace("\n", " ")


def test_a_new_picture_shows_in_a_notebook_and_needs_no_pyplot():
    program = (
        "import sys, arffkit; ax = arffkit.plot_attribute(arffkit.load_wine(), 1)\n"
        "print(ax._repr_png_()[1:4], ax.figure._repr_png_()[1:4], 'matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["b'PNG'", "b'PNG'", "False"]
