"""Planting one known fault in a correct scene, to test auditors and to make training pairs."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple, get_args

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Box, Circle, Mark, Rect, Scene, Shape, Text, Wedge
from showtable.tools.vector.scene.colors import legible
from showtable.tools.vector.text.measure import line_boxes

Kind = Literal[
    "wrong_length", "wrong_digit", "missing_mark", "missing_label",
    "garbled_text", "invented_number", "swapped_values", "swapped_legend",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)


class Planted(NamedTuple):
    scene: Scene
    instruction: str
    """The edit that would mend it."""


class _Change(NamedTuple):
    marks: dict[int, list[Mark]]
    """What takes the place of the marks at these positions."""
    instruction: str


def plant(scene: Scene, document: Document, kind: Kind, rng: Random) -> Planted | None:
    """A copy of the scene with one fault, or None if it has nothing that could go wrong in that way."""
    change = _PLANTERS[kind](scene, document, rng)
    if change is None:
        return None
    marks = [new for i, mark in enumerate(scene.marks) for new in change.marks.get(i, [mark])]
    return Planted(replace(scene, marks=marks), change.instruction)


def _wrong_length(scene: Scene, document: Document, rng: Random) -> _Change | None:
    """Too long as often as too short, where a mark has room to grow."""
    share = rng.uniform(0.4, 0.7)
    for factor in rng.sample((share, 1 / share), 2):
        options = [
            (mark.datum, marks)
            for i, mark in enumerate(scene.marks)
            if isinstance(mark, Shape) and mark.datum and (marks := _resize(scene, i, document, factor))
        ]
        if options:
            datum, marks = rng.choice(options)
            name, value = _name(document, datum.cell), document.cell(datum.cell).text
            edit = f"{'Enlarge' if factor < 1 else 'Shrink'} the {datum.mark} for {name}"
            return _Change(marks, f"{edit} to {1 / factor:.1f} times its size, to match {value}.")
    return None


def _resize(scene: Scene, at: int, document: Document, factor: float) -> dict[int, list[Mark]] | None:
    """A mark that grows pushes its value ahead of it, and may hide nothing: that would be a second fault."""
    old = scene.marks[at]
    assert isinstance(old, Shape) and old.datum
    quantity = document.cell(old.datum.cell).quantity
    new = _scaled(old, factor, negative=quantity is not None and quantity.value < 0)
    if new is None:
        return None
    if factor < 1:
        return {at: [new]}
    others = [(i, mark) for i, mark in enumerate(scene.marks) if i != at]
    if any(getattr(mark, "datum", None) == old.datum for _, mark in others):  # one figure of a pictogram
        return None
    if isinstance(new, Wedge):
        dial = [m for _, m in others if isinstance(m, Wedge) and (m.cx, m.cy) == (new.cx, new.cy)]
        fits = not any(m.datum for m in dial) and any(m.track and m.sweep >= new.sweep for m in dial)
        return {at: [new]} if fits else None

    was, now = _box(old), _box(new)
    dx, dy = 2 * (now.cx - was.cx), 2 * (now.cy - was.cy)
    marks: dict[int, list[Mark]] = {at: [new]}
    taken, obstacles = [now], []
    for i, mark in others:
        if isinstance(mark, Text):
            boxes = line_boxes(mark)
            if old.datum.cell in mark.cells and not was.overlaps(boxes[0]) and now.overlaps(boxes[0]):
                marks[i] = [moved := replace(mark, x=mark.x + dx, y=mark.y + dy)]
                taken += line_boxes(moved)
            else:
                obstacles += boxes
        elif isinstance(mark, Rect | Circle) and mark.datum:
            obstacles.append(_box(mark).inset(1, 1))
    hides = any(box.overlaps(other) for other in obstacles if not was.overlaps(other) for box in taken)
    stuck = len(marks) > 1 and not (dx or dy)
    inside = any(all(_holds(panel, box) for box in taken) for _, panel in scene.panels)
    return marks if inside and not hides and not stuck else None


def _scaled(shape: Shape, factor: float, negative: bool) -> Rect | Wedge | Circle | None:
    """The mark resized from its baseline, if it is large enough for the change to show."""
    assert shape.datum
    channel, larger = shape.datum.channel, max(1, factor)
    if isinstance(shape, Rect) and channel in ("width", "area") and shape.w * larger >= 40:
        return replace(shape, w=shape.w * factor, x=shape.x + shape.w * (1 - factor) * negative)
    if isinstance(shape, Rect) and channel == "height" and shape.h * larger >= 40:
        return replace(shape, h=shape.h * factor, y=shape.y + shape.h * (1 - factor) * (not negative))
    if isinstance(shape, Wedge) and channel == "angle" and shape.sweep * larger >= 20:
        return replace(shape, sweep=shape.sweep * factor)
    if isinstance(shape, Circle) and channel == "area" and shape.r * larger**0.5 >= 20:
        return replace(shape, r=shape.r * factor**0.5)
    return None


def _box(shape: Shape) -> Box:
    if isinstance(shape, Circle):
        return Box(shape.cx - shape.r, shape.cy - shape.r, 2 * shape.r, 2 * shape.r)
    assert isinstance(shape, Rect)
    return Box(shape.x, shape.y, shape.w, shape.h)


def _holds(outer: Box, inner: Box) -> bool:
    return (
        min(inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom)
        >= -1
    )


def with_wrong_digit(right: str, rng: Random) -> str:
    at = rng.choice([match.start() for match in re.finditer("[0-9]", right)])
    leading = not re.search("[0-9]", right[:at])
    return right[:at] + rng.choice([d for d in "0123456789"[leading:] if d != right[at]]) + right[at + 1 :]


def _wrong_digit(scene: Scene, document: Document, rng: Random) -> _Change | None:
    if not (values := _values(scene)):
        return None
    i, text = rng.choice(values)
    wrong = _reworded(text, with_wrong_digit("\n".join(text.lines), rng))
    name = _name(document, text.cells[0])
    return _Change({i: [wrong]}, f"Change the value for {name} from {_quote(wrong)} to {_quote(text)}.")


def _missing_mark(scene: Scene, document: Document, rng: Random) -> _Change | None:
    data = {i: datum for i, mark in enumerate(scene.marks) if (datum := getattr(mark, "datum", None))}
    visible = [d for d in data.values() if (quantity := document.cell(d.cell).quantity) and quantity.value]
    if not visible:
        return None
    gone = rng.choice(visible)
    name, value = _name(document, gone.cell), document.cell(gone.cell).text
    return _Change(
        {i: [] for i, datum in data.items() if datum.cell == gone.cell},
        f"Draw the missing {gone.mark} for {name}, sized for {value}.",
    )


def _missing_label(scene: Scene, document: Document, rng: Random) -> _Change | None:
    labels = [(i, text) for i, text in _texts(scene, "label") if text.cells and text.cells[0].row >= 0]
    if not labels:
        return None
    i, text = rng.choice(labels)
    return _Change({i: []}, f"Write the missing label {_quote(text)} beside its mark.")


def _garbled_text(scene: Scene, document: Document, rng: Random) -> _Change | None:
    words = [
        (i, text, match)
        for i, text in _texts(scene, "label", "topic", "title", "headline")
        for match in re.finditer("[A-Za-z]{5,}", "\n".join(text.lines))
    ]
    if not words:
        return None
    i, text, match = rng.choice(words)
    letters = list(match[0])
    for at in rng.sample(range(1, len(letters)), max(2, len(letters) // 3)):
        letter = rng.choice([c for c in "abcdeghknprstuvxyz" if c != letters[at].lower()])
        letters[at] = letter.upper() if letters[at].isupper() else letter
    word = "".join(letters)
    wrong = _reworded(text, match.string[: match.start()] + word + match.string[match.end() :])
    return _Change({i: [wrong]}, f'Replace the garbled word "{word}" with "{match[0]}".')


def _invented_number(scene: Scene, document: Document, rng: Random) -> _Change | None:
    if not (values := _values(scene)):
        return None
    _, model = rng.choice(values)
    printed = " ".join(line for mark in scene.marks if isinstance(mark, Text) for line in mark.lines)
    pixels = rasterise(scene)[:, :, :3]
    for _ in range(200):
        number = re.sub("[0-9]", lambda _: rng.choice("123456789"), model.lines[0])
        x, y = rng.uniform(0.05, 0.95) * scene.width, rng.uniform(0.05, 0.95) * scene.height
        stray = replace(_reworded(model, number), x=x, y=y, cells=())
        room = line_boxes(stray)[0].inset(-model.size, -model.size / 2)
        if number in printed or min(room.x, room.y, scene.width - room.right, scene.height - room.bottom) < 0:
            continue
        # On a plain patch and in a colour that shows there: a fault that nobody can read teaches nothing.
        patch = pixels[int(room.y) : int(room.bottom), int(room.x) : int(room.right)]
        if (patch.max(axis=(0, 1)) - patch.min(axis=(0, 1))).max() < 24:
            stray.color = legible(model.color, "#" + bytes(patch[0, 0]).hex())
            last = len(scene.marks) - 1
            return _Change({last: [scene.marks[last], stray]}, f'Remove the stray number "{number}".')
    return None


def _swapped_values(scene: Scene, document: Document, rng: Random) -> _Change | None:
    def comparable(a: CellRef, b: CellRef) -> bool:
        return (a.table, a.column) == (b.table, b.column) and a.row != b.row

    return _swap(_values(scene), comparable, "values", document, rng)


def _swapped_legend(scene: Scene, document: Document, rng: Random) -> _Change | None:
    entries = [
        (i, text)
        for i, text in _texts(scene, "label")
        if text.cells
        and text.cells[0].row < 0
        and text.cells[0].column in document.tables[text.cells[0].table].value_columns
    ]
    return _swap(entries, lambda a, b: a.table == b.table, "legend entries", document, rng)


def _swap(
    texts: list[tuple[int, Text]],
    comparable: Callable[[CellRef, CellRef], bool],
    what: str,
    document: Document,
    rng: Random,
) -> _Change | None:
    pairs = [
        (one, other)
        for one, other in combinations(rng.sample(texts, min(len(texts), 60)), 2)
        if one[1].lines != other[1].lines and comparable(one[1].cells[0], other[1].cells[0])
    ]
    if not pairs:
        return None
    (_, a), (_, b) = rng.choice(pairs)
    instruction = f"Swap the {what} {_quote(a)} and {_quote(b)}"
    if a.cells[0].row >= 0:
        instruction += f", so that {_name(document, a.cells[0])} shows {_quote(a)}"
    # A value may be printed twice, on its slice and in the key. Both change, so the instruction is exact.
    other = {a.cells: b, b.cells: a}
    swapped: dict[int, list[Mark]] = {
        i: [_reworded(text, "\n".join(other[text.cells].lines))] for i, text in texts if text.cells in other
    }
    return _Change(swapped, instruction + ".")


def _texts(scene: Scene, *roles: str) -> list[tuple[int, Text]]:
    return [(i, mark) for i, mark in enumerate(scene.marks) if isinstance(mark, Text) and mark.role in roles]


def _values(scene: Scene) -> list[tuple[int, Text]]:
    return [(i, t) for i, t in _texts(scene, "value") if t.cells and re.search("[0-9]", t.lines[0])]


def _reworded(text: Text, words: str) -> Text:
    return replace(text, lines=tuple(words.split("\n")), spans=())


def _quote(text: Text) -> str:
    return f'"{" ".join(text.lines)}"'


def _name(document: Document, cell: CellRef) -> str:
    table = document.tables[cell.table]
    label, column = table.label(cell.row), table.columns[cell.column].name
    return f'"{label}" ({column})' if label and len(table.value_columns) > 1 else f'"{label or column}"'


_PLANTERS: dict[Kind, Callable[[Scene, Document, Random], _Change | None]] = {
    "wrong_length": _wrong_length,
    "wrong_digit": _wrong_digit,
    "missing_mark": _missing_mark,
    "missing_label": _missing_label,
    "garbled_text": _garbled_text,
    "invented_number": _invented_number,
    "swapped_values": _swapped_values,
    "swapped_legend": _swapped_legend,
}
