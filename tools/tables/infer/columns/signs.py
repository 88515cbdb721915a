"""Falls that are typed as an arrow, a word or a column of directions, rather than a minus sign."""

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.measures import is_generic, names_change
from showtable.tools.tables.infer.rows.wording import direction_of
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.quantity import Figure, Figures
from showtable.tools.tables.vocabulary import terms

_LEVEL, _ABOVE_ZERO = terms("columns.standing"), terms("rows.above_zero")


def signed(figures: Figures, block: Block, roles: list[Role], column: int) -> Figures:
    """Put a fall into the value, but not the arrow that merely says a level has fallen."""
    name = block.names[column]
    trends = {figure.trend for figure in figures if figure}
    neighbour = direction_column(block, roles, column)
    if neighbour is None and -1 not in trends and not any(figure and figure.arrow for figure in figures):
        return figures
    change = names_change(name)
    if _has_triangles_for_minus(block, column):
        return [f.times(-1) if f and f.arrow and f.value > 0 else f for f in figures]

    def falls(r: int, figure: Figure) -> bool:
        relative = figure.unit in ("%", "pp", "bp") and not _LEVEL.within(name)
        return (
            (neighbour is not None and direction_of(block.rows[r].cells[neighbour]) < 0)
            or (figure.trend < 0 and (1 in trends or change))
            or (figure.arrow < 0 and (change or relative))
        )

    return [f.times(-1) if f and f.value > 0 and falls(r, f) else f for r, f in enumerate(figures)]


def direction_column(block: Block, roles: list[Role], column: int) -> int | None:
    """The neighbouring column of Up and Down that holds this one's signs."""
    name = block.names[column]
    for c in (column + 1, column - 1):
        if not 0 <= c < len(roles) or roles[c] != "text":
            continue
        # A trend beside a value says where the value is going, not which side of zero it is on.
        sides = (
            set(block.column(c))
            if direction_of(block.rows[0].cells[c]) and roles.count("value") == 1
            else set()
        )
        if len(sides) == 2 and sum(map(direction_of, sides)) == 0 and any(map(_ABOVE_ZERO.matches, sides)):
            return c
        if names_change(name) or (is_generic(name) and "trend" not in block.names[c].lower()):
            texts = block.column(c)
            directions = [text for text in texts if direction_of(text)]
            if len(directions) * 2 >= len(texts) and set(directions) != {"-"}:
                return c
    return None


def _has_triangles_for_minus(block: Block, column: int) -> bool:
    """Japanese and Korean accounts put ▲ or △ before a loss, and nothing before a gain."""
    marks = {text[:1] for text in block.column(column)}
    eastern = any(letter >= "\u3040" and letter.isalpha() for name in block.names for letter in name)
    return eastern and bool(marks & set("▲△")) and not marks & set("▼▽-−")
