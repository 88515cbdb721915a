"""Tables whose rows, not their columns, say what is measured: key figures, or metrics across years."""

import re

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.measures import measure_of, names_measures
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.units import CLOSING_SYMBOL, Unit, stated_unit
from showtable.tools.tables.vocabulary import terms

_MOST_SUBJECTS = 60
_NAME_IN_BRACKETS = re.compile(r"\([A-Z]{1,3}\)$|\([^()]*[1-9][^()]*\)$")
_VAGUE_HEADER = terms("columns.vague")
_VAGUE = ("", "count", "money", "year", "month", "week", "day")


def row_subjects(block: Block, roles: list[Role]) -> list[str] | None:
    """What each row measures, if the rows measure different things."""
    groups = [row.group for row in block.rows]
    for c, role in enumerate(roles):
        if role in ("label", "group") and names_measures(block.names[c]) and any(block.column(c)):
            return block.column(c) if role == "label" else groups
    if "label" not in roles:
        return None
    labels = block.column(roles.index("label"))
    names = [name for name, role in zip(block.names, roles, strict=True) if role == "value"]
    if len(names) == 1 and names_measures(names[0]) and not measure_of(names[0]):
        return labels
    # A header that says what it measures speaks for every row.
    if any(stated_unit(name) != Unit() or measure_of(name) not in _VAGUE for name in names[:20]):
        return None
    header = block.names[roles.index("label")]
    vague = not header or _VAGUE_HEADER.matches(header)
    for texts in (labels, groups):
        distinct = list(dict.fromkeys(texts))
        if not 1 < len(distinct) <= _MOST_SUBJECTS:
            continue
        # Under "Department", Sales and Stock are departments.
        if any(map(_states_unit, distinct)) or ((vague or texts is groups) and _are_measures(distinct)):
            return texts
    return None


def _states_unit(label: str) -> bool:
    """`Weight (kg)` does. `US dollar (USD)` is only a name."""
    if label.endswith(")"):
        plural = label.endswith("(s)") and label[-4:-3] != " "
        return (
            not _NAME_IN_BRACKETS.search(label)
            and stated_unit(label[label.rfind("(") :]) != Unit()
            and not plural
        )
    marked = label.endswith("%") or " % " in f" {label}" or CLOSING_SYMBOL.search(label)
    return bool(marked) and stated_unit(label) != Unit()


def _are_measures(labels: list[str]) -> bool:
    """Population, Area and Density are; Books, Games and Toys are not."""
    measures = [measure for label in labels if label.count(" ") < 4 and (measure := measure_of(label))]
    kinds = len(set(measures))
    return kinds > 1 and kinds * 2 >= len(labels) and len(measures) * 5 >= len(labels) * 3
