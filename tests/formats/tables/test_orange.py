"""The types and roles in Orange's headers."""

import pytest

from arffkit import DataError
from arffkit.formats.tables import delimited
from tests.formats.tables.contents import contents, kinds

ROWS = "keep,Gala,1.5,2,7,a\ncull,Fuji,~,1,8,b\n"


def tabbed(text):
    return text.replace(",", "\t")


@pytest.mark.parametrize("bulk_bytes", [0, delimited.BULK_BYTES])
@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("t.tab", "verdict,name,mass,box,id,lot\nd,string,c,d,c,d\nclass,,,,ignore,meta\n"),
        ("t.tab", "verdict,name,mass,box,id,lot\nd,s,c,1 2,c,d\nc,m,,,i,m\n"),
        ("t.csv", "verdict,name,mass,box,id,lot\nkeep cull,string,continuous,discrete,,\nclass,meta,unit=g,,i,meta\n"),
        ("t.tab", "cD#verdict,mS#name,C#mass,D#box,i#id,m#lot\n"),
    ],
)
def test_types_and_roles(read, said, monkeypatch, name, header, bulk_bytes):
    monkeypatch.setattr(delimited, "BULK_BYTES", bulk_bytes)
    data = read(tabbed(header + ROWS) if name == "t.tab" else header + ROWS, name)
    assert list(contents(data).items()) == [("mass", [1.5, None]), ("box", ["2", "1"]), ("verdict", ["keep", "cull"])]
    assert data.class_index == 2
    assert "leaving out 'name', 'id', 'lot'" in said()


@pytest.mark.parametrize("roles", [",\n", "\n", "", ",class\n"])
def test_the_row_of_roles_may_be_blank_or_absent(read, roles):
    assert contents(read(tabbed(f"x,k\nc,d\n{roles}1.5,a\n"), "t.tab")) == {"x": [1.5], "k": ["a"]}


def test_the_row_of_types_may_be_blank(read):
    assert read(tabbed("k,x\n,\nclass\na,1.5\n"), "t.tab").names == ["x", "k"]


def test_a_list_of_labels_gives_their_order(read):
    data = read(tabbed("x,k\nc,very\\ good unused bad\n,class\n1,bad\n"), "t.tab")
    assert data.class_attribute.labels == ("very good", "unused", "bad")


def test_weights(read):
    header = "x,n,k\nc,c,d\n,weight,class\n"
    data = read(tabbed(header + "1,2,a\n2,0.5,b\n"), "t.tab")
    assert (data.names, data.weights.tolist()) == (["x", "k"], [2, 0.5])
    with pytest.raises(DataError, match="'n' has the role weight"):
        read(tabbed(header + "1,?,a\n"), "t.tab")


def test_a_meta_column_is_kept_on_request_and_in_a_test_set(read, said):
    text = tabbed("name,x,k\ns,c,d\nmeta,,class\nGala,1,a\n")
    assert kinds(read(text, "t.tab", string=("name",))) == ["string", "numeric", "nominal"]
    assert contents(read(text, "t.tab", like=read(text, "t.tab")))["name"] == ["Gala"]


def test_a_second_class_is_no_input(read, said):
    assert read(tabbed("x,j,k\nc,d,d\n,class,class\n1,a,b\n"), "t.tab").names == ["x", "k"]


def test_a_word_in_a_continuous_column(read):
    with pytest.raises(DataError, match="line 5: 'big' is not a number"):
        read(tabbed("x,k\nc,d\n,class\n1,a\nbig,b\n"), "t.tab")


@pytest.mark.parametrize(
    ("name", "rows"), [("t.tab", "c,d\nc,m\n"), ("t.csv", "c,d\n,m\n"), ("t.tab", "a b,c d\n\ne,f\n")]
)
def test_data_that_resembles_types_and_roles(read, name, rows):
    assert len(read(tabbed("cap,stem\n" + rows), name)) == 2


@pytest.mark.parametrize(
    "header",
    ["Harvest\n\nx,y,k\nc,d,d\n,,class\n", "x,y,k\n\nc,d,d\n\n,,class\n", "x,y,k\nc,basket,d\n,unknown,class\n"],
)
def test_a_header_that_was_edited_by_hand(read, header):
    assert contents(read(tabbed(header + "1.5,a,b\n"), "t.tab")) == {"x": [1.5], "y": ["a"], "k": ["b"]}
