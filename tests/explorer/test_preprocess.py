"""The Preprocess tab and the opening of files, with no browser."""

import html
import io
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit.explorer.choice import SchemeChoice
from tests.explorer.browser import PATIENCE_MS, TABLE, timeless

ODD = b"""@relation odd
@attribute n real
@attribute s string
@attribute d date dd/MM/yyyy
@attribute c {a,b}
@data
"""
SORTED = b"id,size,kind\n" + b"".join(b"%d,%d,%s\n" % (row, row % 7, b"a" if row < 20 else b"b") for row in range(40))
NOT_UTF8 = "größe,art\n1,süß\n2,herb\n4,süß\n".encode("cp1252")


def upload(content, name):
    return io.BytesIO(content), name


def text_of(forms, path=""):
    return html.unescape(re.sub("<[^>]*>", "", forms.get(path).text))


def filtered(forms, path, **form):
    """The page's text once the filter that this form starts has ended."""
    forms.post(path, **form)
    assert not forms.state.filtering or forms.state.filtering.ended.wait(PATIENCE_MS / 1000)
    return text_of(forms)


def apply(forms, spec, **form):
    return filtered(forms, "filter", choice=SchemeChoice("filter", spec).packed, apply="", **form)


def untick(forms, *names):
    keep = [index for index, name in enumerate(forms.state.opened.data.names) if name not in names]
    forms.post("attributes", listed="1", keep=keep)


def choose_class(forms, number):
    forms.post("class", **{"class": number, "class_shown": ""})


def link(forms, pattern):
    return re.search(f'href="{forms.root}({pattern}[^"]*)"', forms.get("").text)[1]


def test_the_command_repeats_a_run_after_filters_and_edits(forms, cli):
    forms.open("old.csv", NOT_UTF8)
    forms.post("retry", encoding="cp1252")
    forms.post("edit", row="1", column="1", value="0")
    forms.post("classify", kind="test set", test=upload(NOT_UTF8, "new.csv"))
    apply(forms, "Normalize")
    apply(forms, "Reorder -R 2,1")
    report = forms.start("IBk", kind="test set").value
    for role, name in report.files.items():
        Path(name).write_bytes(forms.get(f"classify/1/data/{role}").data)
    assert report.files == {"train": "old-v4.arff", "test": "old-v4-test.arff"}
    assert arffkit.read_arff("old-v4-test.arff").column(1).tolist() == [0.25, 0.5, 1]
    assert timeless(cli(*shlex.split(report.command)[1:]).stdout) == timeless(report.text)


@pytest.mark.parametrize("is_filtered", [False, True])
def test_a_later_test_set_goes_through_the_filters_once(forms, cli, is_filtered):
    cli("split")
    cli("filter", "--filter", "Standardize", "wine_train.arff", "a.arff", "--test", "wine_test.arff", "b.arff")
    forms.open("wine_train.arff", Path("wine_train.arff").read_bytes())
    apply(forms, "Standardize")
    given = "b.arff" if is_filtered else "wine_test.arff"
    page = forms.post("classify", kind="test set", test=upload(Path(given).read_bytes(), given))
    assert ("went through Standardize" in page) != is_filtered
    assert np.array_equal(arffkit.read_arff(forms.state.opened.test).values, arffkit.read_arff("b.arff").values)


@pytest.mark.parametrize("spec", ["Standardize", "Normalize"])
def test_a_filtered_table_is_not_filtered_again(forms, cli, spec):
    cli("split")
    cli("filter", "--filter", spec, "wine_train.arff", "a.arff", "--test", "wine_test.arff", "b.csv")
    forms.open("wine_train.arff", Path("wine_train.arff").read_bytes())
    apply(forms, spec)
    page = forms.post("classify", kind="test set", test=upload(Path("b.csv").read_bytes(), "b.csv"))
    assert f"b.csv seems to have been through {spec} already" in page
    assert forms.state.opened.test is None


@pytest.mark.parametrize(("train", "test"), [("a.arff", "wine_test.arff"), ("wine_train.arff", "b.arff")])
def test_a_test_file_on_another_scale_is_refused(forms, cli, train, test):
    cli("split")
    cli("filter", "--filter", "Standardize", "wine_train.arff", "a.arff", "--test", "wine_test.arff", "b.arff")
    forms.open(train, Path(train).read_bytes())
    page = forms.post("classify", kind="test set", test=upload(Path(test).read_bytes(), test))
    assert "did not, so the predictions would mean nothing" in page
    assert forms.state.opened.test is None


def test_a_loaded_model_labels_only_rows_on_its_own_scale(forms, cli):
    def label():
        file = upload(Path("wine_test.arff").read_bytes(), "wine_test.arff")
        return forms.post("classify/label", run=loaded.key, unlabelled=file)

    cli("split")
    cli("filter", "--filter", "Standardize", "wine_train.arff", "a.arff")
    arffkit.evaluate("ZeroR", "a.arff", use_training_set=True).model.save("a.model")
    forms.open("wine_train.arff", Path("wine_train.arff").read_bytes())
    forms.post("classify/load", model=upload(Path("a.model").read_bytes(), "a.model"))
    (loaded,) = forms.state.runs["classify"]
    assert loaded.job.ended.wait(PATIENCE_MS / 1000)
    assert "The training data went through Standardize, but wine_test.arff did not" in label()
    apply(forms, "Standardize")
    assert "wine_test.arff went through Standardize as the training data did" in label()


def test_the_test_part_of_the_open_file_is_refused_or_warned_of(forms):
    forms.post("wine")
    forms.post("split", test_size="0.33", seed="1")
    part = forms.state.opened.parts[1][0].read_bytes()
    assert "still holds its rows" in forms.post("classify", kind="test set", test=upload(part, "part.arff"))
    forms.post("use")
    assert not forms.start(kind="test set").messages
    assert "The Supplied test set is dropped too" in forms.post("undo")
    forms.post("wine")
    (warning,) = forms.start(kind="test set", test=upload(part, "part.arff")).messages
    assert "Every row of part.arff is in wine.arff too" in warning.text


def test_undo_goes_back_a_step_and_no_name_is_used_twice(forms):
    forms.post("weather.numeric")
    untick(forms, "outlook", "temperature", "windy")
    assert "Removed: outlook, temperature, windy" in filtered(forms, "remove")
    assert forms.state.opened.data.relation.endswith("Remove-R1-2,4")
    forms.post("edit", row="14", column="1", delete="")
    assert "weather.numeric-v3.arff · 13 instances" in text_of(forms)
    forms.post("undo")
    forms.post("undo")
    assert (len(forms.state.opened.data), len(forms.state.opened.ignored)) == (14, 3)
    assert "weather.numeric-v4.arff" in forms.post("edit", row="1", column="1", value="rainy")


def test_a_filter_that_fails_changes_nothing(forms):
    forms.post("weather.nominal")
    assert "names a position outside them" in apply(forms, "Remove -R 9")
    assert "must be a whole number" in apply(forms, "Discretize -B x")
    untick(forms, "outlook")
    assert "new attributes from the unticked 'outlook'" in apply(forms, "NominalToBinary")
    assert forms.state.opened.path.name == "weather.nominal.arff"


def test_a_tables_text_becomes_words_and_the_class_stays(forms):
    rows = b"".join(b"good film %d here,pos\nbad film %d there,neg\n" % (row, row) for row in range(20))
    forms.open("films.csv", b"text,kind\n" + rows)
    apply(forms, "StringToWordVector")
    data = forms.state.opened.data
    assert (data.class_attribute.name, data.class_index, "good" in data.names) == ("kind", 0, True)
    assert "The class is now" in apply(forms, "Remove -R 1")


def test_a_filter_can_treat_the_class_as_any_attribute(forms):
    forms.open("sizes.csv", b"a,size,b\n1,1.5,2.5\n2,2.5,1.5\n3,9.5,3.5\n")
    choose_class(forms, 2)
    apply(forms, "Discretize -B 2", without_class="on")
    target = forms.state.opened.data.class_attribute
    assert (target.name, len(target.labels)) == ("size", 2)


@pytest.mark.parametrize("rows", [b"1,x,01/02/2003,a\n2,y,?,b\n", b"{0 1,1 x,2 01/02/2003}\n{1 y,2 ?,3 b}\n"])
def test_each_kind_of_cell_can_be_edited(forms, rows):
    forms.open("odd.arff", ODD + rows)
    assert 'value="01/02/2003"' in forms.get("?show=rows&row=1&column=3").text
    for column, value in enumerate(["-2.5e3", "it's, new", "31/12/1999", "b"], 1):
        forms.post("edit", row="1", column=column, value=value)
    forms.post("edit", row="2", column="1", value="?")
    frame = forms.state.opened.data.to_frame()
    assert list(map(str, frame.iloc[0])) == ["-2500.0", "it's, new", "1999-12-31 00:00:00", "b"]
    assert np.isnan(frame.n[1]) and frame.s[1] == "y"
    for column, cure in ((1, "a number"), (3, "a date in the pattern dd/MM/yyyy"), (4, "one of its labels (a, b)")):
        assert f"cannot be '1,5'. Write {cure}" in forms.post("edit", row="1", column=column, value="1,5")


def test_an_old_form_or_link_does_not_touch_other_data(forms):
    forms.post("wine")
    forms.post("split", test_size="0.5", seed="1")
    stamp, links = forms.state.opened.stamp, [link(forms, "part"), link(forms, "save")]
    assert [forms.get(each).status_code for each in links] == [200, 200]
    forms.post("iris")
    forms.post("split", test_size="0.5", seed="1")
    assert "nothing was done. It now shows iris.arff" in forms.post("attributes", listed="1", keep="1", stamp=stamp)
    assert not forms.state.opened.ignored
    assert [forms.get(each).status_code for each in links] == [404, 404]


def test_two_browser_tabs_keep_each_others_ticks(forms):
    forms.post("iris")
    untick(forms, "sepallength")
    untick(forms, "petalwidth")
    assert forms.state.opened.ignored == {"sepallength", "petalwidth"}


def test_moving_the_class_menu_and_back_changes_nothing(forms):
    forms.open("table.csv", TABLE)
    untick(forms, "id")
    forms.post("split", test_size="0.5", seed="1")
    before = forms.state.opened.arguments(), link(forms, "part")
    choose_class(forms, 1)
    choose_class(forms, 3)
    assert (forms.state.opened.arguments(), link(forms, "part")) == before


def test_a_split_holds_only_the_ticked_attributes(forms):
    forms.open("table.csv", TABLE)
    forms.post("split", test_size="0.5", seed="1")
    with_id = link(forms, "part")
    untick(forms, "id")
    assert forms.get(with_id).status_code == 404
    forms.post("split", test_size="0.5", seed="1")
    assert re.findall(r"@attribute (\w+)", forms.get(link(forms, "part")).text) == ["size", "kind"]


def test_a_split_after_a_filter_that_saw_the_classes_warns(forms):
    forms.post("iris")
    apply(forms, "supervised.Discretize")
    assert "supervised.Discretize was applied before the split" in forms.post("split", test_size="0.5", seed="1")


def test_the_box_that_a_message_names_allows_an_identifier(forms):
    forms.open("sorted.csv", SORTED)
    assert "with the Allow identifiers box of Preprocess" in forms.start().messages[-1].text
    forms.post("attributes", listed="1", keep=[0, 1], identifiers="on")
    assert forms.start().value.command.endswith("--inputs first-last")


def test_a_typo_in_the_reading_options_stays_in_the_form(forms):
    forms.open("table.csv", TABLE)
    assert "Error:" in forms.post("read", nominal="sise", missing="none")
    assert re.findall(r'name="(missing|nominal)" value="(\w+)"', forms.get("?show=reading").text) == [
        ("missing", "none"),
        ("nominal", "sise"),
    ]


def test_a_refused_file_stays_in_its_tab_and_can_be_chosen_again(forms):
    forms.post("iris")
    forms.open("bad.arff", ODD + b"1,x,?,z\n")
    forms.post("split", test_size="0.5", seed="1")
    assert "'z' is not one of its labels" in text_of(forms, "?show=reading")
    assert "Read again" in text_of(forms) and "bad.arff" not in text_of(forms, "classify")
    assert "If you corrected it, press Choose it again…" in forms.post("retry")
    assert "bad.arff · 1 instance" in forms.post("retry", corrected=upload(ODD + b"1,x,?,a\n", "bad.arff"))
    assert forms.state.refused is None


def test_tiny_values_have_their_statistics(forms):
    forms.open("tiny.csv", b"dose,kind\n0.00001,a\n0.00002,b\n0.00003,a\n")
    assert re.search(r"Minimum1e-05\s*Maximum3e-05\s*Mean2e-05\s*StdDev1e-05", text_of(forms))


@pytest.mark.parametrize(
    ("train", "test"), [("a_train.csv", "a_test.csv"), ("latest.csv", "test.csv"), ("large.csv", "small.csv")]
)
def test_two_files_are_the_training_and_the_test_set(forms, train, test):
    small = TABLE[: TABLE.index(b"\n21,")]
    sizes = (TABLE, small) if train == "large.csv" else (small, TABLE)
    page = forms.post("open", file=[upload(sizes[1], test), upload(sizes[0], train)])
    assert f"{train} is the training data, and {test} is the Supplied test set" in page
    assert (forms.state.opened.test.name, forms.state.test_options.kind) == (test, "test set")


def test_three_files_are_refused(forms):
    assert "That is 3 files" in forms.post("open", file=[upload(TABLE, f"{name}.csv") for name in "abc"])
    assert forms.state.opened is None
