"""Plain labelled bar charts from two well-known libraries, to score and time beside our own pictures."""

import io
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from showtable.tools.errors import require
from showtable.tools.tables.model import Document

WIDTH, HEIGHT = 1600, 900
MAX_BARS = 36
"""Past this, values printed at a readable size would collide."""


class Bar(NamedTuple):
    label: str
    series: str
    value: float
    text: str


def bars_of(document: Document) -> list[Bar] | None:
    """The bars for one table of distinct labels and numbers in one unit; None for anything else."""
    table = document.tables[0]
    columns = table.value_columns
    if len(document.tables) > 1 or table.label_column is None or len(columns) != len(table.columns) - 1:
        return None
    bars, units = [], set()
    for i, row in enumerate(table.rows):
        for column in columns:
            cell = row.cells[column]
            if cell.quantity is None:
                return None
            bars.append(Bar(table.label(i), table.columns[column].name, cell.quantity.value, cell.text))
            units.add(cell.quantity.unit)
    distinct = len({(bar.label, bar.series) for bar in bars}) == len(bars)
    # The libraries' default fonts stop short of Chinese, Japanese and emoji.
    in_font = all(character < "\u2e80" for bar in bars for character in bar.label + bar.series)
    return bars if distinct and in_font and len(units) == 1 and len(bars) <= MAX_BARS else None


def vega_lite(bars: list[Bar], topic: str) -> bytes:
    grouped = len({bar.series for bar in bars}) > 1
    size = _text_size(bars)
    color = {"field": "series", "sort": None, "title": None}
    label_axis = {"labelExpr": "split(datum.label, '\\n')", "labelLimit": 0}
    spec = {
        "title": {"text": textwrap.wrap(topic, 85), "fontSize": 30, "frame": "bounds"},
        "width": WIDTH,
        "height": HEIGHT,
        "padding": 30,
        "autosize": {"type": "fit", "contains": "padding"},
        "data": {"values": [bar._replace(label=_wrapped(bar.label))._asdict() for bar in bars]},
        "encoding": {
            "y": {"field": "label", "type": "nominal", "sort": None, "title": None, "axis": label_axis},
            "x": {
                "field": "value",
                "type": "quantitative",
                "title": None if grouped else bars[0].series,
                "axis": {"tickCount": 8, "grid": False},
            },
            **({"yOffset": {"field": "series", "sort": None}} if grouped else {}),
        },
        "layer": [
            {"mark": "bar", "encoding": {"color": color} if grouped else {}},
            {
                "mark": {"type": "text", "align": "left", "dx": 8, "fontSize": size},
                "encoding": {"text": {"field": "text"}},
            },
        ],
        "config": {
            "axis": {"labelFontSize": size, "titleFontSize": size},
            "legend": {"labelFontSize": size, "labelLimit": 0, "orient": "bottom", "columns": 3},
            "view": {"stroke": None},
        },
    }
    png: bytes = require("vl_convert", "bench").vegalite_to_png(spec)
    return png


def matplotlib(bars: list[Bar], topic: str) -> bytes:
    figure = require("matplotlib.figure", "bench").Figure(
        (WIDTH / 100, HEIGHT / 100), 100, layout="constrained"
    )
    axes = figure.subplots()
    labels = list(dict.fromkeys(bar.label for bar in bars))
    names = list(dict.fromkeys(bar.series for bar in bars))
    thickness = 0.8 / len(names)
    points = _text_size(bars) * 0.72
    text = {"fontsize": points, "parse_math": False}
    for i, name in enumerate(names):
        series = [bar for bar in bars if bar.series == name]
        centres = [row - 0.4 + (i + 0.5) * thickness for row in range(len(labels))]
        drawn = axes.barh(centres, [bar.value for bar in series], thickness, label=name.replace("$", r"\$"))
        axes.bar_label(drawn, [bar.text for bar in series], padding=6, **text)
    axes.set_yticks(range(len(labels)), [_wrapped(label) for label in labels], **text)
    axes.tick_params(axis="x", labelsize=points)
    axes.margins(x=0.1)
    axes.invert_yaxis()
    if len(names) > 1:
        figure.legend(loc="outside lower center", ncols=3, fontsize=points)
    else:
        axes.set_xlabel(names[0], **text)
    figure.suptitle(textwrap.fill(topic, 85), fontsize=22, parse_math=False)
    figure.savefig(png := io.BytesIO(), format="png")
    return png.getvalue()


def xy(bars: list[Bar], topic: str) -> bytes:
    """For one series. It is timed, as the fastest renderer that we know of, but not scored."""
    xy = require("xy", "bench")
    labels, values = [bar.label for bar in bars], [bar.value for bar in bars]
    figures = (xy.text(bar.value, bar.label, bar.text) for bar in bars)
    drawn = xy.bar(labels, values, orientation="horizontal")
    png: bytes = xy.bar_chart(drawn, *figures, title=topic, width=WIDTH, height=HEIGHT).to_png(scale=1)
    return png


def _text_size(bars: list[Bar]) -> int:
    return 20 if len(bars) <= 20 else 16


def _wrapped(label: str) -> str:
    return textwrap.fill(label, 60)


BASELINES: dict[str, Callable[[list[Bar], str], bytes]] = {"vega-lite": vega_lite, "matplotlib": matplotlib}
