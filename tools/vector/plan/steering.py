"""Puts a design's highlights, colours, notes, lines and ranges, and the story's focus, into each frame."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.shape.notes import dated_notes
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.frame import (
    LONG_LIST,
    NO_DIFFERENCE,
    TIME,
    Emphasis,
    Frame,
    Head,
    Period,
    Reference,
    Remark,
)
from showtable.tools.vector.chart.words import colors_named
from showtable.tools.vector.design import Color, Design, Line, Note, Range, Rename
from showtable.tools.vector.design.brand import css_color
from showtable.tools.vector.plan.names import same, unknown
from showtable.tools.vector.scene import Scene, Shape
from showtable.tools.vector.scene.icons import has_icon
from showtable.tools.vector.story.doubts import is_ratio_to_one
from showtable.tools.vector.story.words import Words

_UNNAMED = "#9ba1ab"
_WHOLE = re.compile(r"(?<![\d$£€,.])\d{2,4}(?![\w%-]|[.,]\d)")


def names_in(typeset: Typesetter) -> dict[str, str]:
    """Each label, header and group by the spellings that name it: as typed, and as printed."""
    names: dict[str, str] = {}
    for t, table in enumerate(typeset.document.tables):
        refs = [CellRef(t, -1, c) for c in range(len(table.columns))]
        if (label := table.label_column) is not None:
            refs += [CellRef(t, r, label) for r in range(len(table.rows))]
        for ref in refs:
            typed = typeset.document.cell(ref).text
            names |= {same(typeset.cell(ref)): typed, same(typed): typed}
        names |= {same(name): name for name in (*table.groups, table.title)}
    return names


def faults_in(design: Design, names: dict[str, str]) -> Iterator[str]:
    """Whatever the design names that is not there."""
    entries: list[Color | Rename | Note] = [
        *design.colors,
        *design.rename,
        *(n for n in design.notes if n.text),
    ]
    labels = [*(design.highlight or ()), *(entry.label for entry in entries)]
    labels += [
        name
        for name in (*(n.series for n in design.notes if n.text), *(n.column for n in design.lines))
        if name
    ]
    for span in design.ranges:
        labels += [end for end in (span.start, span.end) if _figures(span) is None]
    for label in dict.fromkeys(labels):
        if same(label) not in names:
            yield str(unknown(label, list(names.values()), "row or column"))
    for entry in design.colors:
        try:
            css_color(entry.color)
        except ValueError:
            yield f"{entry.color!r} is not a CSS colour, such as teal or #b5441c."
    for choice in design.icons or ():
        if not has_icon(choice.icon):
            yield f"There is no icon {choice.icon!r}. Use another, or none."


@dataclass
class Steering:
    design: Design
    words: Words
    typeset: Typesetter
    names: dict[str, str]
    icons: dict[str, str] = field(default_factory=dict)
    reworded: Collection[str] = ()

    def __call__(self, frame: Frame) -> None:
        design, heads = self.design, (*frame.items, *frame.series, *frame.asides)
        frame.in_doubt = not self.words.crowns and len(frame.items) <= LONG_LIST
        lined = design.lines or frame.binding.transpose or self.words.unlike
        if frame.series and not lined and is_ratio_to_one(frame.table):
            frame.references.append(Reference(1, NO_DIFFERENCE, unit=frame.unit))
        if design.highlight is None:
            _emphasise(frame, self.words.compared, "compared")
            _emphasise(frame, self.words.focus, "subject")
        for n, label in enumerate(design.highlight or ()):
            for head in self._named(label, heads):
                frame.chosen_emphasis, head.emphasis, head.precedence = True, "subject", n
        if frame.order in ("time", "ordinal") and (said := set(_WHOLE.findall(self.words.headline))):
            frame.told = {item.ref for item in frame.items if item.text in said}
        if frame.chosen_emphasis:
            for item in frame.items:
                for head, value in zip(frame.series, item.values, strict=True):
                    value.emphasis = item.emphasis or head.emphasis
        _color_as_named(frame)
        for entry in design.colors:
            for head in self._named(entry.label, heads):
                head.color = css_color(entry.color)
        if self.icons and all(item.name in self.icons for item in frame.items):
            for item in frame.items:
                item.icon = self.icons[item.name]
        frame.remarks += filter(None, (self._remark(frame, note) for note in design.notes))
        for text, cell in dated_notes(self.typeset.document).items():
            if text in self.reworded:
                continue
            frame.remarks.append(Remark(cell, text, frame.table.label(cell.row)))
        if not (design.notes or design.highlight):
            frame.remarks += [Remark(callout.cell, callout.text) for callout in self.words.callouts[:1]]
        if len(frame.series) == 1 and frame.is_percent and not frame.extras:
            frame.added = list(_added(frame, self.words))
        frame.references += filter(None, (self._line(frame, line) for line in design.lines))
        for span in design.ranges:
            first, last = (self._named(end, frame.items) for end in (span.start, span.end))
            if first and last and first[0].ref and last[-1].ref:
                frame.periods.append(Period(first[0].ref, last[-1].ref, span.text))
            elif (
                (ends := _figures(span)) and frame.series and abs(ends[0]) <= 20 * max(-frame.low, frame.high)
            ):
                frame.references.append(Reference(ends[0], span.text, ends[1], frame.series[0].unit))

    def unmet(self, frames: Sequence[Frame]) -> Iterator[str]:
        """What was asked for, and has no place in these frames."""
        remarks = {remark.text for frame in frames for remark in frame.remarks}
        for note in self.design.notes:
            if note.text not in remarks:
                yield f"{note.label!r} has no value for a note to stand beside. Use --footnote."
        values = {line.value for frame in frames for line in frame.references}
        for line in self.design.lines:
            if line.value not in values:
                yield f"A line at {line.value:g} is far outside the values that are drawn."
        shaded = {text for frame in frames for text in frame.guide_texts}
        for span in self.design.ranges:
            if span.text not in shaded:
                yield f"{span.start}..{span.end} is no run of the chart's categories or of its values."

    def unseen(self, frames: Sequence[Frame], scenes: Sequence[Scene]) -> Iterator[str]:
        """Colours that were asked for, and that no mark of these pages took."""
        shapes = (
            [mark for scene in scenes for mark in scene.marks if isinstance(mark, Shape)]
            if self.design.colors
            else []
        )
        used = {paint[:7] for mark in shapes for paint in (mark.fill, mark.stroke) if isinstance(paint, str)}
        shaded = {head.color for frame in frames if frame.form == "heat" for head in frame.series}
        for entry in self.design.colors:
            if css_color(entry.color) not in used | shaded:
                heads = frames[0].series if len(frames[0].series) > 1 else frames[0].items
                marked = [
                    head.name
                    for head in heads[:3]
                    if frames[0].series and frames[0].form not in ("table", "map")
                ]
                hint = (
                    f"Colour goes by {', '.join(map(repr, marked))} and so on."
                    if marked
                    else "Try --form bars."
                )
                yield f"{entry.label!r} has no mark of its own to colour in this form. {hint}"

    def _line(self, frame: Frame, line: Line) -> Reference | None:
        """On the scale that its value lies nearest. One of another order of size is for another panel."""
        rows, at = frame.table.rows, line.value
        ends = {
            head.unit: pair
            for head, pair in zip(frame.series, frame.extent, strict=True)
            if not line.column or self._named(line.column, [head])
        }
        if bins := [edge for item in frame.items for edge in item.span or ()]:
            ends = {frame.unit: (min(bins), max(bins))}
        dates = [item.time for item in frame.items if frame.order == "time" and item.time is not None]
        dates += [cell.time for row in rows for cell in row.cells if cell.time is not None]
        within = [unit for unit, (low, high) in ends.items() if low <= at <= high]
        if (
            not within
            and not line.column
            and dates
            and min(dates) - (0 if frame.order == "time" else 0.5)
            <= at
            <= max(dates) + (0 if frame.order == "time" else 0.5)
        ):
            return Reference(at, line.text, unit=TIME)
        near = within or [unit for unit, (low, high) in ends.items() if abs(at) <= 20 * max(-low, high)]
        if not near or not frame.items:
            return None
        return Reference(
            at, line.text or self.typeset.number(at, frame.like), unit=near[-1 if frame.table.records else 0]
        )

    def _named(self, label: str, heads: Sequence[Head]) -> list[Head]:
        typed = self.names.get(same(label))
        return [head for head in heads if typed and typed in (head.name, head.group)]

    def _remark(self, frame: Frame, note: Note) -> Remark | None:
        names = [name for name in (note.label, note.series) if name]
        items = [head for name in names for head in self._named(name, frame.rows)]
        series = [head for name in names for head in self._named(name, frame.series)]
        if len(items) + len(series) < len(names) or not frame.items:
            return None
        columns = [n for n, head in enumerate(frame.series) if not series or head is series[0]]
        cells = [item.values[n] for item in items[:1] or frame.items for n in columns]
        lit = [cell for cell in cells if cell.number is not None and cell.emphasis and items]
        drawn = lit or [cell for cell in cells if cell.number is not None] or cells or items[0].extras
        about = (items or series)[0].text
        return Remark(drawn[-1].ref, note.text, about) if drawn else None


def _added(frame: Frame, words: Words) -> Iterator[frozenset[str]]:
    for claim in words.claims:
        if claim.claim == "is" and claim.figure.take in ("share", "sum") and len(claim.figure.rows) > 1:
            rows = [item for item in frame.items if item.name in claim.figure.rows]
            total = sum(item.values[0].number or 0 for item in rows)
            told = all(item.values[0].ref in words.focus and item.values[0].number for item in rows)
            # A share of a total that is not 100 is not the sum of the figures.
            agrees = isinstance(claim.value, float) and abs(total - claim.value) <= (
                0.5 if claim.relation == "equals" else 4
            )
            if told and agrees and len(rows) == len(set(claim.figure.rows)):
                yield frozenset(claim.figure.rows)


def _color_as_named(frame: Frame) -> None:
    """A row called Red would mislead in blue. The few beside it that name no colour are grey."""
    few = frame.items * (len(frame.series) == 1) if len(frame.items) <= 2 * LONG_LIST else []
    for heads in (frame.series, few):
        named = colors_named(head.name for head in heads if head.kind != "other")
        for head in heads if named else ():
            head.color = named.get(head.name, _UNNAMED)
    named = colors_named(frame.table.groups) if len(frame.series) == 1 else {}
    for item in frame.items if named else ():
        item.color = item.color or named.get(item.group)


def _figures(span: Range) -> tuple[float, float] | None:
    try:
        return float(span.start.replace(",", "")), float(span.end.replace(",", ""))
    except ValueError:
        return None


def _emphasise(frame: Frame, cells: Sequence[CellRef], emphasis: Emphasis) -> None:
    """A row or series is emphasised with its cells, unless all of them would be."""
    if not (wanted := set(cells)):
        return
    places = [
        (n, s) for n, item in enumerate(frame.items) for s, v in enumerate(item.values) if v.ref in wanted
    ]
    if not places and len(frame.series) == 1:  # the words may be about a column that is only printed
        places = [(n, 0) for n, item in enumerate(frame.items) if any(v.ref in wanted for v in item.extras)]
    if len(places) == len(frame.items) * len(frame.series) > 1:
        if len(frame.series) == 1 and frame.order == "time":  # the whole run is the subject
            frame.series[0].emphasis = emphasis
        return
    for n, s in places:
        frame.items[n].values[s].emphasis = emphasis
    for heads, lit in ((frame.items, {n for n, _ in places}), (frame.series, {s for _, s in places})):
        for position in lit if len(lit) < len(heads) else ():
            heads[position].emphasis = emphasis
