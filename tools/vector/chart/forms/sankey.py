"""Flows from one place to the next, as ribbons as wide as their values."""

from collections import defaultdict
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from showtable.tools.tables.shape.rules.structure import is_exchange
from showtable.tools.vector.chart.form import (
    COMPLETE,
    NUMBERS,
    ON_REQUEST,
    ONE,
    POSITIVE,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.labels import Space, spread
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.words import terms
from showtable.tools.vector.scene import Align, Box, Datum, Derived, Path, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.scene.geometry import CLOSE, CURVE, LINE, MOVE, path
from showtable.tools.vector.text.fitting import Block, TooShort, Unfit, need

NODE, TALLEST, MOST_UNASKED, MOST_COLOURS = 16, 1000, 24, 6


def _flows(frame: Frame) -> list[Head]:
    """In an exchange among places, each stands twice: on the left for what leaves, and on the right for
    what arrives."""
    flows = _routes(frame)
    if is_exchange({(flow.group, flow.name) for flow in flows}):
        return [replace(flow, name=f"{flow.name}\0") for flow in flows]
    return flows


def _routes(frame: Frame) -> list[Head]:
    """Each row with its source as its group and its target as its name. The source's cell is its extra.

    A source that never repeats is read as a label or as words, and not as a group.
    """
    if [head.kind for head in frame.extras] != ["text"]:
        return [] if frame.extras else frame.items
    flows = []
    for item in frame.items:
        if not item.ref:
            return []
        other = item.extras[0]
        source, target = sorted((Value(item.ref, other.typeset), other), key=lambda cell: cell.ref)
        flows.append(
            replace(
                item, group=source.text, name=target.text, text=target.text, ref=target.ref, extras=[source]
            )
        )
    return flows


def _sources(frame: Frame) -> dict[str, list[str]]:
    """Each node's sources, with the nodes in the order typed."""
    sources: dict[str, list[str]] = {}
    for flow in _flows(frame):
        sources.setdefault(flow.group, [])
        sources.setdefault(flow.name, []).append(flow.group)
    return sources


def _cycle(frame: Frame) -> str:
    try:
        TopologicalSorter(_sources(frame)).prepare()
    except CycleError as error:
        return f"it runs {' → '.join(error.args[1])}"
    return ""


def _stages(frame: Frame) -> list[list[str]]:
    """Each node stands one stage after the last of its sources, and those with no outflow at the end."""
    sources, depth = _sources(frame), dict[str, int]()
    for node in TopologicalSorter(sources).static_order():
        depth[node] = max((depth[source] + 1 for source in sources[node]), default=0)
    last, flowing = max(depth.values()), {flow.group for flow in _flows(frame)}
    return [
        [node for node in sources if (depth[node] if node in flowing else last) == stage]
        for stage in range(last + 1)
    ]


def _amount(flows: list[Head]) -> float:
    return sum(flow.values[0].number or 0 for flow in flows)


def draw_sankey(frame: Frame, box: Box, pen: Pen) -> None:
    flows, stages, size = _flows(frame), _stages(frame), min(pen.largest, 22)
    exchange = flows[0].name.endswith("\0")
    into: dict[str, list[Head]] = defaultdict(list)
    out: dict[str, list[Head]] = defaultdict(list)
    for flow in flows:
        into[flow.name].append(flow)
        out[flow.group].append(flow)
    weight = {node: max(_amount(into[node]), _amount(out[node])) for stage in stages for node in stage}
    names = {
        node: pen.words(into[node][0].text if into[node] else pen.typeset.name(node), size, 600, box.w * 0.16)
        for node in weight
    }
    gap = size * (1.3 if exchange else 2.2)
    if exchange:
        stages[0].sort(key=lambda node: -weight[node])
        box = _ends_named(frame, pen, box, size)
    ribbons = pen.smallest * len(flows) / len(stages) * (1 - 0.3 * exchange)
    need(box, (140 if exchange and pen.largest < 24 else 240) + gap * max(map(len, stages)) + ribbons)
    rate = min((box.h - gap * len(stage)) / (sum(weight[node] for node in stage) or 1) for stage in stages)
    left, right = (
        max(max(names[node].w for node in stages[end]), 70) + 14 + 64 * exchange for end in (0, -1)
    )
    step = (box.w - left - right - NODE) / (len(stages) - 1)
    if step < 170:
        raise Unfit
    nodes: dict[str, Box] = {}
    for n, stage in enumerate(stages):
        if n:  # near their sources, so that few ribbons cross
            stage.sort(
                key=lambda node: (
                    sum(nodes[f.group].cy * _amount([f]) for f in into[node]) / (_amount(into[node]) or 1)
                )
            )
        between = min(
            (box.h - gap - rate * sum(weight[node] for node in stage)) / max(len(stage) - 1, 1), gap * 2
        )
        y = box.cy + gap / 4 - (rate * sum(weight[node] for node in stage) + between * (len(stage) - 1)) / 2
        for node in stage:
            nodes[node] = Box(box.x + left + step * n, y, NODE, weight[node] * rate)
            y = nodes[node].bottom + between
    firsts = [
        Head(node, node, None, color=next((f.color for f in out[node] if f.color), None))
        for node in weight
        if out[node]
    ]
    colors = dict(zip((head.name for head in firsts), series_colors(pen, firsts), strict=True))
    starts, ends = (
        {id(flow): y for node in nodes for flow, y in _stacked(flows[node], nodes, nodes[node].y, rate, far)}
        for flows, far in ((out, "name"), (into, "group"))
    )
    quiet = pen.theme.grey if frame.chosen_emphasis else pen.theme.slate
    singled = frame.chosen_emphasis or (len(firsts) > MOST_COLOURS and any(flow.emphasis for flow in flows))
    for flow in sorted(flows, key=lambda flow: singled and bool(flow.emphasis)):
        value, a, b = flow.values[0], nodes[flow.group], nodes[flow.name]
        lit, h = singled and flow.emphasis, (value.number or 0) * rate
        color = flow.color or (pen.theme.accent if lit else quiet if singled else colors[flow.group])
        p, q, bend, down = (
            complex(a.right, starts[id(flow)]),
            complex(b.x, ends[id(flow)]),
            (b.x - a.right) / 2,
            h * 1j,
        )
        edge = [p, p + bend, q - bend, q, q + down, q + down - bend, p + down + bend, p + down]
        datum = Datum(value.ref, "ribbon", "height", f"flows {frame.index}")
        ribbon = Path(path(MOVE + CURVE + LINE + CURVE + CLOSE, edge), fill=fade(color, 0.3), datum=datum)
        if exchange and h > 4:  # neighbours of one colour would merge
            ribbon.stroke, ribbon.stroke_width = pen.on.ground, 1
        pen.marks.append(ribbon)
        pen.colors[value.ref] = color
    for node, place in nodes.items():
        pen.marks.append(Rect(*place, fill=pen.on.ink if singled else colors.get(node, pen.on.muted)))
        meets = ends[id(into[node][0])] + _amount(into[node][:1]) * rate / 2 if into[node] else place.cy
        _name(pen, place, names[node], into[node], out[node], meets, exchange)
    if exchange:
        _figures_along(pen, flows, nodes, starts, ends, rate, box)
    for stage in stages * (not exchange):
        flows = [f for node in stage for f in out[node] if out[f.name] or len(into[f.name]) > 1]
        texts = [pen.words(flow.values[0].text, pen.smallest, 500) for flow in flows]
        middles = [starts[id(flow)] + _amount([flow]) * rate / 2 for flow in flows]
        for flow, text, middle, y in zip(
            flows, texts, middles, spread(middles, [t.h * 0.9 for t in texts], box.y, box.bottom), strict=True
        ):
            if abs(y - middle) > max(_amount([flow]) * rate / 2, 9) and box.h < TALLEST and pen.smallest > 16:
                raise TooShort(box.h / 5)  # a figure has been pushed off its ribbon
            x = nodes[flow.group].right
            pen.value(flow.values[0], text, x + 8, y, at="middle", color=pen.on.ink, anchor=(x, middle))


def _ends_named(frame: Frame, pen: Pen, box: Box, size: int) -> Box:
    """The same names stand on both sides, so the headers say which is which."""
    headers = (c.name for c in frame.table.columns if c.role in ("group", "label", "text"))
    sides: tuple[tuple[float, Align], ...] = ((box.x, "left"), (box.right, "right"))
    for header, (x, align) in zip(headers, sides, strict=False):
        pen.put(pen.words(pen.typeset.name(header), size), x, box.y, pen.on.muted, align, role="title")
    return box.below(size * 0.8)


def _figures_along(
    pen: Pen,
    flows: list[Head],
    nodes: dict[str, Box],
    starts: dict[int, float],
    ends: dict[int, float],
    rate: float,
    box: Box,
) -> None:
    """Each at its ribbon's start or end, or a step further in. The widest ribbons choose first."""
    space = Space(box)
    for flow in sorted(flows, key=lambda flow: -_amount([flow])):
        value, half = flow.values[0], _amount([flow]) * rate / 2
        text = pen.words(value.text, pen.smallest + 8 * bool(flow.emphasis), 700 if flow.emphasis else 500)
        tips = (nodes[flow.group].right, starts[id(flow)] + half), (nodes[flow.name].x, ends[id(flow)] + half)
        tries = (
            (tip, Box(tip[0] + way * (8 + (text.w + 14) * n) - text.w * (way < 0), tip[1], text.w, 0))
            for n in range(8)
            for tip, way in zip(tips, (1, -1), strict=True)
        )
        found = next((each for each in tries if space.is_clear(each[1].inset(-4, -text.h * 0.42))), None)
        if not found:
            raise Unfit
        tip, place = found
        space.take(place.inset(-4, -text.h * 0.42))
        ink = pen.tint(pen.colors[value.ref]) if flow.emphasis else pen.on.ink
        pen.value(value, text, place.x, place.y, at="middle", color=ink, anchor=tip)


def _stacked(
    flows: list[Head], nodes: dict[str, Box], y: float, rate: float, far: str
) -> list[tuple[Head, float]]:
    """Where each meets a node, in the order of their other ends."""
    tops = []
    for flow in sorted(flows, key=lambda flow: nodes[getattr(flow, far)].cy):
        tops.append((flow, y))
        y += _amount([flow]) * rate
    return tops


def _name(
    pen: Pen, place: Box, name: Block, into: list[Head], out: list[Head], meets: float, level: bool
) -> None:
    """Outside the first and last stages, with the sum of several flows under or `level` with it, and above
    the others."""
    cells = (*(flow.ref for flow in into if flow.ref), *(cell.ref for flow in out for cell in flow.extras))
    ties: dict[str, Any] = (
        {"cells": cells, "anchor": (place.x if into else place.right, meets)} if cells else {"role": "title"}
    )
    if into and out:
        pen.put(name, place.cx, place.y - 4, None, "center", "bottom", **ties)
        return
    flows = into or out
    total = pen.words(
        pen.typeset.number(_amount(flows), flows[0].values[0].ref) * (level or len(flows) > 1), pen.smallest
    )
    alone = len(into) == 1 and not level
    if alone:
        total = pen.words(into[0].values[0].text, pen.smallest)
    x, top = place.right + 10 if into else place.x - 10, place.cy - (name.h + total.h) / 2
    align: Align = "left" if into else "right"
    if level:
        top = place.cy - name.h / 2
    said = pen.put(name, x, top, None, align, **ties)
    x, y = (said.right + 8 if into else said.x - 8, said.cy - total.h / 2) if level else (x, said.bottom)
    parts = tuple(flow.values[0].ref for flow in flows)
    source = ties | {"cells": parts} if alone else {"derived": Derived("sum", parts)}
    pen.put(total, x, y, pen.on.muted, align, role="value", **source)


def _suit(frame: Frame, setting: Setting) -> Fit:
    headers = [column.name for column in frame.table.columns if column.role in ("group", "label", "text")]
    named = any(map(terms("origins").within, headers)) and any(map(terms("destinations").within, headers))
    chained = {flow.group for flow in _flows(frame)} & {flow.name for flow in _flows(frame)}
    exchange = _flows(frame)[0].name.endswith("\0")
    flowing = (named or len(chained) > 1) and len(frame.items) <= MOST_UNASKED * (1 + exchange)
    return Fit(88, "each row flows from one place to another") if flowing else ON_REQUEST


SANKEY = Form(
    "sankey",
    "a Sankey diagram",
    (
        ONE,
        Rule(
            "a source and a target for each of up to 60 values",
            lambda f: 1 < len(flows := _flows(f)) <= 60 and all(flow.group and flow.name for flow in flows),
        ),
        UNIT,
        NUMBERS,
        POSITIVE,
        COMPLETE,
        Rule("flows with no cycle", lambda frame: not _cycle(frame), _cycle),
    ),
    _suit,
    draw_sankey,
    scaled=False,
    undivided=True,
)
