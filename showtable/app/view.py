"""What the page is told of a drawing: the picture, what can be pointed at in it, and what can be chosen."""

import base64
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from showtable.app.work import Work
from showtable.tools.tables.model import CellRef
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.export import encode
from showtable.tools.vector.kits.choose import kit_names, kits_for
from showtable.tools.vector.scene import Mark, Path, Poly, Text, Wedge
from showtable.tools.vector.scene.geometry import outline
from showtable.tools.vector.scene.points import data_of
from showtable.tools.vector.scene.transform import box_of

_MOST_TARGETS = 1200
_FIELDS = {"headline": "headline", "topic": "subtitle", "hero": "hero", "caption": "hero"}
_FLAG_ADVICE = re.compile(r"\s*\(--[^()]*(?:\([^()]*\)[^()]*)*\)")


def data_url(picture: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def view(work: Work, drawing: Drawing, page: int) -> dict[str, Any]:
    page = min(page, len(drawing.scenes) - 1)
    scene, sheet = drawing.scenes[page], drawing.plan.page
    words, document = sheet.words, drawing.document
    return {
        "picture": data_url(encode([scene], "png")[0], "png"),
        "width": scene.width,
        "height": scene.height,
        "page": page,
        "pages": len(drawing.scenes),
        "alt": scene.alt_text,
        "targets": list(islice(_targets(drawing, scene.marks), _MOST_TARGETS)),
        "words": {
            "headline": words.headline,
            "subtitle": words.subtitle_lead + words.subtitle_rest,
            "hero": f"{words.hero} {words.caption}".strip(),
            "topic": document.title,
        },
        "theme": drawing.design.theme,
        "palette": sheet.theme.palette,
        "ground": sheet.theme.ground,
        "shape": document.shape.model_dump(),
        "assumptions": [_FLAG_ADVICE.sub("", said) for said in (*document.assumptions, *drawing.notes)],
        "findings": [finding.message for finding in drawing.findings],
    }


def choices(work: Work, drawing: Drawing) -> dict[str, Any]:
    """The forms, kits and themes, those that suit the table first."""
    table = drawing.document.tables[0]
    labels = [table.label(r) for r in range(min(len(table.rows), 60))]
    apt = kits_for(work.topic or drawing.document.title, [column.name for column in table.columns], labels)
    return {
        "forms": [{"name": f.form, "suits": f.score is not None, "why": f.reason} for f in drawing.forms()],
        "kits": list(dict.fromkeys((*apt, *kit_names()))),
        "themes": [
            {"name": n, "why": THEMES[n].mood} for n in dict.fromkeys((*drawing.plan.themes, *THEMES))
        ],
    }


def _targets(drawing: Drawing, marks: list[Mark]) -> Iterator[dict[str, Any]]:
    """Each has a box, and either a `field` of words to rewrite or the `names` of a row and a series."""
    design = drawing.design
    series = {head.name for frame in drawing.frames if len(frame.series) > 1 for head in frame.series}
    # The words come first, so that the limit cuts only marks.
    for mark in sorted(marks, key=lambda mark: not (isinstance(mark, Text) and not mark.cells)):
        cells = mark.cells if isinstance(mark, Text) else [datum.cell for datum in data_of(mark)]
        about: dict[str, Any] = {}
        if isinstance(mark, Text) and not cells:
            printed = "".join("".join(mark.lines).split())
            noted = [note.label for note in design.notes if "".join(note.text.split()) in printed]
            if mark.role in _FIELDS:
                about = {"field": _FIELDS[mark.role]}
            elif noted:
                about = {"names": noted[:1]}
            elif mark.role == "note":
                is_source = design.source and "".join(design.source.split()) in printed
                about = {"field": "source" if is_source else "footnote"}
        elif cells:
            names = sorted(_names(drawing, cells), key=lambda name: name not in series)
            about = {"names": names} if names else {}
        if about and (not isinstance(mark, Text) or any(mark.lines)):
            yield about | _place(mark)


def _names(drawing: Drawing, cells: Any) -> list[str]:
    """The row and the column that all the cells share. A lone value column says nothing."""
    first: CellRef = cells[0]
    table = drawing.document.tables[first.table]
    row = table.label(first.row) if first.row >= 0 and all(c.row == first.row for c in cells) else ""
    is_series = first.column in table.value_columns and (len(table.value_columns) > 1 or not row)
    shared = all(cell.column == first.column for cell in cells) and (is_series or first.row < 0)
    return [name for name in (row, table.columns[first.column].name if shared else "") if name]


def _place(mark: Mark) -> dict[str, Any]:
    """Slices and lines lie in one another's boxes, so they also get their outline."""
    place: dict[str, Any] = {"box": [round(edge, 1) for edge in box_of(mark)], "text": isinstance(mark, Text)}
    if isinstance(mark, Wedge | Poly | Path):
        chains = outline(mark).chains(4)
        path = "".join("M" + " ".join(f"{at.real:.1f},{at.imag:.1f}" for at in chain) for chain in chains)
        place |= {"path": path, "open": isinstance(mark, Poly) and not mark.closed}
    return place
