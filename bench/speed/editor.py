"""The editor in real Chromium: from a key's press to the changed picture on the screen."""

import random
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING

from showtable.bench.speed.clock import SHOWTABLE, markdown_table, ms
from showtable.tools.errors import ShowTableError

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

CHANGES = 40
RECORDS = 100_000
_TYPED = "The quick brown fox jumps over the lazy dog"
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# A frame has been painted by the time that a task set from its callback runs.
_STOPWATCH = """() => {
    const painted = (then) => requestAnimationFrame(() => setTimeout(then));
    window.echoes = [];
    addEventListener("keydown", ({ timeStamp }) => {
        painted(() => echoes.push(performance.now() - timeStamp));
        window.changed = new Promise((resolve) => {
            const picture = document.querySelector(".picture");
            picture.onload = () => painted(() => resolve(performance.now() - timeStamp));
        });
    });
}"""


@contextmanager
def chromium(playwright: "Playwright") -> Iterator["Browser"]:
    if not (path := shutil.which("chromium")):
        raise ShowTableError("Timing the editor needs chromium on the PATH.")
    with closing(playwright.chromium.launch(executable_path=path, args=_QUIET)) as browser:
        yield browser


def editor(folder: Path) -> str:
    from playwright.sync_api import sync_playwright

    command = [*SHOWTABLE, "app", "--port", "0", "--no-browser", "--folder", str(folder / "editor")]
    with (
        sync_playwright() as playwright,
        chromium(playwright) as browser,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process,
    ):
        try:
            if not (address := process.stdout and process.stdout.readline().strip()):
                raise ShowTableError("showtable app did not start.")
            rows = []
            for name, table in _tables().items():
                with closing(browser.new_page(viewport={"width": 1280, "height": 720})) as page:
                    page.goto(address)
                    rows.append([name, *_timings(page, table)])
        finally:
            process.terminate()
    header = "Editor", "A change shows", "Its slowest 10%", "A typed letter shows", "Its slowest 10%"
    return markdown_table(header, rows)


def _timings(page: "Page", table: str) -> list[str]:
    """Medians. Each change is one more letter in the headline, with the thumbnails of forms in sight."""
    file = page.locator(".start input[type=file]")
    file.set_input_files({"name": "table.csv", "mimeType": "text/csv", "buffer": table.encode()})
    page.locator(".picture, .question .card").locator("visible=true").first.wait_for()
    if (summary := page.locator(".question .card").first).is_visible():
        summary.click()
        page.get_by_role("tab", name="Chart").click()
    page.get_by_role("button", name="Change Headline").press("Enter")
    page.evaluate(_STOPWATCH)
    changes = []
    for n, letter in enumerate(_TYPED.replace(" ", "-")[:CHANGES]):
        page.wait_for_timeout(n % 4 * 150)  # the longer pauses let thumbnails start, and compete
        page.keyboard.press(letter)
        changes.append(page.evaluate("changed") / 1000)
    page.evaluate("echoes.length = 0")
    page.keyboard.type(f" {_TYPED}", delay=80)  # a fast typist, who waits for no picture
    echoes = [each / 1000 for each in page.evaluate("echoes")]
    return [ms(each) for times in (changes, echoes) for each in (median(times), quantiles(times, n=10)[-1])]


def _tables() -> dict[str, str]:
    dice = random.Random(0)
    regions = "North", "South", "East", "West", "Coast"

    def amounts(count: int) -> str:
        return ",".join(str(dice.randint(100, 999)) for _ in range(count))

    records = (
        f"2025-{n % 12 + 1:02}-{n % 28 + 1:02},{dice.choice(regions)},{amounts(1)}" for n in range(RECORDS)
    )
    tables = {
        "5 values": ["Region,Sales", *(f"{region},{amounts(1)}" for region in regions)],
        "60 values": [f"Year,{','.join(regions)}", *(f"{2014 + n},{amounts(5)}" for n in range(12))],
        f"{RECORDS:,} records": ["Date,Region,Sales", *records],
    }
    return {name: "\n".join(lines) for name, lines in tables.items()}
