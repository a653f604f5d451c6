"""What all the tabs share, in real Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from tests.explorer.browser import timeless

MARKUP = "<img src=x onerror=alert(1)><b id=hit>"


def test_split_writes_the_commands_files_and_a_reload_loses_nothing(visitor, cli):
    cli("split")
    visitor.press("Load Wine")
    visitor.press("Split")
    for name in ("wine_train.arff", "wine_test.arff"):
        assert visitor.download(name) == Path(name).read_bytes()
    visitor.press("Use in Classify")
    visitor.follow("Preprocess")
    visitor.page.get_by_label("Use proline").uncheck()
    visitor.follow("Classify")
    visitor.press("Start")
    visitor.page.fill("[name='set.C']", "10")
    visitor.page.keyboard.press("Enter")
    visitor.wait()
    visitor.fill("set.gamma", "0.5")
    visitor.page.reload()
    assert visitor.page.input_value("[name='set.gamma']") == "0.5"
    assert visitor.page.locator("#results .title").all_text_contents() == ["LibSVM -C 10.0 -Z", "LibSVM -Z"]
    printed = cli("eval", "-c", "svm", "--set", "C=10", "--test", "wine_test.arff", "--ignore", "proline").stdout
    assert timeless(visitor.text("#report")) == timeless(printed)


def test_a_bad_upload_shows_the_command_lines_message_and_keeps_the_data(visitor, cli):
    Path("bad.arff").write_text("@relation r\n@attribute a numeric\n@attribute c {x,y}\n@data\n1,x\n2,z\n")
    visitor.press("Load Wine")
    visitor.upload("bad.arff")
    assert visitor.text("#messages .error") == cli("info", "bad.arff", status=1).stderr.strip()
    assert "wine.arff" in visitor.text("#current")


def test_a_refused_file_opens_with_reading_options(visitor, tmp_path):
    (tmp_path / "old.csv").write_bytes("größe;art\n1;süß\n2;herb\n3;süß\n".encode("cp1252"))
    visitor.upload(tmp_path / "old.csv")
    assert "the Encoding box of Reading options" in visitor.text("#messages .error")
    visitor.fill("encoding", "cp1252")
    visitor.press("Open again")
    assert "größe" in visitor.text(".attributes")


def test_html_in_names_and_labels_stays_text(visitor):
    header = f"@relation '{MARKUP}'\n@attribute '{MARKUP}' real\n@attribute b real\n@attribute c {{'{MARKUP}',y,z}}\n"
    rows = "".join(f"{row},{row % 5},{label}\n" for row, label in enumerate([f"'{MARKUP}'", "y", "z"] * 4))
    visitor.upload({"name": "<b id=hit>.arff", "mimeType": "text/plain", "buffer": f"{header}@data\n{rows}".encode()})
    for step in ("Preprocess", "Rows", "Classify", "Start", "Misclassified", "Save and repeat", "Visualize"):
        visitor.press(step) if step == "Start" else visitor.follow(step)
        assert MARKUP in visitor.text("main")
        expect(visitor.page.locator("#hit, img[src=x]")).to_have_count(0)


def test_an_address_without_the_token_is_refused(browser, explorer):
    page = browser.new_page()
    assert page.goto(explorer.address).ok
    assert page.context.cookies() == []
    assert page.goto(f"{explorer.root}/classify").status == 403
    assert "lacks the token" in page.text_content("body")
    page.close()
