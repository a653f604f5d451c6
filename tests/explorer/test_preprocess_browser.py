"""The Preprocess tab in real Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from tests.explorer.browser import TABLE, timeless


def file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def keys(visitor, *names):
    for name in names:
        visitor.page.keyboard.press(name)
    visitor.wait()


def test_a_lab_sheets_filters_give_the_command_lines_file_and_report(visitor, cli):
    page = visitor.page
    page.click("#samples summary")
    visitor.press("weather.numeric")
    page.get_by_label("Use windy").uncheck()
    visitor.press("Remove unticked")
    visitor.choose("spec", "Normalize")
    visitor.press("Apply")
    visitor.press("Undo")
    visitor.fill("scheme", "Discretize")
    page.click("#filter-options summary")
    visitor.fill("set.n_bins", "3")
    visitor.press("Apply")
    cli("sample", "weather.numeric")
    cli("filter", "--filter", "Remove -R 4", "--filter", "Discretize -B 3", "weather.numeric.arff", "binned.arff")
    page.click("#save summary")
    assert visitor.download("ARFF") == Path("binned.arff").read_bytes()

    visitor.follow("Rows")
    page.locator(".rows a").first.focus()
    keys(visitor, "ArrowDown", "Enter")
    page.select_option("#value", "rainy")
    visitor.press("Set")
    keys(visitor, "End", "Enter")
    visitor.press("Delete row")
    head, _, rows = Path("binned.arff").read_text().partition("@data\n")
    rows = rows.strip().splitlines()[:-1]
    rows[1] = rows[1].replace("sunny", "rainy")
    Path("edited.arff").write_text(head + "@data\n" + "\n".join(rows))
    visitor.follow("Classify")
    visitor.choose("spec", "NaiveBayes")
    visitor.press("Start")
    assert timeless(visitor.text("#report")) == timeless(cli("eval", "-c", "NaiveBayes", "-t", "edited.arff").stdout)


def test_enter_toggles_a_tick_and_a_double_click_acts_once(visitor, explorer):
    page = visitor.page
    visitor.upload(file("table.csv", TABLE))
    page.get_by_label("Use id").uncheck()
    keys(visitor, "ArrowDown", "Enter")
    assert explorer.state.opened.ignored == {"id", "size"}
    keys(visitor, "Enter")
    assert explorer.state.opened.ignored == {"id"}
    page.get_by_role("button", name="Split").dblclick(delay=100)
    visitor.wait()
    assert "table.csv · 40 instances" in visitor.text("#current")
    visitor.follow("Classify")
    visitor.choose("spec", "ZeroR")
    page.dblclick("#start", delay=100)
    visitor.wait()
    assert len(explorer.state.runs["classify"]) == 1

    visitor.upload(file("old.csv", b"size,kind\n1,caf\xe9\n"), "Set…")
    expect(page.locator(".refused")).to_contain_text("not UTF-8")
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)


def test_wide_and_long_data_can_be_reached_by_keyboard(visitor, explorer):
    page, names = visitor.page, [f"a{number}" for number in range(1, 211)]
    visitor.upload(file("wide.csv", "\n".join([",".join(names), *[",".join("x" * 210)] * 80]).encode()))
    page.get_by_label("Search attributes").focus()
    keys(visitor, *["Tab"] * 6)
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    page.locator(".attributes tr").last.scroll_into_view_if_needed()
    keys(visitor, "Enter")
    expect(page.get_by_label("Use a201")).to_be_in_viewport()
    page.get_by_label("Search attributes").press_sequentially("a20")
    visitor.wait()
    visitor.press("None")
    assert explorer.state.opened.ignored == {"a20", *names[199:209]}

    page.get_by_label("Search attributes").fill("")
    visitor.follow("Rows")
    page.locator(".rows tr").last.scroll_into_view_if_needed()
    for label, number in (("Page of columns", "5"), ("Page of rows", "2")):
        page.get_by_label(label).fill(number)
        keys(visitor, "Enter")
    assert page.locator(".rows th").last.text_content() == "a210"
    expect(page.get_by_role("cell", name="51", exact=True)).to_be_in_viewport()


def test_a_failed_download_shows_its_error_and_an_old_page_is_refreshed(visitor, forms):
    page, saved = visitor.page, []
    page.on("download", lambda download: saved.append(download))
    header = "@relation r\n@attribute bag relational\n@attribute i real\n@end bag\n@attribute c {a}\n"
    visitor.upload(file("bags.arff", f"{header}@data\n'1',a\n".encode()))
    page.click("#save summary")
    visitor.follow("CSV")
    assert "relational" in visitor.text("#messages .error")
    forms.post("iris")
    page.get_by_label("Use bag").click()
    visitor.wait()
    expect(page.get_by_label("Use sepallength")).to_be_checked()
    assert (forms.state.opened.ignored, saved) == (set(), [])


def test_a_training_and_a_test_file_can_be_dropped_together(visitor):
    files = visitor.page.evaluate_handle(
        """() => { const drag = new DataTransfer();
                   for (const name of ["my_test.csv", "my_train.csv"])
                       drag.items.add(new File(["a,c\\n1,x\\n2,y"], name));
                   return drag; }"""
    )
    visitor.page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(visitor.page.locator("#current")).to_contain_text("my_train.csv · 2 instances")
    visitor.follow("Classify")
    expect(visitor.page.get_by_label("Supplied test set")).to_be_checked()
    assert "my_test.csv" in visitor.text(".test-file")
