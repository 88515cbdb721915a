"""How a category's label is set: its weight and ink, the header over it, and its rank or icon."""

from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.palette import is_accented
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Icon

SUMMARIES = ("total", "average")


def corner_header(frame: Frame, pen: Pen, headed: bool) -> str:
    """The header over the labels, where there is a row of headers anyway or the labels are bare figures."""
    if not (
        frame.label and frame.label.ref and pen.typeset.measure(frame.label.ref.table, frame.label.ref.column)
    ):
        return ""
    headed = (headed or not frame.series) and frame.form != "gantt"
    return frame.label.text if frame.has_bare_labels or headed else ""


def label_ink(frame: Frame, item: Head, pen: Pen, size: int) -> str | None:
    """The subject's label takes the accent, unless that stands for something else in this chart."""
    fixed = len(frame.series) > 1 and frame.series[0].name in pen.fixed_series
    if item.emphasis != "subject" or not (frame.chosen_emphasis or (is_accented(frame) and not fixed)):
        return None
    return pen.tint(item.color or pen.theme.accent, size)


def label_weight(item: Head, cell: Value | None = None) -> int:
    strong = item.kind in (*SUMMARIES, "parent") or item.emphasis == "subject" or (cell and cell.emphasis)
    return 700 if strong else 400


def put_prefix(item: Head, x: float, indent: float, y: float, size: int, color: str | None, pen: Pen) -> None:
    if item.rank:
        pen.value(item.rank, pen.words(item.rank.text, size), x, y, at="middle", color=color or pen.on.muted)
    if item.icon:
        side = size * 1.25
        pen.marks.append(Icon(item.icon, x + indent - size * 1.75, y - side / 2, side, color or pen.on.muted))
