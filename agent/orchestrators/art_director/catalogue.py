"""What the art director may choose from, in words and as pictures of its own table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

from showtable.agent.job import Job
from showtable.prompts import prompt
from showtable.tools.errors import InputError
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.export import encode
from showtable.tools.vector.export.contact_sheet import contact_sheet
from showtable.tools.vector.kits.choose import Misfit, kit_text
from showtable.tools.vector.plan.illustrate import fitting_kits

MOST_PANELS_LISTED, MOST_FORMS_SHOWN, MOST_VALUES_TRIED, SHEET_WIDTH = 4, 4, 60, 1600
_EXAMPLES = {
    **dict.fromkeys(("donut", "waffle", "treemap", "rings"), "coffee"),
    **dict.fromkeys(("lines", "area"), "ridge"),
    "columns": "cylinders",
}


def choices(drawing: Drawing, brief: Brief, *, kits: bool) -> str:
    """For this table, as it is now read and shaped."""
    lines = []
    for n, frame in enumerate(drawing.frames[:MOST_PANELS_LISTED]):
        able = (each.form for each in drawing.forms(n) if each.score is not None)
        lines.append(
            f"Forms that can show panel {n} (table {frame.binding.table}), best first: {', '.join(able)}."
        )
    lines += [
        f"With another reading or shape, any of these may fit: {', '.join(FORMS)}.",
        "Compositions: the words above (banner; poster, on a plate) or beside (sidebar; split, on a plate).",
        f"Themes: {'; '.join(f'{name} ({theme.mood})' for name, theme in THEMES.items())}.",
    ]
    if kits:
        try:
            fitting = ", ".join(fitting_kits(drawing.plan, brief))
            lines.append(
                f"Built-in kits that take such data: {fitting or 'none; see the guide for its limits'}."
            )
        except Misfit as misfit:
            lines.append(f"No kit, built in or yours, can draw the table unless it is reshaped: {misfit}.")
    return "\n".join(lines)


def example_for(drawing: Drawing) -> str:
    """A built-in kit of the rule that the model is likeliest to need."""
    return _EXAMPLES.get(drawing.frames[0].form, "pencils") if drawing.frames else "pencils"


@cache
def example_text(name: str) -> str:
    head, *layouts = re.split(r"(?=<g data-page=)", kit_text(name).replace("</svg>", ""))
    wide = (layout for layout in layouts if layout.startswith('<g data-page="wide"'))
    return prompt("vector_example", kit=f"{head}{''.join(wide)}</svg>")


def second_picture(job: Job, example: str | None) -> tuple[str, list[bytes]]:
    """The table in the example kit, or else in other forms. A choice made by eye saves a round."""
    asked = job.settings.patch
    if example:
        with suppress(InputError):
            pages = encode(job.drawing(asked.patched(Design(kit=example))).scenes, "png")
            return " The second shows how the kit above lays this table out; its subject is not yours.", pages
    if not (shown := dict(islice(_in_other_forms(job), MOST_FORMS_SHOWN))):
        return "", []
    sheet = contact_sheet(list(shown.values()), SHEET_WIDTH)
    return f" The second shows it in other forms: {', '.join(shown)}.", [sheet]


def _in_other_forms(job: Job) -> Iterator[tuple[str, bytes]]:
    asked = job.settings.patch
    drawn = job.drawing(asked)
    if len(drawn.frames) != 1 or len(drawn.points) > MOST_VALUES_TRIED or any(p.form for p in asked.panels):
        return
    for each in drawn.forms()[: MOST_FORMS_SHOWN + 2]:
        if each.score and each.form not in (drawn.frames[0].form, "table"):
            with suppress(InputError):
                patch = Design(theme="plain", kit=None).patched(asked)
                scenes = job.drawing(patch.patched(Design(panels=[Panel(form=each.form)]))).scenes
                yield each.form, encode(scenes[:1], "png")[0]
