"""A panel of printed cells as PowerPoint's own table, with its rows and columns where we drew them."""

from itertools import pairwise
from typing import NamedTuple

from showtable.tools.vector.export.markup import escape
from showtable.tools.vector.export.slides.charts.model import Panel
from showtable.tools.vector.export.slides.paint import solid, stroke
from showtable.tools.vector.export.slides.shapes import ALIGNMENTS, lettering
from showtable.tools.vector.scene import EMU, Box, Mark, Poly, Rect, Text
from showtable.tools.vector.scene.geometry import layer_of, union
from showtable.tools.vector.scene.transform import box_of
from showtable.tools.vector.text.shaping import is_rtl, language

_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


class Table(NamedTuple):
    box: Box
    xml: str
    replaces: list[Mark]


def table_of(panel: Panel) -> Table | None:
    frame = panel.frame
    texts = panel.find(Text, lambda text: text.role != "note")
    rules = {rule.points[0][1]: rule for rule in panel.find(Poly, lambda line: box_of(line).h == 0)}
    cells = [text for text in texts if text.role != "title"]
    if frame.form != "table" or not cells or not rules:
        return None
    boxes = {id(text): box_of(text) for text in texts}
    rows = _lanes([(boxes[id(text)].y, boxes[id(text)].bottom, text) for text in texts])
    columns = _lanes([(boxes[id(text)].x, boxes[id(text)].right, text) for text in cells])
    column_of = {id(text): c for c, (_, _, members) in enumerate(columns) for text in members}
    grid = [{column_of.get(id(text), 0): text for text in members} for _, _, members in rows]
    if sum(map(len, grid)) < len(texts):
        return None  # two texts would share a cell
    box = union([*boxes.values(), *map(box_of, rules.values())])
    xs = [box.x, *((a[1] + b[0]) / 2 for a, b in pairwise(columns)), box.right]
    gaps = [
        (box.y - 12, rows[0][0]),
        *((a[1], b[0]) for a, b in pairwise(rows)),
        (rows[-1][1], box.bottom + 1),
    ]
    ys = [next((y for y in rules if above <= y <= below), (above + below) / 2) for above, below in gaps]
    tints = panel.find(Rect, lambda tint: isinstance(tint.fill, str))
    heads = [*frame.rows, *frame.series, *frame.extras]
    whole = {head.ref: head.text for head in heads}
    whole |= {value.ref: value.text for head in heads for value in (*head.values, *head.extras)}
    body = ""
    for row, (top, bottom) in zip(grid, pairwise(ys), strict=True):
        tint = next((str(t.fill) for t in tints if t.y < (top + bottom) / 2 < t.y + t.h), None)
        sides = {"L": None, "R": None, "T": rules.get(top), "B": rules.get(bottom)}
        look = "".join(_border(side, rule) for side, rule in sides.items()) + solid(tint)
        heading = len(columns) > 1 and 0 in row and row[0].role == "title"
        body += f'<a:tr h="{round((bottom - top) * EMU)}">'
        for c, edges in enumerate(pairwise(xs)):
            span = "" if not heading else ' hMerge="1"' if c else f' gridSpan="{len(columns)}"'
            text = row.get(c)
            words = (text.cells and whole.get(text.cells[0])) or " ".join(text.lines) if text else ""
            body += f"<a:tc{span}>{_cell(text or columns[c][2][-1], words, *edges)}{look}</a:tcPr></a:tc>"
        body += "</a:tr>"
    widths = "".join(f'<a:gridCol w="{round((right - left) * EMU)}"/>' for left, right in pairwise(xs))
    style = (
        f'<a:tblPr firstRow="{ys[0] not in rules:d}"><a:tableStyleId>{_NO_STYLE}</a:tableStyleId></a:tblPr>'
    )
    xml = f"<a:tbl>{style}<a:tblGrid>{widths}</a:tblGrid>{body}</a:tbl>"
    return Table(Box(box.x, ys[0], box.w, ys[-1] - ys[0]), xml, [*texts, *rules.values(), *tints])


def _lanes(spans: list[tuple[float, float, Text]]) -> list[tuple[float, float, list[Text]]]:
    """Texts whose spans overlap share a row, or a column."""
    lanes: list[tuple[float, float, list[Text]]] = []
    for start, end, text in sorted(spans, key=lambda span: span[0]):
        if lanes and start <= lanes[-1][1]:
            lanes[-1][2].append(text)
            lanes[-1] = lanes[-1][0], max(end, lanes[-1][1]), lanes[-1][2]
        else:
            lanes.append((start, end, [text]))
    return lanes


def _border(side: str, rule: Poly | None) -> str:
    line = stroke(layer_of(rule)) if rule else "<a:ln><a:noFill/></a:ln>"
    return line.replace("<a:ln", f"<a:ln{side}").replace("</a:ln", f"</a:ln{side}")


def _cell(text: Text, words: str, left: float, right: float) -> str:
    """Its words, and the opening of its properties."""
    before, after = (text.x - left) * (text.align == "left"), (right - text.x) * (text.align == "right")
    margins = f'marL="{round(max(before, 0) * EMU)}" marR="{round(max(after, 0) * EMU)}" marT="0" marB="0"'
    run = f"<a:r>{lettering('rPr', text, language(words))}<a:t>{escape(words)}</a:t></a:r>" * bool(words)
    return (
        f'<a:txBody><a:bodyPr/><a:p><a:pPr algn="{ALIGNMENTS[text.align]}" rtl="{is_rtl(words):d}"/>{run}'
        f'{lettering("endParaRPr", text)}</a:p></a:txBody><a:tcPr {margins} anchor="ctr">'
    )
