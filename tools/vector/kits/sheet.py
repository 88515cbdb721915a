"""What a rule draws on: a pen with the kit's type and inks, and a record of the art and what it claims."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Area, Kind, Layout, Settings
from showtable.tools.vector.scene import Align, Box, Datum, Group, Point, Rect, Shape, Tick
from showtable.tools.vector.scene.colors import is_dark, mix
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.fitting import Block, block
from showtable.tools.vector.text.measure import min_width

SMALLEST_LABEL = 18
_ALIKE, _DISTINCT = 20, 170  # distances in RGB
IN_THE_WAY = "kit"
"""The `track` of a stand-in that keeps notes off the art. It is not drawn."""


class Drawn(NamedTuple):
    """One mark. Its group's first member is the unpainted shape that the art claims to fill."""

    group: Group
    value: Value
    ink: float | None = None
    """The area that its art should cover. Without one, its length is measured."""


class Tag(NamedTuple):
    """A value with its label and any note: side by side, or one over the other."""

    item: Head
    figure: Block
    label: Block
    note: Block
    indent: float
    """From the figure's left edge to the label's. Zero if the label is below."""

    @property
    def w(self) -> float:
        return max(self.figure.w, self.indent + self.label.w, self.note.w)

    @property
    def h(self) -> float:
        return self.head + self.note.h

    @property
    def head(self) -> float:
        return max(self.figure.h, self.label.h) if self.indent else self.figure.h + self.label.h


@dataclass(slots=True, kw_only=True)
class Sheet(Pen):
    layout: Layout
    frame: Frame
    kind: Kind
    under: list[Shape | Group] = field(default_factory=list)
    drawn: list[Drawn] = field(default_factory=list)
    over: list[Shape | Group] = field(default_factory=list)
    key: tuple[str, Tick] | None = None
    """What one unit stands for."""
    outline: list[Point] = field(default_factory=list)
    """The edge that a landscape claims to fill."""
    cramped: bool = False
    """The scenery has shortened the marks, so another layout may serve better."""
    encodes: str = ""
    """Takes the place of the kit's own sentence."""

    @property
    def kit(self) -> Settings:
        return self.layout.settings

    def figure(self, value: Value, size: float, width: float = 1e9, signed: bool = False) -> Block:
        if size < 26:  # small, a display face is misread
            return self.words(value.text, size, 700)
        return block(value.text, self.kit.display, size, width, 1.1)

    def label(self, item: Head, size: float, width: float, most_lines: int = 4) -> Block | None:
        """None if a word would be broken, or there would be too many lines."""
        font = self.words("", size, 600).font
        found = block(item.text, font, size, width, 1.16)
        if len(found.lines) > 1 and (
            len(found.lines) > most_lines or min_width(item.text, font, size) > width
        ):
            return None
        return found

    def labels(self, size: float, width: float, most_lines: int = 4) -> list[Block] | None:
        blocks = []
        for item in self.frame.items:
            if (found := self.label(item, size, width, most_lines)) is None:
                return None
            blocks.append(found)
        return blocks

    def tag(self, item: Head, large: float, size: float, width: float, indent: float = 0) -> Tag | None:
        figure, label = self.figure(item.values[0], large), self.label(item, size, max(width - indent, 1), 5)
        asked = (
            remark for remark in self.frame.remarks if remark.cell == item.values[0].ref and remark.about
        )
        note = self.words(
            " ".join(remark.text for remark in asked), max(size - 4, SMALLEST_LABEL), 400, width
        )
        return Tag(item, figure, label, note, indent) if label and figure.w <= width else None

    def write(
        self, tag: Tag, x: float, top: float, align: Align, area: Area, anchor: Point | None = None
    ) -> None:
        item, value, ink = tag.item, tag.item.values[0], self.ink(area, tag.item)
        if tag.indent:
            left = x - tag.w * {"left": 0, "center": 0.5, "right": 1}[align]
            x, align, middle = left, "left", top + tag.head / 2
            self.value(value, tag.figure, x, middle, at="middle", color=ink, anchor=anchor)
            self.name(item, tag.label, x + tag.indent, middle, at="middle", color=ink, anchor=anchor)
        else:
            self.value(value, tag.figure, x, top, align, color=ink, anchor=anchor)
            self.name(item, tag.label, x, top + tag.figure.h, align, color=ink, anchor=anchor)
        self.put(tag.note, x, top + tag.head, ink, align, role="note")
        self.noted(value.ref)

    def noted(self, cell: CellRef) -> None:
        self.frame.remarks = [remark for remark in self.frame.remarks if remark.cell != cell]

    def ink(self, area: Area, item: Head, value: Value | None = None) -> str:
        lit = item.emphasis == "subject" or (value or item.values[0]).emphasis == "subject"
        if len(item.values) > 1 and value is None:
            lit = item.emphasis == "subject"
        return area.accent if lit else area.ink

    def mark(
        self, value: Value, datum: Datum, claim: Shape, art: Sequence[Shape | Group], ink: float | None = None
    ) -> None:
        self.drawn.append(Drawn(Group((claim, *art), datum=datum), value, ink))
        self.occupy(bounds(claim))

    def occupy(self, box: Box) -> None:
        self.marks.append(Rect(*box, track=IN_THE_WAY))

    def item_colors(self) -> list[str]:
        """For one series: the kit's ramp from first to last, with the accent on the subject."""
        kit, items = self.kit, self.frame.items
        total = sum(self.frame.numbers) if self.kind == "wholes" else 100 if self.kind == "percentages" else 0
        spent = [item for item in items if not (item.kind == "other" and kit.muted)]
        ramp = iter(kit.palette * len(items) if kit.palette else steps(kit.colors, len(spent)))
        own = [kit.muted if item.kind == "other" and kit.muted else next(ramp) for item in items]

        def is_lit(item: Head) -> bool:
            small = (item.values[0].number or 0) <= kit.accent_most * total or not total
            chosen = small or self.frame.chosen_emphasis
            return chosen and "subject" in (item.emphasis, item.values[0].emphasis)

        lit = list(map(is_lit, items))
        if kit.palette and any(lit):  # only the subject may look like the accent, so a twin takes its colour
            spare = next((c for c in (own[lit.index(True)], *kit.palette) if not alike(c, kit.accent)), None)
            own = [spare if spare and alike(color, kit.accent) else color for color in own]
        return [item.color or (kit.accent if on else c) for item, on, c in zip(items, lit, own, strict=True)]

    def series_colors(self) -> list[str]:
        kit, first = self.kit, self.kit.colors[0]
        paler = is_dark(first) or is_dark(self.on.ground)
        pair: Sequence[str] = (
            kit.pair if len(kit.pair) == 2 else (first, mix(first, "#ffffff" if paler else "#000000", 0.55))
        )
        if self.frame.series_order == "time" and (kit.later == "first" or len(kit.pair) < 2):
            pair = pair[::-1]
        if any(head.emphasis == "subject" for head in self.frame.series):  # the other must not look like it
            furthest = max(pair, key=lambda color: _apart(color, kit.accent))
            pair = tuple(color if _apart(color, kit.accent) > _DISTINCT else furthest for color in pair)
        return [
            head.color or (kit.accent if head.emphasis == "subject" else color)
            for head, color in zip(self.frame.series, pair, strict=True)
        ]

    def value_colors(self) -> list[list[str]]:
        if len(self.frame.series) == 1:
            return [[color] for color in self.item_colors()]
        pair = self.series_colors()
        if any(item.color for item in self.frame.items):
            raise Misfit("with two series, colour tells the series apart, so a row cannot have its own")
        return [pair] * len(self.frame.items)


def _apart(one: str, other: str) -> float:
    return dist(bytes.fromhex(one[1:7]), bytes.fromhex(other[1:7]))


def alike(one: str, other: str) -> bool:
    return _apart(one, other) < _ALIKE


def steps(colors: Sequence[str], count: int) -> list[str]:
    """Evenly along a ramp."""
    places = ((len(colors) - 1) * n / max(count - 1, 1) for n in range(count))
    return [mix(colors[int(at)], colors[min(int(at) + 1, len(colors) - 1)], at % 1) for at in places]


def lettered(area: Area, ink: str) -> Area:
    """For words on a mark, which have one ink."""
    return Area(area.box, ink, ink, ink, None, None)
