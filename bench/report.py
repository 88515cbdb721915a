"""A summary as lines of text, and as a page that shows each picture beside its table, worst first."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from statistics import fmean
from urllib.parse import quote

from markdown_it import MarkdownIt
from PIL import Image

from showtable.bench.measures import DIMENSIONS
from showtable.bench.score import Scored
from showtable.bench.summary import Means, Summary
from showtable.tools.files import write_atomic

COLUMNS = (*DIMENSIONS, "Score")
OPENING = '<!doctype html><html lang="en"><meta charset="utf-8"><title>TableVisBench</title>'
_MARKDOWN = MarkdownIt("zero").enable(["table", "emphasis", "escape"])  # no HTML, links or images
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; margin: 2em auto; max-width: 1500px; padding: 0 1em }
section { display: grid; grid-template-columns: 3fr 2fr; gap: 1.5em;
  border-top: 1px solid #ccd; padding: 1em 0 }
section > div { min-width: 0; overflow-x: auto } h2 { margin: 0; font-size: 1.1em } li { color: #a3101f }
figure { position: relative; margin: 0 0 .5em } img { display: block; width: 100%; height: auto }
svg { position: absolute; inset: 0 } rect { fill: none; stroke: #e0182d; stroke-width: 4 }
table { border-collapse: collapse } td, th { border: 1px solid #ccd; padding: .15em .5em; text-align: left }
"""


def summary_text(summary: Summary) -> str:
    def line(name: str, means: Means) -> str:
        figures = (_figure(column, getattr(means, column)) for column in COLUMNS)
        return f"{name:<16}{means.tables:>7}" + "".join(f"{figure:>8}" for figure in figures)

    lines = [f"{'':<16}{'Tables':>7}" + "".join(f"{column:>8}" for column in COLUMNS), line("All", summary)]
    for end, name in enumerate(("95% from", "95% to")):
        ends = (_figure(column, summary.intervals.get(column, (None, None))[end]) for column in COLUMNS)
        lines.append(f"  {name:<21}" + "".join(f"{figure:>8}" for figure in ends))
    lines += [line(f"{band} points", means) for band, means in summary.by_size.items()]
    lines += [line(f"Round {number}", means) for number, means in summary.by_round.items()]
    facts = {
        "Judge": summary.judge,
        "Answered by": ", ".join(summary.models),
        "Engines": ", ".join(f"{engine} {count}" for engine, count in summary.engines.items()),
        "Pictures with no error": _share(summary.error_free, summary.intervals.get("error_free")),
        "Values read back": _share(summary.values_read),
        "Pictures with an AA": _share(summary.AA_coverage),
        "Missing pictures, scored zero": str(summary.missing),
        "Failed judgements, left out": str(summary.failed),
    }
    return "\n".join([*lines, "", *(f"{name}: {fact}" for name, fact in facts.items() if fact)])


def write_report(path: Path, rows: Sequence[Scored], summary: Summary) -> None:
    sections = "".join(_section(row, path.parent) for row in sorted(rows, key=_standing))
    figures = escape(summary_text(summary))
    page = f"{OPENING}<style>{_STYLE}</style><h1>TableVisBench</h1><pre>{figures}</pre>{sections}</html>"
    write_atomic(path, page.encode(errors="replace"))


def _standing(row: Scored) -> tuple[float, int, float]:
    accuracy = [score for name, score in row.scores.items() if name != "AQ"]
    return -1 if row.failed else fmean(accuracy or [100]), -len(row.findings), row.scores.get("AQ", 0)


def _section(row: Scored, folder: Path) -> str:
    scores = " · ".join(f"{name} {_figure(name, score)}" for name, score in row.scores.items())
    faults = [finding.message for finding in row.findings]
    faults += [row.missing] if row.missing else []
    faults += [f"{name} was not judged: {reason}" for name, reason in row.failed.items()]
    return (
        f"<section><div>{''.join(_page(row, number, folder) for number in range(len(row.pages)))}</div>"
        f"<div><h2>{escape(row.id)}: {escape(row.topic)}</h2><p>{scores}</p>"
        f"<ul>{''.join(f'<li>{escape(fault)}</li>' for fault in faults)}</ul>"
        f"{_MARKDOWN.render(row.table)}</div></section>"
    )


def _page(row: Scored, number: int, folder: Path) -> str:
    with Image.open(row.pages[number]) as image:
        width, height = image.size
    boxes = [finding.box for finding in row.findings if finding.box and finding.page == number]
    frames = "".join(f'<rect x="{x}" y="{y}" width="{r - x}" height="{b - y}"/>' for x, y, r, b in boxes)
    link = quote(Path(os.path.relpath(row.pages[number], folder)).as_posix())
    return (
        f'<figure><img src="{link}" width="{width}" height="{height}" loading="lazy" alt="">'
        f'<svg viewBox="0 0 {width} {height}">{frames}</svg></figure>'
    )


def _figure(column: str, value: float | None) -> str:
    return "-" if value is None else f"{value:.{2 if column == 'AQ' else 1}f}"


def _share(percent: float | None, interval: tuple[float, float] | None = None) -> str:
    if percent is None:
        return ""
    return f"{percent:.1f}%" + (f" ({interval[0]:.1f} to {interval[1]:.1f})" if interval else "")
