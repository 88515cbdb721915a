"""Whether a design, from a person or a model, draws this table wholly and honestly."""

from showtable.tools.tables.model import Document
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.frame import PRINTS_EVERY_ROW, frames_of, rows_of
from showtable.tools.vector.scene.icons import has_icon
from showtable.tools.vector.story.verify import headline_fault


def design_fault(design: Design, document: Document, topic: str = "") -> str | None:
    """The first thing wrong with the design, in words that say how to mend it."""
    if design.theme not in THEMES:
        return f"There is no theme {design.theme!r}. The themes are {', '.join(THEMES)}."
    for icon in (design.motif, *(choice.icon for choice in design.icons)):
        if icon and not has_icon(icon):
            return f"There is no icon {icon!r}. Use another, or none."
    for index, panel in enumerate(design.panels):
        if fault := _reference_fault(panel, document):
            return f"Panel {index}: {fault}."
    for at, table in enumerate(document.tables):
        drawn = {row for panel in design.panels if panel.table == at for row in rows_of(table, panel)}
        if left_out := set(range(len(table.rows))) - drawn:
            return f"No panel draws {table.label(min(left_out))!r} of table {at}. Every row must be shown."
    for panel, frame in zip(design.panels, frames_of(document, design), strict=True):
        if panel.transpose and (
            panel.form in PRINTS_EVERY_ROW or frame.extras or any(h.group or h.rank for h in frame.series)
        ):
            return (
                f"Panel {frame.index}: only a chart with no text columns, groups or ranks can be transposed."
            )
        if panel.sort and frame.order not in ("none", "rank"):
            return f"Panel {frame.index}: do not sort categories that have an order of their own."
        if wanted := FORMS[panel.form].unmet(frame, document.tables[panel.table]):
            return f"Panel {frame.index}: the form {panel.form!r} needs {wanted}."
    return headline_fault(design.headline, document, topic) if design.headline else None


def _reference_fault(panel: Panel, document: Document) -> str | None:
    if panel.table >= len(document.tables):
        return f"there is no table {panel.table}; the input has {len(document.tables)}, counted from 0"
    table = document.tables[panel.table]
    if not set(panel.columns) <= set(table.value_columns) or len(set(panel.columns)) < len(panel.columns):
        return f"its columns must be different ones from the value columns, {table.value_columns}"
    if not set(panel.groups) <= set(range(len(table.groups))):
        return f"its table has {len(table.groups)} row groups, counted from 0"
    return None
