"""Panels as PowerPoint's own charts, each laid over the marks that it replaces."""

from showtable.tools.vector.export.slides.charts.bars import bar_charts
from showtable.tools.vector.export.slides.charts.curves import donut_charts, line_charts, scatter_charts
from showtable.tools.vector.export.slides.charts.model import Chart, Panel

_BARS = ("bars", "columns", "grouped_bars", "grouped_columns", "multiples", "stacked_bars", "stacked_columns")
_MAKERS = {
    **dict.fromkeys((*_BARS, "rating_bars", "waterfall", "pyramid", "histogram"), bar_charts),
    **dict.fromkeys(("lines", "area", "stacked_area"), line_charts),
    "scatter": scatter_charts,
    "donut": donut_charts,
}


def charts_of(panel: Panel, alone: bool) -> list[Chart]:
    """None for ranges, or a form that PowerPoint lacks. `alone` says that no panel shares a scale."""
    frame = panel.frame
    if frame.form not in _MAKERS or any(value.span for value in frame.values):
        return []
    charts = list(_MAKERS[frame.form](panel))
    whole = (min(frame.numbers), max(frame.numbers)) == (frame.low, frame.high)  # not cut across pages
    printed = any(panel.text(value.ref) for value in frame.values if value.number is not None)
    shares = frame.is_percent and frame.form.startswith("stacked")
    pinned = frame.references or frame.remarks or printed or shares
    if alone and whole and len(charts) == 1 and frame.form in _BARS and not pinned:
        # Nothing else stands against this unseen axis, so it may grow with the workbook's values.
        axis = charts[0].along
        axis.low, axis.high = (None if end else 0 for end in (axis.low, axis.high))
    return charts
