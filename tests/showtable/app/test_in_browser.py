"""The editor in real Chromium. The `tab` fixture fails a test on any console error or outside request."""

import base64
import io
import shlex
import threading

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.fakes.chat_server import Call

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

FRUIT = "Fruit\tCrates\nApples\t120\nPears\t85\nPlums\t40\nFigs\t12\n"
SALES = "Region,Product,Sales\n" + "".join(
    f"{('North', 'South', 'East')[n % 3]},{('Tea', 'Jam')[n % 2]},{n}\n" for n in range(120)
)


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def point_at(page, name):
    page.get_by_role("button", name=f"Change {name}", exact=True).locator("*").last.click()


def shown(page):
    """The picture, once every change has been drawn."""
    expect(page.locator(".picture")).to_be_visible()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    return base64.b64decode(page.locator(".picture").get_attribute("src").partition(",")[2])


def alt(page):
    shown(page)
    return page.locator(".picture").get_attribute("alt")


def paste(page, text=FRUIT):
    expect(page.get_by_label("Paste a table")).to_be_visible()
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")
    return shown(page)


def choose(page, name, data, button="Choose a file"):
    with page.expect_file_chooser() as chooser:
        click(page, button)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page, *buttons):
    with page.expect_download() as started:
        for name in buttons:
            page.get_by_role("button", name=name).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_data_is_pasted_edited_and_read_another_way(app, tab):
    page = tab(app)
    paste(page, "Fruit\tCrates\tRow\nApples\t120\t7\n<img src=x>\t85\t3\nPlums\t40\t9\n")
    click(page, "Data", "tab")
    expect(page.get_by_label("Fruit, row 2")).to_have_value("<img src=x>")
    expect(page.get_by_label("Read Crates as")).to_have_value("value")
    page.get_by_label("Read Row as").select_option("Left out")
    page.get_by_label("Crates, row 1").fill("777")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Crates, row 2")).to_be_focused()
    assert "777" in alt(page)
    page.get_by_label("Read Row as").select_option("Values")
    page.get_by_label("Read Crates as").select_option("Codes")
    expect(page.get_by_label("Crates, row 1").locator("..")).to_have_attribute("data-role", "id")


def test_records_are_dropped_filtered_and_summarised(app, tab):
    page = tab(app)
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "sales.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    expect(page.get_by_label("Paste a table")).to_be_visible()
    page.evaluate(drop, SALES)
    click(page, "Total Sales by Region")
    shown(page)
    page.get_by_label("Filter test").select_option("is not")
    page.get_by_label("Filter value").fill("North")
    click(page, "Filter")
    expect(page.get_by_text("Region is not North").first).to_be_visible()
    page.get_by_label("Summary").select_option("Count")
    assert "40" in alt(page)
    click(page, "Later rows")
    expect(page.get_by_label("Sales, row 51")).to_have_value("50")


def test_a_sheet_is_picked(app, tab):
    book = openpyxl.Workbook()
    for sheet, names in (book.active, "Ash Elm Oak"), (book.create_sheet("Birds"), "Owl Jay Tit"):
        for row in ["Kind", "Seen"], *zip(names.split(), (9, 5, 2), strict=True):
            sheet.append(row)
    book.save(file := io.BytesIO())
    choose(page := tab(app), "walk.xlsx", file.getvalue())
    click(page, "Data", "tab")
    page.get_by_label("Sheet").select_option("Birds")
    assert "Owl" in alt(page)


def test_the_picture_is_the_control_and_the_command_remakes_it(app, tab, command, here):
    first = paste(page := tab(app))
    click(page, "Bars")
    shown(page)
    point_at(page, "Pears")
    click(page, "Highlight", "switch")
    page.get_by_label("Any colour").fill("#117744")
    page.get_by_label("Name", exact=True).press_sequentially("Nashi")
    page.get_by_label("Note", exact=True).fill("A good year")
    page.keyboard.press("Enter")
    shown(page)
    point_at(page, "Headline")
    page.keyboard.type("The orchard's harvest\n")
    click(page, "Words", "tab")
    page.get_by_label("Value of the line").fill("100")
    click(page, "Add")
    click(page, "Style", "tab")
    click(page, "Square")
    click(page, "Vault")
    page.get_by_label("Numbers").select_option("1")
    page.get_by_label("Brand colour 1").fill("#ffcc00")
    Image.new("RGB", (90, 30), "white").save(logo := io.BytesIO(), "PNG")
    choose(page, "logo.png", logo.getvalue(), "Add a logo")
    expect(page.get_by_text("Remove the logo")).to_be_visible()
    last = shown(page)

    click(page, "Copy")
    page.get_by_role("button", name="Command").click()
    expect(page.get_by_text("It is copied.")).to_be_visible()
    words = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    asked = (
        "bars",
        "Pears",
        "Pears=#117744",
        "Pears=Nashi",
        "Pears=A good year",
        "The orchard's harvest",
        "100",
    )
    assert {*asked, "square", "--decimals", "--theme"} <= set(words)
    command(*words[1:])
    assert (here / "table.png").read_bytes() == last
    page.keyboard.press("Escape")

    for key, picture in ("ControlOrMeta+z", first), ("ControlOrMeta+Shift+z", last):
        for _ in range(12):  # one for each change above, however many keystrokes it took
            page.keyboard.press(key)
        assert shown(page) == picture


def test_thumbnails_follow_a_change_and_a_point_colours_its_line(app, tab):
    paste(page := tab(app), "Year\tPrice\n" + "".join(f"{2000 + n}\t{n * n + 9}\n" for n in range(20)))
    click(page, "Lines")
    before, small = shown(page), page.locator(".side .card:not(.stale) img[src]").first
    old = small.get_attribute("src")
    page.get_by_role("button", name="Change 2019", exact=True).press("Enter")
    expect(page.get_by_text("Colour of Price")).to_be_visible()
    page.get_by_label("Any colour").fill("#117744")
    assert shown(page) != before
    expect(page.locator(".side .card img").first).not_to_have_attribute("src", old)


def test_it_can_be_used_by_keyboard(app, tab):
    before = paste(page := tab(app))
    page.get_by_role("button", name="Change Headline").focus()
    plums = page.get_by_role("button", name="Change Plums")
    for _ in range(10):
        if not plums.evaluate("element => element === document.activeElement"):
            page.keyboard.press("ArrowDown")
    for key in "Enter", "Space", "Escape":
        page.keyboard.press(key)
    assert shown(page) != before
    expect(plums).to_be_focused()


def test_a_failure_is_told_beside_its_control_and_loses_nothing(app, tab):
    choose(page := tab(app), "report.pdf", b"%PDF-1.7")
    expect(page.locator(".field:has(.intake) .fault")).to_have_text("report.pdf: This is a PDF, not a table.")
    before = paste(page)
    page.locator("section:has([aria-label=Charts]) summary").click()
    expect(page.locator("dt:text-is('Sankey') + dd")).to_contain_text("It needs")
    click(page, "Words", "tab")
    page.get_by_label("Value of the line").fill("1e9")
    click(page, "Add")
    expect(page.locator("section:has-text('Target line') .fault")).to_contain_text("far outside")
    click(page, "Data", "tab")
    click(page, "New data")
    choose(page, "empty.csv", b" ")
    expect(page.locator("dialog .fault")).to_contain_text("empty")
    assert shown(page) == before


def test_work_leaves_as_files_and_comes_back(app, tab):
    paste(page := tab(app))
    click(page, "Lollipops")
    picture = shown(page)
    assert download(page, "Download", "PNG") == ("table.png", picture)
    for name, opening in ("SVG", b"<"), ("PDF", b"%PDF"), ("PowerPoint", b"PK"):
        assert download(page, "Download", name)[1].startswith(opening)
    click(page, "Copy")
    page.get_by_role("button", name="Alt text").click()
    expect(page.get_by_text("The alt text is copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == alt(page)

    choose(other := tab(app), *download(page, "Save work"))
    assert shown(other) == picture
    click(other, "Data", "tab")
    click(other, "New data")
    choose(other, "next.csv", b"Fruit,Crates\nLimes,7\nDates,3\nKiwis,2\n")
    expect(other.get_by_label("Fruit, row 1")).to_have_value("Limes")
    click(other, "Chart", "tab")
    expect(other.get_by_role("button", name="Lollipops")).to_have_attribute("aria-pressed", "true")
    page.reload()
    assert shown(page) == picture


def test_work_survives_a_reload_and_a_restart(serving, tab):
    with serving() as app:
        (page := tab(app)).locator(".start .card").first.click()
        before = shown(page)
        point_at(page, "Headline")
        page.keyboard.type("Kept safe\n")
        after = shown(page)
        page.goto("about:blank")
    with serving(app.port) as app:
        page.goto(app.url)
        assert shown(page) == after
        (fresh := tab(app)).locator(".card", has_text="Kept safe").click()
        click(page, "Undo")
        assert (shown(page), shown(fresh)) == (before, after)
        page.close(), fresh.close()


def test_a_wish_shows_its_rounds_and_can_be_stopped(serving, tab, chat):
    answer = threading.Event()

    def script(_):
        if len(chat.requests) == 1:
            return Call(design={"theme": "neon"})
        answer.wait(60)
        return Call(design={"theme": "vault"}, faults=["Too loud."])

    chat.script = script
    with serving(model="openai:any") as app:
        before = paste(page := tab(app))
        expect(page.locator(".wishes")).to_contain_text(f"openai:any at {chat.url.removeprefix('http://')}")
        page.get_by_label("A wish").fill("for a night club")
        assert not chat.requests
        click(page, "Ask")
        expect(page.locator(".round img[src]")).to_have_count(2)
        click(page, "Stop")
        expect(page.get_by_role("status")).to_have_text("Stopped.")
        assert shown(page) != before
        answer.set()
        click(page, "Undo")
        assert shown(page) == before
        page.close()
    assert len(chat.requests) <= 2
