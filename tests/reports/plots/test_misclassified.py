import pytest

from arffkit import DataError, evaluate, load_sample
from arffkit.reports.plots.palette import class_colour
from tests.reports.plots.looking import faults


def test_each_wrong_row_is_boxed_in_the_colour_of_its_prediction():
    result = evaluate("J48", load_sample("iris"))
    ax = result.plot_misclassified()
    boxes = {line.get_markeredgecolor(): len(line.get_xdata()) for line in ax.lines if line.get_mfc() == "none"}
    wrong = result.confusion_matrix.sum(axis=0) - result.confusion_matrix.diagonal()
    assert boxes == {class_colour(index): count for index, count in enumerate(wrong) if count}
    assert sum(len(line.get_xdata()) for line in ax.lines) == 150 + 6
    assert "6 of 150 rows misclassified" in ax.get_title()
    assert faults(ax) == []


def test_nominal_axes_show_their_labels():
    ax = evaluate("OneR", load_sample("weather.nominal")).plot_misclassified(x="outlook", y="windy")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["TRUE", "FALSE"]


def test_an_axis_with_no_values_is_refused():
    frame = load_sample("weather.numeric").to_frame().assign(humidity=float("nan"))
    with pytest.raises(DataError, match="no row to draw has values for both"):
        evaluate("ZeroR", frame).plot_misclassified(x="temperature", y="humidity")
