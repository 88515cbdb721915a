"""A drawing in words: the rationale and the description that the rewriter learns to write."""

from collections.abc import Iterator, Sequence

from showtable.tools.rewriter import Rewriting
from showtable.tools.tables.model import Table
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.design import Composition
from showtable.tools.vector.drawing import Drawing

_PLACES: dict[Composition, str] = {
    "banner": "across the top",
    "sidebar": "in a sidebar",
    "poster": "large and centred",
    "split": "on a colour block",
}


def describe(drawing: Drawing, topic: str) -> Rewriting:
    """Every figure in it is a cell: a computed headline would teach a small model to make numbers up."""
    reasons = {
        FORMS[frame.form].about: each.reason
        for frame in drawing.frames
        for each in drawing.forms(frame.index)
        if each.form == frame.form
    }
    rationale = " ".join(f"Here {reason}, which suits {form}." for form, reason in reasons.items())
    place = _PLACES[drawing.design.composition or "banner"]
    sentences = [f'An infographic with the title "{topic}" {place}.']
    for index, table in enumerate(drawing.document.tables):
        names = dict.fromkeys(
            FORMS[frame.form].about for frame in drawing.frames if frame.binding.table == index
        )
        sentences += _table_sentences(table, _listed(list(names)))
    sentences.append(f"The look is {drawing.plan.page.theme.mood}.")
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
