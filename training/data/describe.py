"""A drawing in words: the rationale and the description that the rewriter learns to write."""

from collections.abc import Iterator, Sequence

from showtable.tools.hybrid.request import color_name, place_of
from showtable.tools.hybrid.spread import Spread
from showtable.tools.rewriter import Rewriting
from showtable.tools.tables.model import Table
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.design import Composition
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.kits.choose import kit_text
from showtable.tools.vector.kits.format.kit import Layout, Rule, read_kit
from showtable.tools.vector.scene import Text

_PLACES: dict[Composition, str] = {
    "banner": "across the top",
    "sidebar": "in a sidebar",
    "poster": "large and centred",
    "split": "on a colour block",
}
_RULES: dict[Rule, tuple[str, str]] = {
    "stretch": (
        "objects drawn out like a bar chart",
        "Lengths from one baseline are the easiest to compare.",
    ),
    "repeat": ("a pictogram of equal units", "Amounts can be counted out in rows."),
    "divide": ("vessels filled like stacked bars", "Shares can fill a vessel."),
    "slice": ("round objects cut like a pie chart", "Shares can be cut from something round."),
    "scale": ("objects sized like a bubble chart", "A few amounts can be one object at several sizes."),
    "trace": ("a landscape whose edge is a line chart", "Values over time make a skyline."),
}


def describe(drawing: Drawing, topic: str) -> Rewriting:
    """Every figure in it is a cell: a computed headline would teach a small model to make numbers up."""
    if drawing.design.kit:
        return _kit_picture(drawing, read_kit(kit_text(drawing.design.kit)), topic)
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


def _kit_picture(drawing: Drawing, layouts: Sequence[Layout], topic: str) -> Rewriting:
    """From what the kit declares and where its page puts things, so a new kit needs no words here."""
    [scene], [frame] = drawing.scenes, drawing.frames
    spread = Spread(scene, scene.height, illustrated=True)
    shaped = min(layouts, key=lambda each: abs(each.size[0] / each.size[1] - scene.width / scene.height))
    # The foot opens with what the marks encode, which for separate percentages is not the kit's own sentence.
    *_, foot = (mark for mark in scene.marks if isinstance(mark, Text) and mark.role == "note")
    kit, encodes = shaped.settings, " ".join(foot.lines).partition(". ")[0].rstrip(".")
    world, (form, reason) = kit.subjects.partition(",")[0].strip() or "everyday things", _RULES[kit.rule]
    colors = _listed(list(dict.fromkeys(map(color_name, kit.palette or kit.colors)))[:4])
    lit = f", with the leading one in {color_name(kit.accent)}" if drawing.plan.page.words.focus else ""
    rationale = f"The {world} theme has objects that can be the marks. {reason} {encodes}."
    sentences = [
        f'An illustrated {world} scene with the title "{topic}" at {place_of(spread.title_box, spread.page)}'
        f" on {color_name(spread.ground(spread.title_box))}.",
        f"Its objects are the marks, and stand across {place_of(spread.marks_box, spread.page)}"
        f" against {color_name(spread.ground(spread.marks_box))}. {encodes}.",
        *_table_sentences(frame.table, form),
        f"The marks are {colors}{lit}. The art is flat and crisp, shaded from one light.",
    ]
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
