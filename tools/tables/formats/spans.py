"""Merged cells, for HTML and workbooks."""

from typing import NamedTuple

from showtable.tools.tables.blocks.header import has_values
from showtable.tools.tables.formats.grid import Line, trimmed
from showtable.tools.tables.limits import Budget


class Span(NamedTuple):
    """`bottom` and `right` are one past the end."""

    top: int
    left: int
    bottom: int
    right: int


def spread(lines: list[Line], spans: list[Span], budget: Budget) -> list[Line]:
    """Repeat a merged cell down its rows. Across columns only a header is, lest a value count twice."""
    filled = [sum(map(bool, line.cells)) for line in lines]
    # A span over a row of names is a header too, though a workbook has no way to say so.
    declared = any(line.header for line in lines)
    figures_start = 0 if declared else next((r for r, line in enumerate(lines) if has_values(line.cells)), 0)
    budget.foresee(sum((s.bottom - s.top) * (s.right - s.left) for s in spans))
    for top, left, bottom, right in sorted(spans):
        line = lines[top]
        if not (text := "".join(line.cells[left : left + 1])):
            continue
        if filled[top] == 1 and left == 0 and right > 1 and bottom == top + 1:
            lines[top] = line._replace(strong=True)
            continue
        if right - left > 1 and top + 1 < min(len(lines), figures_start):
            lines[top] = line._replace(header=True)
            lines[top + 1] = lines[top + 1]._replace(header=True)
        end = right if lines[top].header else left + 1
        for r in range(top, bottom):
            cells = lines[r].cells
            if end > len(cells):
                budget.spend([""] * (end - len(cells)))
                cells += [""] * (end - len(cells))
            cells[left:end] = [text] * (end - left)
    for line in lines:
        trimmed(line.cells)
    return lines
