"""Bars and columns as native charts: plain, grouped, stacked, diverging and as a waterfall."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from xlsxwriter.utility import xl_rowcol_to_cell

from showtable.tools.vector.chart.forms.waterfall import Step, steps_of
from showtable.tools.vector.chart.frame import Head
from showtable.tools.vector.export.slides.charts.model import Chart, Panel, Series, pitch_of, sheet
from showtable.tools.vector.export.slides.charts.workbook import Formula
from showtable.tools.vector.scene import Box, Poly, Rect, Scale

Bars = dict[tuple[int, int], Rect]
"""By category and series."""


def bar_charts(panel: Panel) -> Iterator[Chart]:
    """One for each scale, or else, where headings space the rows unevenly, for each group."""
    steps = steps_of(panel.frame) if panel.frame.form == "waterfall" else []
    if any(min(step.before, step.after) < 0 for step in steps):
        return  # a stack cannot float across zero
    if steps:
        panel.frame = replace(panel.frame, items=[step.row for step in steps], asides=[])
    items = panel.frame.items
    where = {value.ref: (n, s) for n, item in enumerate(items) for s, value in enumerate(item.values)}
    scales: dict[str, Bars] = defaultdict(dict)
    for bar in panel.find(Rect):
        if bar.datum and (at := where.get(bar.datum.cell)):
            scales[bar.datum.scale][at] = bar
    for name, bars in scales.items():
        if chart := _chart(panel, panel.scales[name], bars, steps):
            yield panel.finish(chart)
            continue
        for _, run in groupby(sorted(bars), lambda at: items[at[0]].group):
            if chart := _chart(panel, panel.scales[name], {at: bars[at] for at in run}, steps):
                yield panel.finish(chart)


def _chart(panel: Panel, scale: Scale, bars: Bars, steps: Sequence[Step]) -> Chart | None:
    frame, lying = panel.frame, scale.axis == "x"
    rows, columns = range(min(bars)[0], max(bars)[0] + 1), sorted({s for _, s in bars})
    while rows.start and _is_blank(frame.items[rows.start - 1], frame.items[rows.start]):
        rows = range(rows.start - 1, rows.stop)
    while rows.stop < len(frame.items) and _is_blank(frame.items[rows.stop], frame.items[rows.start]):
        rows = range(rows.start, rows.stop + 1)
    items = [frame.items[n] for n in rows]
    starts = {at: bar.datum.start for at, bar in bars.items() if bar.datum}
    floating = bool(steps)
    stacked = floating or any(starts.values())

    # Each bar's middle, less its series' place in the cluster, is its category's middle.
    middles = {at: bar.y + bar.h / 2 if lying else bar.x + bar.w / 2 for at, bar in bars.items()}
    thickness = max(bar.h if lying else bar.w for bar in bars.values())
    neighbours = (abs(middles[n, s + 1] - at) for (n, s), at in middles.items() if (n, s + 1) in middles)
    lane = 0 if stacked else next(neighbours, thickness)
    places = {n: at - lane * (columns.index(s) - (len(columns) - 1) / 2) for (n, s), at in middles.items()}
    cluster = thickness + lane * (len(columns) - 1)
    if not (pitch := pitch_of(places) if len(places) > 1 else cluster * 1.25):
        return None
    edge = places[min(places)] - (min(places) - rows.start + 0.5) * pitch
    near, far = sorted((edge, edge + pitch * len(rows)))
    low, high = sorted(scale.range)
    plot = Box(low, near, high - low, far - near) if lying else Box(near, low, far - near, high - low)

    baselines = panel.guides(scale, [0])
    chart = Chart(plot, sheet(frame, items, columns), [], panel.axis(scale), lying=lying, stacked=stacked)
    chart.gap, chart.overlap = (abs(pitch) - cluster) / thickness, 1 - lane / thickness
    chart.across.reverse = (pitch > 0) == lying
    # An axis sets its labels against the plot, where the figure of a stack's first sliver may stand.
    flanked = any((text := panel.text(item.values[0].ref)) and text.x < plot.x for item in items if stacked)
    clear = not (chart.along.reverse or flanked)
    chart.across.text = panel.names(
        items, lambda box: box.right <= plot.x and clear if lying else box.y >= plot.bottom
    )
    chart.across.line = next(iter(baselines), None)
    panel.take([*bars.values(), *baselines])
    panel.take_seams(plot)
    for column, s in enumerate(columns, 1):
        looks = [bars.get((n, s)) for n in rows]
        series = Series("bar", column, looks)
        for n, (item, bar) in enumerate(zip(items, looks, strict=True)):
            middle = (bar.x + bar.w / 2, bar.y + bar.h / 2) if bar and stacked and not floating else None
            text = panel.text(item.values[s].ref)
            inside = bar and text and lying and bar.x < text.x < bar.x + bar.w
            if label := panel.label(
                item.values[s], "ctr" if stacked else "inEnd" if inside else "outEnd", middle
            ):
                series.labels[n] = label
        if stacked and not floating:
            series.looks = [bar and replace(bar, stroke=panel.ground, stroke_width=1.5) for bar in looks]
        chart.series.append(series)
    firsts = [next((starts[n, s] for s in columns if (n, s) in starts), 0) for n in rows]
    if floating:
        _float(chart, steps)
        panel.take(
            panel.find(Poly, lambda line: not (line.tick or line.key) and _is_link(line, lying, abs(pitch)))
        )
    elif any(firsts):
        _diverge(chart, [frame.series[s] for s in columns], firsts, scale)
    return chart


def _is_blank(item: Head, neighbour: Head) -> bool:
    return item.group == neighbour.group and all(value.number is None for value in item.values)


def _is_link(line: Poly, lying: bool, pitch: float) -> bool:
    """Whether it joins one step of a waterfall to the next."""
    if len(line.points) != 2:
        return False
    (x, y), (x2, y2) = line.points[0], line.points[-1]
    return (x == x2 and abs(y2 - y) < 2 * pitch) if lying else (y == y2 and abs(x2 - x) < 2 * pitch)


def _float(chart: Chart, steps: Sequence[Step]) -> None:
    """Each step stands on an unseen bar, which the workbook works out from the steps before it.

    A stack has no place for a figure outside it, so a further unseen bar on top carries each.
    """
    (drawn,) = chart.series
    chart.rows[0] += ["Running total", "Unseen base", "Total", "Rise", "Fall"]
    kinds = []
    for r, (row, step) in enumerate(zip(chart.rows[1:], steps, strict=True), 2):
        change, total = step.after - step.before, step.standing
        typed = f"B{r}" if change * (step.value.number or 0) >= 0 else f"(-B{r})"  # a cost may have no sign
        row += [
            Formula(f"={typed}" if total or r == 2 else f"=C{r - 1}+{typed}", step.after),
            Formula(f"=MIN(C{r},C{r}-{typed})", min(step.before, step.after)),
            Formula(f"={typed}", change) if total else None,
            None if total else Formula(f"=MAX({typed},0)", max(change, 0)),
            None if total else Formula(f"=MAX(-{typed},0)", max(-change, 0)),
        ]
        kinds.append(4 if total else 5 if change >= 0 else 6)
    seen, carriers = [], []
    for column in (4, 5, 6):
        mine = [n for n, kind in enumerate(kinds) if kind == column]
        looks = [look if n in mine else None for n, look in enumerate(drawn.looks)]
        seen.append(Series("bar", column, looks if mine else drawn.looks))
        carriers.append(carrier := Series("bar", column))
        peers = [drawn.labels[n] for n in mine if n in drawn.labels] or list(drawn.labels.values())
        unsigned = mine and (steps[mine[0]].value.number or 0) > 0
        for n, kind in enumerate(kinds):
            if (kind == 4) == (column == 4) and n in drawn.labels:
                label = drawn.labels[n] if n in mine else peers[0]
                code = label.format.split(";")[column == 6 and not unsigned]
                zero = (
                    code if n in mine and not steps[n].value.number else ""
                )  # only the series that holds the step prints it
                carrier.labels[n] = label._replace(format=f"{code};;{zero}", position="inBase")
    chart.series = [Series("bar", 3), *seen, *carriers]


def _diverge(chart: Chart, heads: Sequence[Head], starts: Sequence[float], scale: Scale) -> None:
    """An unseen bar pushes each row along, so that the two sides of its scale meet in one place."""
    low, high = scale.domain
    shares = [1 if head.tone == heads[0].tone else 0.5 if head.tone == 0 else 0 for head in heads]
    chart.rows[0].append("Unseen base")
    for r, (row, start) in enumerate(zip(chart.rows[1:], starts, strict=True), 1):
        terms = "".join(f"-{share}*{xl_rowcol_to_cell(r, c)}" for c, share in enumerate(shares, 1) if share)
        row.append(Formula(f"={-low:.15g}{terms}", start - low))
    chart.series.insert(0, Series("bar", len(heads) + 1))
    chart.along.low, chart.along.high, chart.across.line = 0, high - low, None
