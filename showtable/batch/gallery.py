"""index.html: a batch's pictures on one page, with no script and nothing from the network."""

from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote

from showtable.batch.results import Result, read_results
from showtable.tools.files import write_atomic

GALLERY = "index.html"
STATUSES = "exact", "audited", "flawed", "unchecked", "failed"


def write_gallery(out: Path, counts: Mapping[str, int]) -> None:
    write_atomic(out / GALLERY, (part.encode(errors="replace") for part in _page(out, counts)))


def _page(out: Path, counts: Mapping[str, int]) -> Iterator[str]:
    present = {status: counts[status] for status in STATUSES if counts.get(status)}
    filters = "".join(
        f'<label><input type="radio" name="show" id="{status}"{" checked" * (status == "all")}>'
        f"{status} <b>{count:,}</b></label>"
        for status, count in ({"all": sum(present.values())} | present).items()
    )
    head, foot = Path(__file__).with_suffix(".html").read_text(encoding="utf-8").split("$cards")
    yield head.replace("$filters", filters)
    yield from (_card(result, out) for result in read_results(out))
    yield foot


def _card(result: Result, out: Path) -> str:
    def url(path: Path) -> str:
        return escape(quote(path.relative_to(out).as_posix()))

    links, remarks = [], []
    if (figure := result.figure) is None:
        face = f'<p class="face" dir="auto">{escape(result.error or "")}</p>'
    else:
        first, alt = figure.files[0], escape(figure.alt_text)
        shown = first.suffix in (".png", ".svg")
        inside = f'<img src="{url(first)}" alt="{alt}" loading="lazy">' if shown else first.suffix[1:].upper()
        face = f'<a class="face" href="{url(first)}">{inside}</a>'
        links = [f'<a href="{url(path)}">page {n}</a>' for n, path in enumerate(figure.files[1:], 2)]
        if figure.record and figure.record.is_relative_to(out):
            links.append(f'<a href="{url(figure.record)}">rounds</a>')
        links.insert(0, f"<span>{figure.engine}</span>")
        remarks = [*figure.reading, *figure.notes, *(finding.message for finding in figure.findings)]
    listed = "".join(f'<li dir="auto">{escape(remark)}</li>' for remark in remarks)
    return (
        f'<figure class="{result.status}">{face}<figcaption>'
        f'<h2 dir="auto">{escape(result.topic or result.id)}</h2>'
        f"<p><em>{result.status}</em><code>{escape(result.id)}</code>{''.join(links)}</p>"
        f"{listed and f'<ul>{listed}</ul>'}</figcaption></figure>\n"
    )
