"""What a rule draws on: a pen with the kit's type and inks, and a record of the art and what it claims."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.pen import Anchor, Pen
from showtable.tools.vector.chart.sums import total_of
from showtable.tools.vector.kits.coloring import Coloring
from showtable.tools.vector.kits.format.kit import Area, Kind, Layout, Settings
from showtable.tools.vector.scene import Align, Box, Datum, Derived, Group, Point, Rect, Shape, Tick
from showtable.tools.vector.scene.colors import fade, is_dark
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.fitting import Block, block
from showtable.tools.vector.text.measure import min_width

SMALLEST_LABEL = 18
_BEFORE_SECOND = 8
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
    derived: Derived | None = None
    """The sum that the note gives."""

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
    cramped: float = 0
    """How far the marks and labels fall short of a good size, so that another layout may serve better."""
    blemish: str = ""
    """Why the page is true but poor, and so is drawn only for someone who asks for this kit."""
    stacked: bool = False
    """A row's second figure stands under its value, and not after it."""
    encodes: str = ""
    """Takes the place of the kit's own sentence."""

    @property
    def kit(self) -> Settings:
        return self.layout.settings

    @property
    def coloring(self) -> Coloring:
        return Coloring(self.kit, self.frame, self.kind, self.on.ground)

    def figure(self, value: Value, size: float, width: float = 1e9, signed: bool = False) -> Block:
        """With room for the row's second figure, if it has one."""
        if size < 26:  # small, a display face is misread
            main = self.words(value.text, size, 700)
        else:
            main = block(value.text, self.kit.display, size, width, 1.1)
        if not (second := self._second(value, size)):
            return main
        if self.stacked:
            return main._replace(w=max(main.w, second[1].w), h=main.h + second[1].h)
        return main._replace(w=main.w + _BEFORE_SECOND + second[1].w)

    def _second(self, value: Value, size: float) -> tuple[Value, Block] | None:
        cells = (item.extras[0] for item in self.frame.items if item.extras and item.values[0] is value)
        if (cell := next(cells, None)) is None or self.typeset.document.cell(cell.ref).missing:
            return None
        return cell, self.words(f"({cell.text})", min(max(round(size * 0.58), SMALLEST_LABEL), 28), 500)

    def value(
        self,
        value: Value,
        text: Block,
        x: float,
        y: float,
        align: Align = "left",
        at: Anchor = "top",
        **ties: Any,
    ) -> Box:
        if not (second := self._second(value, text.size)):
            return Pen.value(self, value, text, x, y, align, at, **ties)
        (cell, small), ink = second, ties.get("color")
        box = self.put(text._replace(lines=()), x, y, align=align, at=at)
        if self.stacked:
            Pen.value(self, value, text._replace(h=text.h - small.h), box.cx, box.y, "center", **ties)
            self.put(small, box.cx, box.bottom, ink, "center", "bottom", "value", cells=(cell.ref,))
        else:
            Pen.value(self, value, text, box.x, box.y, **ties)
            level = box.cy + (text.size - small.size) * 0.3  # nearly on the value's baseline
            self.put(small, box.right, level, ink, "right", "middle", "value", cells=(cell.ref,))
        self.spots[value.ref] = box
        return box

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
        said, derived = " ".join(remark.text for remark in asked), None
        for pair in (run for run in self.frame.sums if len(run) == 2 and not said):
            lesser, greater = sorted(pair, key=lambda head: head.values[0].number or 0)
            if item is greater and len(lesser.text) <= 24:  # a whole has no place for a bracket
                total, derived = total_of(self.frame, self, pair)
                said = f"Together with “{lesser.text}”: {total}"
        note = self.words(said, max(size - 4, SMALLEST_LABEL), 400, width)
        return Tag(item, figure, label, note, indent, derived) if label and figure.w <= width else None

    def write(
        self, tag: Tag, x: float, top: float, align: Align, area: Area, anchor: Point | None = None
    ) -> None:
        item, value, ink = tag.item, tag.item.values[0], self.ink(area, tag.item)
        if tag.indent and align == "right":  # the figure stays by its leader
            middle = top + tag.head / 2
            self.value(value, tag.figure, x, middle, align, "middle", color=ink, anchor=anchor)
            self.name(item, tag.label, x - tag.indent, middle, align, "middle", color=ink, anchor=anchor)
        elif tag.indent:
            left = x - tag.w * {"left": 0, "center": 0.5, "right": 1}[align]
            x, align, middle = left, "left", top + tag.head / 2
            self.value(value, tag.figure, x, middle, at="middle", color=ink, anchor=anchor)
            self.name(item, tag.label, x + tag.indent, middle, at="middle", color=ink, anchor=anchor)
        else:
            self.value(value, tag.figure, x, top, align, color=ink, anchor=anchor)
            self.name(item, tag.label, x, top + tag.figure.h, align, color=ink, anchor=anchor)
        self.put(tag.note, x, top + tag.head, ink, align, role="note", derived=tag.derived)
        self.noted(value.ref)

    def noted(self, cell: CellRef) -> None:
        self.frame.remarks = [remark for remark in self.frame.remarks if remark.cell != cell]

    def ink(self, area: Area, item: Head, value: Value | None = None) -> str:
        """Words take the accent only where it cannot be taken for the colour of another mark."""
        if len(item.values) == 1:
            lit = "subject" in (item.emphasis, item.values[0].emphasis) and not self.coloring.opposes(item)
        elif value is None or self.coloring.by_depth:
            lit = item.emphasis == "subject" and self.coloring.accent_is_free
        else:
            series = self.frame.series[item.values.index(value)]
            lit = series.emphasis == "subject" and "subject" in (item.emphasis, value.emphasis)
        return (item.color or area.accent) if lit else area.ink

    def is_banded(self, item: Head) -> bool:
        """Where colour is spent on the series, a row that alone is the subject stands on a band."""
        lit = [each for each in self.frame.items if each.emphasis == "subject"]
        return len(item.values) > 1 and len(lit) == 1 and lit[0] is item and not self.coloring.by_depth

    def band(self, box: Box) -> None:
        light = fade("#ffffff", 0.1 if is_dark(self.on.ground) else 0.55)
        self.under.insert(0, Rect(*box, (14, 14, 14, 14), fill=light))

    def mark(
        self, value: Value, datum: Datum, claim: Shape, art: Sequence[Shape | Group], ink: float | None = None
    ) -> None:
        self.drawn.append(Drawn(Group((claim, *art), datum=datum), value, ink))
        self.occupy(bounds(claim))

    def occupy(self, box: Box) -> None:
        self.marks.append(Rect(*box, track=IN_THE_WAY))


def shortfall(size: float, enough: float) -> float:
    return max(1 - size / enough, 0)


def lettered(area: Area, ink: str) -> Area:
    """For words on a mark, which have one ink."""
    return Area(area.box, ink, ink, ink, None, None)
