"""Planted faults that keep a cell's digits, or look harmless, and still make the picture false."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from showtable.tools.tables.model import Document
from showtable.tools.vector.faults import Planted
from showtable.tools.vector.scene import Scene, Text

_SCALED = re.compile(r"(?<=\d) ?(?:[kKMB]|bn|[mb]illion)\b")


def wrong_scale(scene: Scene, document: Document, rng: Random) -> Planted | None:
    """`$4.6` for `$4.6M`, or `412M` for `412`."""
    if any("mn" in (column.unit or "") for table in document.tables for column in table.columns):
        return None  # under a heading in millions, either spelling is true
    return _misprint(
        scene, rng, lambda t: _SCALED.sub("", t) if _SCALED.search(t) else re.sub(r"\d$", r"\g<0>M", t)
    )


def wrong_unit(scene: Scene, document: Document, rng: Random) -> Planted | None:
    """`€4.6` for `$4.6`, or `$46` for `46%`."""
    swaps = str.maketrans("$€£", "€$$")
    return _misprint(scene, rng, lambda text: re.sub(r"^([\d.]+)%$", r"$\1", text.translate(swaps)))


def wrong_subject(scene: Scene, document: Document, rng: Random) -> Planted | None:
    """A headline that gives one row's figure to another."""
    table = document.tables[0]
    rows = {
        table.label(i): [row.cells[c].text for c in table.value_columns if row.cells[c].quantity]
        for i, row in enumerate(table.rows)
    }
    claims = [
        f"{label} stands at {cell}"
        for label, own in rows.items()
        for cells in rows.values()
        for cell in cells[:1]
        if own and 0 < len(label) < 30 and not any(cell in text for text in (label, *own))
    ]
    return _headline(scene, rng.choice(claims)) if claims else None


def round_invention(scene: Scene, document: Document, rng: Random) -> Planted | None:
    return _headline(scene, rng.choice(("Now up 100%", "A gain of 200%", "Some 5,000 took part")))


def _misprint(scene: Scene, rng: Random, change: Callable[[str], str]) -> Planted | None:
    values = [t for t in _texts(scene, "value") if t.cells and change(t.lines[0]) != t.lines[0]]
    if not values:
        return None
    text = rng.choice(values)
    return _reword(scene, text, replace(text, lines=(change(text.lines[0]), *text.lines[1:]), spans=()))


def _headline(scene: Scene, words: str) -> Planted | None:
    if not (headlines := _texts(scene, "headline")):
        return None
    text = headlines[0]
    size = text.size * min(1, max(map(len, text.lines)) / len(words))
    return _reword(scene, text, replace(text, lines=(words,), size=size, spans=()))


def _texts(scene: Scene, role: str) -> list[Text]:
    return [mark for mark in scene.marks if isinstance(mark, Text) and mark.role == role]


def _reword(scene: Scene, right: Text, wrong: Text) -> Planted:
    marks = [wrong if mark is right else mark for mark in scene.marks]
    mend = f'Change "{" ".join(wrong.lines)}" to "{" ".join(right.lines)}".'
    return Planted(replace(scene, marks=marks), mend)
