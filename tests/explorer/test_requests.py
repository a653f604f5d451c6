"""What the server does with each request, with no browser."""

import os
from functools import partial

import pytest

from arffkit.explorer.folder import TOO_LARGE
from arffkit.explorer.worker import Worker
from tests.explorer.browser import TABLE


@pytest.mark.parametrize("path", ["/", "/wine", "/wrong/wine", "/static/explorer.js", "/é/"])
def test_nothing_is_served_without_the_token(forms, path):
    assert forms.client.get(path).status_code == forms.client.post(path).status_code == 403
    assert forms.state.opened is None


def test_another_host_name_is_refused_even_with_the_token(forms):
    assert forms.client.get(forms.root, headers={"Host": "localhost.example"}).status_code == 403
    assert forms.client.get(forms.root, headers={"Host": "localhost:8123"}).status_code == 200


def test_the_launch_ticket_works_once(forms, explorer):
    path = f"/{explorer.guard.ticket}"
    assert forms.client.get(path).location == forms.root
    assert forms.client.get(path).status_code == 403


def test_the_page_may_load_nothing_from_elsewhere(forms):
    headers = forms.get("").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize("name", ["../../out.csv", "/tmp/out.csv", "..\\..\\out.csv"])
def test_an_uploaded_name_stays_in_the_temporary_folder(forms, name):
    forms.open(name, TABLE)
    assert forms.state.opened.path.resolve().parents[1] == forms.state.files.path


@pytest.mark.parametrize("name", ["..", "x" * 300 + ".csv"])
def test_an_impossible_name_is_refused(forms, name):
    assert "cannot be a file's name" in forms.open(name, TABLE)


def test_an_upload_past_the_limit_is_refused(forms, explorer, monkeypatch):
    monkeypatch.setitem(explorer.app.config, "MAX_CONTENT_LENGTH", 100)
    assert TOO_LARGE in forms.open("big.csv", TABLE)
    assert forms.state.opened is None


def test_new_data_drops_the_test_set(forms):
    forms.post("wine")
    forms.post("split", test_size="0.5", seed="1")
    forms.post("use")
    assert forms.state.test_options.kind == "test set"
    forms.post("wine")
    assert (forms.state.opened.test, forms.state.test_options.kind) == (None, "cross-validation")


def test_a_tables_numbers_become_labels_when_chosen_as_the_class(forms):
    forms.open("bare.csv", TABLE.partition(b"\n")[2])
    assert "nothing says which column is the class" in forms.start().messages[-1].text
    forms.post("class", **{"class": "2", "class_shown": ""})
    assert forms.state.opened.data.class_attribute.labels == tuple("0123456")
    assert "| g = 6\n" in forms.start().value.text


@pytest.mark.parametrize(
    "content",
    [
        "@attribute s string\n@attribute d date yyyy\n@attribute c {a,b}\n@data\nx,2001,a\n?,?,b\n",
        "@attribute r relational\n@attribute i real\n@end r\n@attribute n real\n@attribute c {a}\n@data\n'1',2,a\n",
        "@attribute x real\n@attribute y real\n@attribute c real\n@data\n{0 1}\n{1 2, 2 0.5}\n",
        "@attribute x real\n@attribute y real\n@attribute c {a,b}\n@data\n",
    ],
    ids=["text and dates", "bags", "sparse with a numeric class", "no rows"],
)
def test_every_view_copes_with_unusual_data(forms, content):
    forms.open("odd.arff", f"@relation odd\n{content}".encode())
    assert forms.state.opened
    views = ["?attribute=1", "?attribute=2", "?attribute=99", "?show=rows&page=x", "classify", "visualize"]
    for response in map(forms.get, views):
        assert response.status_code == 200
        assert "A fault in arffkit" not in response.text


def test_a_worker_that_dies_is_replaced():
    worker = Worker([])
    lost, after = worker.submit(partial(os._exit, 9)), worker.submit(os.getpid)
    assert after.ended.wait(60)
    worker.close()
    assert "ended abruptly" in lost.attempt.messages[0].text
    assert after.attempt.value not in (None, os.getpid())


def test_messages_name_the_pages_controls(forms):
    assert "the Encoding box of Reading options" in forms.open("old.csv", b"a,k\n1,caf\xe9\n2,b\n")
    assert "'point' in the Decimal box" in forms.post("retry", decimal="dot")


def test_reading_options_reach_the_reader(forms):
    forms.open("t.csv", b"a;b;k\n1;-;x\n2;none;y\n3;4;x\n")
    forms.post("read", header="yes", missing="-, none", nominal="a", class_attribute="a")
    data = forms.state.opened.data
    assert (data.class_attribute.labels, data.attributes[1].is_number) == (("1", "2", "3"), True)


@pytest.mark.parametrize(("name", "kind"), [("explorer.js", "text/javascript"), ("base.css", "text/css")])
def test_static_files_have_their_type_whatever_the_system_says(forms, monkeypatch, name, kind):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_, **__: ("text/plain", None))
    assert forms.get(f"static/{name}").mimetype == kind
