"""What the page is told of a drawing: the picture, what can be pointed at in it, and what can be chosen."""

import base64
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from showtable.app.messages import plainly, suggestions
from showtable.app.work import Work
from showtable.tools.tables.model import CellRef
from showtable.tools.tables.read import Loaded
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


def data_url(picture: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def view(table: Loaded, drawing: Drawing, page: int) -> dict[str, Any]:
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
        "targets": list(islice(_targets(drawing, table, scene.marks), _MOST_TARGETS)),
        "colored": _colored(drawing, scene.marks),
        "words": {
            "headline": words.headline,
            "subtitle": words.subtitle_lead + words.subtitle_rest,
            "hero": f"{words.hero} {words.caption}".strip(),
            "topic": document.title,
        },
        "theme": drawing.design.theme,
        "illustrated": bool(drawing.design.kit),
        "palette": sheet.theme.palette,
        "ground": sheet.theme.ground,
        "shape": document.shape.model_dump(),
        "assumptions": [plainly(said) for said in (*document.assumptions, *drawing.notes)],
        "findings": [finding.message for finding in drawing.findings],
    }


def blank(work: Work, refusal: str) -> dict[str, Any]:
    """For a table that can be read, and cannot be drawn until more is said."""
    return {"problem": plainly(refusal), "suggestions": suggestions(refusal), "shape": work.design.shape}


def choices(work: Work, drawing: Drawing) -> dict[str, Any]:
    """The forms, kits and themes, those that suit the table first."""
    table = drawing.document.tables[0]
    labels = [table.label(r) for r in range(min(len(table.rows), 60))]
    apt = kits_for(work.topic or drawing.document.title, [column.name for column in table.columns], labels)
    return {
        "forms": [{"name": f.form, "suits": f.score is not None, "why": f.reason} for f in drawing.forms()],
        "apt": apt,
        "kits": [name for name in kit_names() if name not in apt],
        "themes": [
            {"name": n, "why": THEMES[n].mood} for n in dict.fromkeys((*drawing.plan.themes, *THEMES))
        ],
    }


def _targets(drawing: Drawing, table: Loaded, marks: list[Mark]) -> Iterator[dict[str, Any]]:
    """Each has a place, and is about a `field` of words, a table's `note`, a `line` or `names` of cells."""
    series = {head.name for frame in drawing.frames if len(frame.series) > 1 for head in frame.series}
    sentences = _sentences(drawing, table)
    # The words come first, so that the limit cuts only marks.
    for mark in sorted(marks, key=lambda mark: not (isinstance(mark, Text) and not mark.cells)):
        if isinstance(mark, Text) and not any(mark.lines):
            continue
        cells = mark.cells if isinstance(mark, Text) else [datum.cell for datum in data_of(mark)]
        if isinstance(mark, Text) and mark.role in _FIELDS:
            yield {"field": _FIELDS[mark.role]} | _place(mark)
        elif cells and (names := _names(drawing, cells)):
            yield {"names": sorted(names, key=lambda name: name not in series)} | _place(mark)
        elif isinstance(mark, Text) and mark.role != "axis":
            printed = _squeezed("".join(mark.lines))
            if found := [text for text in sentences if text in printed]:
                yield sentences[max(found, key=len)] | _place(mark)


def _colored(drawing: Drawing, marks: list[Mark]) -> list[str] | None:
    """The series, where colour goes by series. None where each row can have its own."""
    several = any(len(frame.series) > 1 and not frame.table.records for frame in drawing.frames)
    if several or any(isinstance(mark, Poly) and mark.vertices for mark in marks):
        return list(dict.fromkeys(head.name for frame in drawing.frames for head in frame.series))
    return None


def _sentences(drawing: Drawing, table: Loaded) -> dict[str, dict[str, Any]]:
    """What each text that belongs to no cell is about. Lines may break anywhere, so spaces are left out."""
    design, frames = drawing.design, drawing.frames
    lines = {line.value for line in design.lines}
    notes = (*table.notes, *(note for block in table.blocks for note in block.notes))
    about: list[tuple[str | None, dict[str, Any]]] = [
        *((note, {"note": note}) for note in notes),
        *((r.text, {"names": _names(drawing, [r.cell])}) for frame in frames for r in frame.remarks),
        *((r.text, {"line": r.value}) for frame in frames for r in frame.references if r.value in lines),
        (design.footnote, {"field": "footnote"}),
        (design.source, {"field": "source"}),
    ]
    return {_squeezed(text): each for text, each in about if text and each != {"names": []}}


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _names(drawing: Drawing, cells: Sequence[CellRef]) -> list[str]:
    """The row and the column that all the cells share. A lone value column says nothing."""
    first = cells[0]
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
