"""Reading a person's typed change when there is no MLLM to read it."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from showtable.tools.errors import InputError
from showtable.tools.tables.read import Loaded
from showtable.tools.vector.design import Composition, Design, Form
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import alternatives, draw

ADVICE = (
    'With no model set, name a theme ("neon", "dark"), a form ("donut"), a layout ("poster"), '
    '"sort", "transpose", "compact" or "another", or write "headline: WORDS".'
)
ALTERNATIVES = 12

_FORMS = {form.replace("_", " "): form for form in get_args(Form)}
_FORMS |= {
    name.removesuffix("s"): form for name, form in _FORMS.items() if name.removesuffix("s") not in _FORMS
}
_FORMS |= {"pie": "donut", "doughnut": "donut", "heatmap": "heat", "stacked": "stacked_bars"}
del _FORMS["figure"]  # more often the whole picture than the form
_HEADLINE = re.compile(r"\b(?:headline|title)\s*:\s*(\S.*)", re.IGNORECASE | re.DOTALL)
_UNWANTED = re.compile(
    r"\b(?:instead of|rather than|not|no|from|too|less) (?:an? |the )?(?:grouped |stacked )?\w+"
)


def apply_wish(
    wish: str, design: Design, table: Loaded, brief: Brief, seen: Sequence[Design]
) -> Design | str:
    """The changed design, or why there is none."""
    changes: dict[str, Any] = {}
    if headline := _HEADLINE.search(wish):
        if brief.headline:
            return "This run's settings fix the headline."
        wish, changes["headline"] = wish[: headline.start()], headline[1].strip().strip('"“”')
    said = wish.casefold().replace("_", " ").replace("too dark", "light").replace("too light", "dark")
    said = _UNWANTED.sub("", said)

    def named(*words: str) -> str | None:
        return next((w for w in sorted(words, key=len, reverse=True) if re.search(rf"\b{w}\b", said)), None)

    changed = design
    if named("another", "different"):
        changed = next((d for d in alternatives(table, None, brief, ALTERNATIVES) if d not in seen), design)
    if tone := named("dark", "darker", "light", "lighter"):
        used = {d.theme for d in seen}
        suited = [name for name, theme in THEMES.items() if theme.dark == tone.startswith("dark")]
        changes["theme"] = min(suited, key=used.__contains__)
    if theme := named(*THEMES):
        changes["theme"] = theme
    if "theme" in changes and brief.theme:
        return "This run's brand file fixes the colours."
    if composition := named(*get_args(Composition)):
        changes["composition"] = composition
    if named("compact"):
        changes["compact"] = True
    if form := named(*_FORMS):
        changed = _in_form(_FORMS[form], changed, table, brief)
    if named("sort", "sorted"):
        changed = _each_panel(changed, sort=True)
    if named("transpose", "swap"):
        changed = _each_panel(changed, transpose=not changed.panels[0].transpose)
    changed = changed.model_copy(update=changes)
    return ADVICE if changed == design else _fault(table, changed, brief) or changed


def _in_form(form: str, design: Design, table: Loaded, brief: Brief) -> Design:
    """The design in another form, with the planner's panels for that form if its own will not do."""
    direct = _each_panel(design, form=form)
    if not _fault(table, direct, brief):
        return direct
    planned = (
        d.panels
        for d in alternatives(table, None, brief, ALTERNATIVES)
        if any(p.form == form for p in d.panels)
    )
    return design.model_copy(update={"panels": next(planned, direct.panels)})


def _fault(table: Loaded, design: Design, brief: Brief) -> str | None:
    try:
        draw(table, design, brief)
    except InputError as error:
        return str(error)
    return None


def _each_panel(design: Design, **changes: Any) -> Design:
    return design.model_copy(update={"panels": [panel.model_copy(update=changes) for panel in design.panels]})
