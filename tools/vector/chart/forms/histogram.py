"""How many records fall in each bin."""

from showtable.tools.vector.chart import guides, marks
from showtable.tools.vector.chart.form import BARE, NUMBERS, ONE, POSITIVE, UNGROUPED, Fit, Form, Rule
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.palette import item_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.scene import Box, Scale
from showtable.tools.vector.text.fitting import Unfit, need


def draw_histogram(frame: Frame, box: Box, pen: Pen) -> None:
    need(box, 300)
    spans = [item.span or (0, 0) for item in frame.items]
    title = pen.words(frame.label.text if frame.label else "", guides.axis_size(pen), 500, box.w)
    area = box._replace(h=box.h - guides.AXIS_HEIGHT - title.h)
    scale, figures = guides.value_axis(frame, area, pen, (0, frame.high * 1.06), frame.unit, frame.like)
    edges = sorted({edge for span in spans for edge in span})
    ends = [*edges, *(end for line in frame.references for end in (line.value, line.end) if end is not None)]
    across = pen.keep(Scale("", "x", (min(ends), max(ends)), (box.x + figures + 24, box.right - 24)))
    pen.plots[-1] = Plot(across, area._replace(y=scale.range[1], h=area.bottom - scale.range[1]), frame.unit)
    for item, span, color in zip(frame.items, spans, item_colors(pen, frame), strict=True):
        value, (left, right) = item.values[0], (across(edge) for edge in span)
        marks.bar(
            pen,
            scale,
            value,
            (left + 1, right - 1),
            color,
            square=True,
            other=item.ref and (across.name, item.ref),
        )
        if item.ref:
            pen.places[item.ref] = Box(left, scale.range[1], right - left, area.bottom - scale.range[1])
        if not frame.is_dense:
            if (text := pen.words(value.text, pen.smallest, 500)).w > right - left:
                raise Unfit
            marks.figure_at_tip(pen, scale, value, text, (left + right) / 2)
    ticks = edges[:: -(-len(edges) // max(int(box.w / 90), 2))]
    mark = pen.typeset.document.decimal_mark
    texts = [
        f"{tick:,.12g}".translate(str.maketrans(",.-", ".,−" if mark == "," else ",.−")) for tick in ticks
    ]
    guides.bottom_axis(pen, across, list(zip(ticks, texts, strict=True)), area.bottom, (box.x, box.right))
    if frame.label:
        pen.name(frame.label, title, box.cx, box.bottom, "center", "bottom")


_BINS = Rule("a column of raw values to count in bins", lambda frame: all(item.span for item in frame.items))
HISTOGRAM = Form(
    "histogram",
    "a histogram",
    (ONE, _BINS, NUMBERS, POSITIVE, UNGROUPED, BARE),
    lambda frame, _: Fit(90, "it counts records in bins"),
    draw_histogram,
)
