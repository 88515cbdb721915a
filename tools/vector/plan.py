"""The rule-based art director: a table and a brief become a design."""

import re
from collections.abc import Iterator
from itertools import islice

from showtable.tools.tables.model import Document
from showtable.tools.vector.choose import options
from showtable.tools.vector.design import Composition, Design, IconChoice, Panel
from showtable.tools.vector.design.brief import Brief, page_size
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.frame import CARDS, rows_of
from showtable.tools.vector.reading import read_up
from showtable.tools.vector.subject import match_icons

_THEMES_BY_DOMAIN = {
    "money": ("vault", "ledger", "vault"),
    "business": ("ledger", "terrace", "meadow"),
    "technology": ("signal", "coast", "lilac"),
    "media": ("neon", "sorbet", "lilac"),
    "health": ("clinic", "clinic", "terrace"),
    "nature": ("meadow", "meadow", "vault"),
    "energy": ("meadow", "meadow", "drafting"),
    "food": ("harvest", "harvest", "meadow"),
    "travel": ("coast", "coast", "signal"),
    "society": ("gazette", "terrace", "harvest"),
    "education": ("harvest", "clinic", "drafting"),
    "sport": ("signal", "gazette", "signal"),
    "retail": ("sorbet", "harvest", "lilac"),
    "industry": ("drafting", "gazette", "drafting"),
    "home": ("hearth", "harvest", "terrace"),
    "general": ("terrace", "clinic", "coast"),
}
"""For each subject: its usual theme, a friendlier one for what people do, and one for dense pages."""
_STYLE_WORDS = {
    "dark": "hearth signal neon blueprint vault",
    "light": "harvest ledger meadow clinic sorbet gazette coast lilac terrace drafting",
    "corporate|business|formal|professional|serious|elegant": "ledger vault",
    "playful|fun|cute|friendly|kids|colou?rful|pastel": "sorbet clinic neon",
    "minimal|clean|simple|modern": "clinic coast ledger",
    "retro|vintage|editorial|newspaper": "gazette harvest",
    "tech|futuristic|cyber": "signal blueprint neon",
    "blue": "coast blueprint signal drafting",
    "pink|purple": "sorbet neon lilac",
    "green|nature|organic": "meadow vault",
}
_DIALS = ("rings", "gauges", "waffles", "filled_icons")
_STANDING_FORMS = (
    "columns",
    "vessels",
    "bubbles",
    "grouped_columns",
    "stacked_columns",
    "lines",
    "area",
    "timeline",
)


def plan(document: Document, brief: Brief) -> Design:
    """Seed 0 is the first choice. Another seed takes another of the good designs."""
    return variants(document, brief, 1)[0]


def variants(document: Document, brief: Brief, count: int) -> list[Design]:
    """Up to `count` different designs, from the seed's own onwards."""
    skip = brief.seed % len(THEMES)
    designs = list(islice(_designs(document, brief), skip + count))
    skip %= len(designs)
    return (designs[skip:] + designs[:skip])[:count]


def _designs(document: Document, brief: Brief) -> Iterator[Design]:
    """Each differs from the one before in form, theme and story, as far as there is a choice."""
    width, height = page_size(brief.size)
    subject, stories = read_up(document, brief.topic)
    choices = options(document, subject, narrow=width < height * 1.3)
    firsts = [next(each) for each in choices]
    suited = _THEMES_BY_DOMAIN[subject.domain]
    best = suited[1 if subject.people else 2 if len(firsts) > 1 or len(firsts[0].columns) > 1 else 0]
    themes, icons = _themes((best, *suited), brief), _icons(document, brief.topic or document.title)
    good, seen = [[first] for first in firsts], list[Design]()
    for turn in range(len(THEMES) * 4):
        if turn == 1:
            for kept, rest in zip(good, choices, strict=True):
                drawn = {
                    panel.form: panel
                    for panel in rest
                    if panel.form != kept[0].form
                    and panel.columns
                    and (panel.form not in CARDS or kept[0].form in CARDS)
                }
                kept += list(drawn.values())[:3]
        panels = [kept[turn % len(kept)] for kept in good]
        theme = themes[turn % len(themes)]
        design = Design(
            theme=theme,
            composition=_composition(document, panels, theme, turn),
            panels=panels,
            story=stories[turn % min(len(stories), 3)].kind if stories else None,
            motif=subject.motif or subject.icon,
            icons=icons,
        )
        if design not in seen:
            seen.append(design)
            yield design


def _themes(suited: tuple[str, ...], brief: Brief) -> list[str]:
    """Best first: those that the style's words ask for, then those that suit the subject."""
    if brief.theme and brief.theme.lower() in THEMES:
        return [brief.theme.lower()]
    ranked = list(dict.fromkeys((*suited, *THEMES)))
    if style := brief.style.lower():
        asked = [
            name
            for words, names in _STYLE_WORDS.items()
            if re.search(rf"\b({words})", style)
            for name in names.split()
        ]
        words = set(re.findall(r"\w{4,}", style)) - {"with"}
        ranked.sort(
            key=lambda n: (
                -(
                    9 * (n in words)
                    + 2 * asked.count(n)
                    + len(words & set(re.findall(r"\w+", THEMES[n].mood)))
                )
            )
        )
    return ranked


def _composition(document: Document, panels: list[Panel], theme: str, turn: int) -> Composition:
    """Tall charts get the story beside them and wide ones above. A light page can carry a dark plate."""
    panel, table = panels[0], document.tables[panels[0].table]
    rows, across = len(rows_of(table, panel)), len(table.columns)
    count = len(panel.columns) if panel.transpose else rows
    standing = (
        len(panels) == 1 and panel.form in _STANDING_FORMS and (panel.form != "bubbles" or count > 3)
    )  # these bring a dark floor of their own
    dials = (panel.form in _DIALS and count in (3, 4, 5)) or panel.form in ("donuts", "medallions")
    spoked = len(panels) == 1 and (panel.form in ("orbit", "rose") or (panel.form == "donut" and count != 3))
    gridded = panel.form in ("table", "cards", "multiples", "rating_bars", "timeline") and across > 2
    wide = (
        len(panels) > 1
        or standing
        or spoked
        or dials
        or gridded
        or across > (6 if panel.form == "stacked_bars" else 4)
        or rows > 18
    )
    plate = not (standing or spoked) and (wide or not THEMES[theme].dark) != (turn % 4 >= 2)
    return ("poster" if plate else "banner") if wide else "split" if plate else "sidebar"


def _icons(document: Document, topic: str) -> list[IconChoice]:
    chosen: dict[str, str] = {}
    for table in document.tables:
        if len(table.rows) > 40 or table.order == "time":
            continue
        found: dict[str, str] = {}
        for group in table.groups:
            rows = enumerate(table.rows)
            labels = [table.label(i) for i, row in rows if row.group == group and row.kind != "total"]
            found |= {
                label: icon for label, icon in zip(labels, match_icons(labels, topic), strict=True) if icon
            }
        if sum(table.label(row) in found for row in range(len(table.rows))) >= 0.55 * len(table.rows):
            chosen |= found
    return [IconChoice(label=label, icon=icon) for label, icon in chosen.items()]
