"""A Design in words: the rationale and the description that the rewriter learns to write."""

from collections.abc import Iterator, Sequence

from showtable.tools.rewriter import Rewriting
from showtable.tools.tables.model import Document, Table
from showtable.tools.vector.design import Composition, Design, Form
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.chart.forms import FORMS

_REASONS: dict[str, tuple[Form, ...]] = {
    "Items differ on one measure": (
        "bars",
        "lollipops",
        "columns",
        "vessels",
        "pictograms",
        "bubbles",
        "rose",
    ),
    "Each stage is smaller than the last": ("funnel",),
    "Each value is a share on its own": ("rings", "gauges", "waffles", "filled_icons", "arcs"),
    "The values make up one whole": ("donut", "waffle", "treemap", "silhouette"),
    "Several series share a unit": ("grouped_bars", "grouped_columns", "heat"),
    "Each item has two values to compare": ("dumbbell", "slope"),
    "Each category splits into parts": ("stacked_bars", "stacked_columns", "rating_bars", "donuts"),
    "The values run over time": ("lines", "area", "timeline"),
    "The figures share no scale": ("multiples", "figures", "medallions", "orbit", "cards", "table"),
}
REASON = {form: reason for reason, forms in _REASONS.items() for form in forms}
_PLACES: dict[Composition, str] = {
    "banner": "across the top",
    "sidebar": "in a sidebar",
    "poster": "large and centred",
    "split": "on a colour block",
}


def describe(document: Document, design: Design, topic: str) -> Rewriting:
    """Every figure in it is a cell: a computed headline would teach a small model to make numbers up."""
    forms = dict.fromkeys(panel.form for panel in design.panels)
    rationale = " ".join(f"{REASON[form]}, which suits {FORMS[form].about}." for form in forms)
    sentences = [f'An infographic with the title "{topic}" {_PLACES[design.composition]}.']
    for index, table in enumerate(document.tables):
        names = dict.fromkeys(FORMS[panel.form].about for panel in design.panels if panel.table == index)
        sentences += _table_sentences(table, _listed(list(names)))
    sentences.append(f"The look is {THEMES[design.theme].mood}.")
    return Rewriting(rationale, " ".join(sentences))


def _table_sentences(table: Table, form: str) -> Iterator[str]:
    """Cells keep their order and take no quotes or commas, so a small model can copy their tokens."""
    first, *others = (column.name for column in table.columns)
    heading = f" headed {table.title}" if table.title else ""
    names = " against ".join(filter(None, (first, " then ".join(others))))
    yield f"It uses {form}{heading} to show {names}."
    in_column = any(column.role == "group" for column in table.columns)
    leading = [i for i in range((table.label_column or 0) + 1) if i not in table.value_columns]
    group = ""
    for row in table.rows:
        if row.group not in ("", group) and not in_column:
            yield f"Next comes {row.group}."
        group = row.group
        subject = ": ".join(row.cells[i].text for i in leading if row.cells[i].text)
        rest = " then ".join(cell.text or "nothing" for i, cell in enumerate(row.cells) if i not in leading)
        yield f"{subject or 'One row'} reads {rest or 'nothing'}."


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
