"""Tells a model what it can put in a design for one table."""

from showtable.tools.tables.model import Document
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.reading import read_up


def describe(document: Document, brief: Brief) -> str:
    lines = ["Forms:"]
    lines += [
        f"- {name}: {kind.about}; needs {', '.join(r.wants for r in kind.rules)}"
        for name, kind in FORMS.items()
    ]
    lines += [
        "Compositions: the story above (banner; poster, on a plate) or beside (sidebar; split, on a plate)."
    ]
    lines += ["Themes:", *(f"- {name}: {theme.mood}" for name, theme in THEMES.items())]
    lines += ["Stories:"]
    lines += [
        f"- {s.kind}: {s.headline or '(the topic)'} | {s.hero} {s.caption}"
        for s in read_up(document, brief.topic)[1]
    ]
    for at, table in enumerate(document.tables):
        lines.append(f"Table {at}, row order: {table.order}")
        lines += [
            f"- column {i}: {c.name!r}, {c.role}, {c.kind}, unit {c.unit!r}"
            for i, c in enumerate(table.columns)
        ]
        lines += [
            f"- row group {i}: {name!r}" for i, name in enumerate(table.groups) if len(table.groups) > 1
        ]
    return "\n".join(lines)
