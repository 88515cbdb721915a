"""Faults in what is printed, and in where it stands."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from random import Random

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.faults.change import Change, name_of
from showtable.tools.vector.scene import Mark, Scene, Text
from showtable.tools.vector.scene.colors import legible
from showtable.tools.vector.scene.points import data_of
from showtable.tools.vector.text.measure import line_boxes


def with_wrong_digit(right: str, rng: Random) -> str:
    at = rng.choice([match.start() for match in re.finditer("[0-9]", right)])
    leading = not re.search("[0-9]", right[:at])
    return right[:at] + rng.choice([d for d in "0123456789"[leading:] if d != right[at]]) + right[at + 1 :]


def wrong_digit(scene: Scene, document: Document, rng: Random) -> Change | None:
    if not (values := _values(scene)):
        return None
    i, text = rng.choice(values)
    wrong = _reworded(text, with_wrong_digit("\n".join(text.lines), rng))
    name = name_of(document, text.cells[0])
    return Change({i: [wrong]}, f"Change the value for {name} from {_quote(wrong)} to {_quote(text)}.")


def missing_label(scene: Scene, document: Document, rng: Random) -> Change | None:
    labels = [(i, text) for i, text in _texts(scene, "label") if text.cells and text.cells[0].row >= 0]
    across = (datum.across[1] for mark in scene.marks for datum in data_of(mark) if datum.across)
    if not labels or any(document.cell(ref).quantity for ref in across):  # a scatter plot owes no names
        return None
    i, text = rng.choice(labels)
    return Change({i: []}, f"Write the missing label {_quote(text)} beside its mark.")


def garbled_text(scene: Scene, document: Document, rng: Random) -> Change | None:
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
    return Change({i: [wrong]}, f'Replace the garbled word "{word}" with "{match[0]}".')


def invented_number(scene: Scene, document: Document, rng: Random) -> Change | None:
    if not (values := _values(scene)):
        return None
    _, model = rng.choice(values)
    printed = " ".join(line for mark in scene.marks if isinstance(mark, Text) for line in mark.lines)
    pixels = rasterise(scene)[:, :, :3]
    for _ in range(200):
        number = re.sub("[0-9]", lambda _: rng.choice("123456789"), model.lines[0])
        x, y = rng.uniform(0.05, 0.95) * scene.width, rng.uniform(0.05, 0.95) * scene.height
        stray = replace(_reworded(model, number), x=x, y=y, cells=(), anchor=None)
        room = line_boxes(stray)[0].inset(-model.size, -model.size / 2)
        if number in printed or min(room.x, room.y, scene.width - room.right, scene.height - room.bottom) < 0:
            continue
        # On a plain patch and in a colour that shows there: a fault that nobody can read teaches nothing.
        patch = pixels[int(room.y) : int(room.bottom), int(room.x) : int(room.right)]
        if (patch.max(axis=(0, 1)) - patch.min(axis=(0, 1))).max() < 24:
            stray.color = legible(model.color, "#" + bytes(patch[0, 0]).hex())
            last = len(scene.marks) - 1
            return Change({last: [scene.marks[last], stray]}, f'Remove the stray number "{number}".')
    return None


def swapped_values(scene: Scene, document: Document, rng: Random) -> Change | None:
    def comparable(a: CellRef, b: CellRef) -> bool:
        return (a.table, a.column) == (b.table, b.column) and a.row != b.row

    return _swap(_values(scene), comparable, "values", document, rng)


def swapped_legend(scene: Scene, document: Document, rng: Random) -> Change | None:
    entries = [
        (i, text)
        for i, text in _texts(scene, "label")
        if text.cells
        and text.cells[0].row < 0
        and text.cells[0].column in document.tables[text.cells[0].table].value_columns
    ]
    return _swap(entries, lambda a, b: a.table == b.table, "legend entries", document, rng)


def swapped_labels(scene: Scene, document: Document, rng: Random) -> Change | None:
    labels = [(i, text) for i, text in _texts(scene, "label") if text.cells and text.cells[0].row >= 0]
    return _swap(labels, lambda a, b: a[::2] == b[::2], "labels", document, rng)


def wrong_tick(scene: Scene, document: Document, rng: Random) -> Change | None:
    """Two figures of one axis change places."""
    figures = [(i, text, text.tick.scale) for i, text in _texts(scene, "axis") if text.tick]
    pairs = [(a, b) for a, b in combinations(figures, 2) if a[2] == b[2] and a[1].lines != b[1].lines]
    if not pairs:
        return None
    (i, a, _), (j, b, _) = rng.choice(pairs)
    swapped: dict[int, list[Mark]] = {i: [_in_place_of(a, b)], j: [_in_place_of(b, a)]}
    return Change(swapped, f"On the axis, swap {_quote(a)} and {_quote(b)}.")


def _swap(
    texts: list[tuple[int, Text]],
    comparable: Callable[[CellRef, CellRef], bool],
    what: str,
    document: Document,
    rng: Random,
) -> Change | None:
    pairs = [
        (one, other)
        for one, other in combinations(rng.sample(texts, min(len(texts), 60)), 2)
        if _quote(one[1]) != _quote(other[1]) and comparable(one[1].cells[0], other[1].cells[0])
    ]
    if not pairs:
        return None
    (_, a), (_, b) = rng.choice(pairs)
    instruction = f"Swap the {what} {_quote(a)} and {_quote(b)}"
    if what == "values":
        instruction += f", so that {name_of(document, a.cells[0])} shows {_quote(a)}"
    # A value may be printed twice, on its slice and in the key. Both change, so the instruction is exact.
    other = {a.cells: b, b.cells: a}
    swapped: dict[int, list[Mark]] = {
        i: [_in_place_of(text, other[text.cells])] for i, text in texts if text.cells in other
    }
    return Change(swapped, instruction + ".")


def _texts(scene: Scene, *roles: str) -> list[tuple[int, Text]]:
    return [(i, mark) for i, mark in enumerate(scene.marks) if isinstance(mark, Text) and mark.role in roles]


def _values(scene: Scene) -> list[tuple[int, Text]]:
    return [(i, t) for i, t in _texts(scene, "value") if t.cells and re.search("[0-9]", t.lines[0])]


def _reworded(text: Text, words: str) -> Text:
    return replace(text, lines=tuple(words.split("\n")), spans=())


def _in_place_of(text: Text, other: Text) -> Text:
    """The other's words, still tied to its own source, so that only their place is wrong."""
    return replace(text, lines=other.lines, spans=(), cells=other.cells, tick=other.tick)


def _quote(text: Text) -> str:
    return f'"{" ".join(text.lines)}"'
