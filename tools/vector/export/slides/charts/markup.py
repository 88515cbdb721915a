"""A native chart as the XML of its part. The order of elements is the schema's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from pptx.oxml.ns import nsdecls
from xlsxwriter.utility import xl_col_to_name

from showtable.tools.vector.export.markup import escape
from showtable.tools.vector.export.slides.charts.model import Axis, Chart, Label, Series
from showtable.tools.vector.export.slides.charts.workbook import Cell, Formula
from showtable.tools.vector.export.slides.paint import solid, stroke
from showtable.tools.vector.export.slides.shapes import lettering
from showtable.tools.vector.scene import POINTS_PER_PIXEL, Box, Circle, Shape, Text
from showtable.tools.vector.scene.geometry import layer_of

_UNSEEN = "<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"
# Outside a doughnut, the line from a moved label to its point is an extension of Office 2013.
_LEADERS = (
    '<c:extLst><c:ext uri="{{CE6537A1-D6FC-4f65-9D91-7224C49458BB}}" '
    'xmlns:c15="http://schemas.microsoft.com/office/drawing/2012/chart">'
    '<c15:showLeaderLines val="{:d}"/></c:ext></c:extLst>'
)
_ORDER = ("area", "bar", "line", "scatter", "doughnut")


def chart_xml(chart: Chart, frame: Box, workbook_link: str) -> str:
    """`frame` is the chart's whole box on the slide, labels included."""
    plot = chart.plot
    place = _values(
        layoutTarget="inner", xMode="edge", yMode="edge",
        x=(plot.x - frame.x) / frame.w, y=(plot.y - frame.y) / frame.h,
        w=plot.w / frame.w, h=plot.h / frame.h,
    )  # fmt: skip
    numbered = sorted(enumerate(chart.series), key=lambda pair: _ORDER.index(pair[1].kind))
    groups = "".join(
        _group(chart, kind, "".join(_series(chart, n, series, frame) for n, series in members))
        for kind, members in groupby(numbered, lambda pair: pair[1].kind)
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<c:chartSpace {nsdecls("c", "a", "r")}>'
        f"{_values(roundedCorners=False)}<c:chart>{_values(autoTitleDeleted=True)}<c:plotArea>"
        f"<c:layout><c:manualLayout>{place}</c:manualLayout></c:layout>{groups}{_axes(chart)}{_UNSEEN}"
        f"</c:plotArea>{_values(plotVisOnly=True, dispBlanksAs='gap')}</c:chart>{_UNSEEN}"
        f'<c:externalData r:id="{workbook_link}">{_values(autoUpdate=False)}</c:externalData></c:chartSpace>'
    )


def _values(**values: str | float | None) -> str:
    """An element for each that is given."""
    return "".join(
        f'<c:{name} val="{value if isinstance(value, str) else format(value, ".15g")}"/>'
        for name, value in values.items()
        if value is not None
    )


def _percent(share: float, least: int, most: int) -> int:
    return min(max(round(share * 100), least), most)


def _group(chart: Chart, kind: str, series: str) -> str:
    before, after = "", _values(axId=1) + _values(axId=2)
    match kind:
        case "bar":
            grouping = "stacked" if chart.stacked else "clustered"
            before = _values(barDir="bar" if chart.lying else "col", grouping=grouping)
            after = (
                _values(gapWidth=_percent(chart.gap, 0, 500), overlap=_percent(chart.overlap, -100, 100))
                + after
            )
        case "line" | "area":
            before = _values(grouping="stacked" if chart.stacked else "standard")
            after = _values(marker=True) * (kind == "line") + after
        case "scatter":
            before = _values(scatterStyle="lineMarker")
        case _:
            after = _values(firstSliceAng=0, holeSize=_percent(chart.hole, 10, 90))
    before += _values(varyColors=kind == "doughnut")
    return f"<c:{kind}Chart>{before}{series}{after}</c:{kind}Chart>"


def _reference(
    chart: Chart, column: int, kind: str, first: int = 1, last: int | None = None, code: str = ""
) -> str:
    """Cells of one column of the workbook, with a copy of what they hold."""
    cells: list[Cell] = [row[column] for row in chart.rows[first:last]]
    shown = (cell.value if isinstance(cell, Formula) else cell for cell in cells)
    points = "".join(
        f'<c:pt idx="{n}"><c:v>{escape(str(cell))}</c:v></c:pt>'
        for n, cell in enumerate(shown)
        if cell is not None
    )
    letter = xl_col_to_name(column, True)
    return (
        f"<c:{kind}Ref><c:f>Sheet1!{letter}${first + 1}:{letter}${first + len(cells)}</c:f>"
        f"<c:{kind}Cache>{code and f'<c:formatCode>{code}</c:formatCode>'}"
        f"{_values(ptCount=len(cells))}{points}</c:{kind}Cache></c:{kind}Ref>"
    )


def _look(shape: Shape | None) -> str:
    if shape is None:
        return _UNSEEN
    fill = shape.fill if isinstance(shape.fill, str) else None
    return f"<c:spPr>{solid(fill)}{stroke(layer_of(shape))}</c:spPr>"


def _marker(dot: Shape | None) -> str:
    if not isinstance(dot, Circle):
        return f"<c:marker>{_values(symbol='none')}</c:marker>"
    size = min(max(round(2 * dot.r * POINTS_PER_PIXEL), 2), 72)
    return f"<c:marker>{_values(symbol='circle', size=size)}{_look(dot)}</c:marker>"


def _usual(options: Iterable[str], otherwise: str) -> str:
    return next((option for option, _ in Counter(options).most_common(1)), otherwise)


def _series(chart: Chart, number: int, series: Series, frame: Box) -> str:
    """What most points have in common is set on the series, so that an added row has it too."""
    kind, dotted = series.kind, series.kind in ("line", "scatter")
    styles = {id(shape): shape for shape in series.looks}
    written = {key: _look(shape) for key, shape in styles.items()}
    looks = {n: written[id(shape)] for n, shape in enumerate(series.looks) if shape}
    markers = {n: _marker(dot) for n, dot in enumerate(series.dots) if dot or n in looks}
    look = _usual(looks.values(), _UNSEEN)
    marker = _usual(markers.values(), _marker(None)) * dotted
    upright = _values(invertIfNegative=False) * (kind == "bar")
    points = "".join(
        f"<c:dPt>{_values(idx=n)}{upright}{markers.get(n, '')}{looks.get(n, look)}</c:dPt>"
        for n in sorted({*looks, *markers})
        if (looks.get(n, look), markers.get(n, marker)) != (look, marker) or kind == "doughnut"
    )
    values = _reference(chart, series.column, "num")
    if kind == "scatter":
        data = f"<c:xVal>{_reference(chart, 1, 'num')}</c:xVal><c:yVal>{values}</c:yVal>"
        if series.trend:
            fit = _values(trendlineType="linear", dispRSqr=False, dispEq=False)
            data = f"<c:trendline>{_look(series.trend)}{fit}</c:trendline>{data}"
    else:
        # LibreOffice spaces points by time only if their numbers are said to be dates.
        days = _reference(chart, 1, "num", code="yyyy-mm-dd") if chart.across.dated else ""
        data = f"<c:cat>{days or _reference(chart, 0, 'str')}</c:cat><c:val>{values}</c:val>"
    return (
        f"<c:ser>{_values(idx=number, order=number)}"
        f"<c:tx>{_reference(chart, series.column, 'str', 0, 1)}</c:tx>"
        f"{look}{upright}{marker}{points}{_labels(series.labels, list(looks), frame)}{data}"
        f"{_values(smooth=False) * dotted}</c:ser>"
    )


def _text_style(text: Text, body: str = "<a:bodyPr/>") -> str:
    style = lettering("defRPr", text)
    return f'<c:txPr>{body}<a:p><a:pPr>{style}</a:pPr><a:endParaRPr lang="en"/></a:p></c:txPr>'


def _format(code: str) -> str:
    return f'<c:numFmt formatCode="{escape(code)}" sourceLinked="0"/>'


def _shown(value: bool = False, named: str = "") -> str:
    return _values(
        showLegendKey=False, showVal=value, showCatName=named == "category", showSerName=named == "series",
        showPercent=False, showBubbleSize=False,
    )  # fmt: skip


def _label(label: Label) -> str:
    body = '<a:bodyPr wrap="none"/>'
    if label.format:
        words = _format(label.format) + _UNSEEN + _text_style(label.text, body)
    else:
        run = f"<a:r>{lettering('rPr', label.text)}<a:t>{escape(' '.join(label.text.lines))}</a:t></a:r>"
        words = f"<c:tx><c:rich>{body}<a:p>{run}</a:p></c:rich></c:tx>"
    separator = {
        "": "",
        "series": "<c:separator>  </c:separator>",
        "category": "<c:separator>\n</c:separator>",
    }
    return (
        words + _values(dLblPos=label.position or None) + _shown(True, label.named) + separator[label.named]
    )


def _labels(labels: dict[int, Label], drawn: Sequence[int], frame: Box) -> str:
    if not labels:
        return ""
    written = {n: _label(label) for n, label in labels.items()}
    usual = _usual(written.values(), "") if drawn and all(n in labels for n in drawn) else _shown()
    own = ""
    for n, label in sorted(labels.items()):
        dx, dy = label.shift
        moved = (
            f"<c:layout><c:manualLayout>{_values(x=dx / frame.w, y=dy / frame.h)}</c:manualLayout></c:layout>"
        )
        if dx or dy or written[n] != usual:
            own += f"<c:dLbl>{_values(idx=n)}{moved * bool(dx or dy)}{written[n]}</c:dLbl>"
    names = {label.named for label in labels.values() if any(label.shift)}
    leaders = _values(showLeaderLines=True) if "category" in names else _LEADERS.format(names == {"series"})
    return f"<c:dLbls>{own}{usual}{leaders}</c:dLbls>"


def _axes(chart: Chart) -> str:
    kinds = {series.kind for series in chart.series}
    if "doughnut" in kinds:
        return ""
    between = _values(crossBetween="between" if "bar" in kinds else "midCat")
    across = _axis(chart.across, 1, "l" if chart.lying else "b", "min" if "scatter" in kinds else "autoZero")
    along = _axis(chart.along, 2, "b" if chart.lying else "l", "min" if "scatter" in kinds else "autoZero")
    along = f"<c:valAx>{along}{between}{_values(majorUnit=chart.along.step)}</c:valAx>"
    if "scatter" in kinds:
        return f"<c:valAx>{across}{between}{_values(majorUnit=chart.across.step)}</c:valAx>{along}"
    if chart.across.dated:
        return f"<c:dateAx>{across}{_values(auto=False, baseTimeUnit='days')}</c:dateAx>{along}"
    return f"<c:catAx>{across}{_values(auto=False, tickLblSkip=1, noMultiLvlLbl=True)}</c:catAx>{along}"


def _axis(axis: Axis, number: int, side: str, crosses: str) -> str:
    order = "maxMin" if axis.reverse else "minMax"
    scaling = _values(logBase=10 if axis.log else None, orientation=order, max=axis.high, min=axis.low)
    grid = f"<c:majorGridlines>{_look(axis.grid)}</c:majorGridlines>" if axis.grid else ""
    ticks = _values(majorTickMark="none", minorTickMark="none", tickLblPos="low" if axis.text else "none")
    text = _text_style(axis.text, '<a:bodyPr rot="0" vert="horz"/>') if axis.text else ""
    return (
        f"{_values(axId=number)}<c:scaling>{scaling}</c:scaling>{_values(delete=False, axPos=side)}{grid}"
        f"{_format(axis.format)}{ticks}{_look(axis.line)}{text}{_values(crossAx=3 - number, crosses=crosses)}"
    )
