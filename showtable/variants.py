"""Several designs for one table, and a contact sheet to choose from."""

from pathlib import Path

from showtable.agent.delivery import scenes_of
from showtable.agent.figure import Figure
from showtable.agent.job import Progress
from showtable.agent.settings import Settings
from showtable.graphs.run import run
from showtable.tools.errors import InputError
from showtable.tools.files import write_fresh
from showtable.tools.tables.read import Loaded
from showtable.tools.vector.drawing import alternatives
from showtable.tools.vector.export import encode

MOST_VARIANTS = 24


def draw_variants(
    table: Loaded,
    topic: str,
    settings: Settings,
    count: int,
    out: Path | None,
    name: str,
    on_progress: Progress | None,
) -> tuple[list[Figure], Path]:
    """Write `x.png`, `x.v2.png`... and the sheet `x.sheet.png`. Only `out` itself is ever replaced."""
    from showtable.tools.vector.export.contact_sheet import contact_sheet  # Pillow

    if count > MOST_VARIANTS:
        raise InputError(f"--variants takes {MOST_VARIANTS} at most.")
    if settings.first_engine == "diffusion":
        raise InputError("--variants draws designs, which the diffusion engine does not have.")
    figures: list[Figure] = []
    for number, design in enumerate(alternatives(table, settings.patch, settings.brief(topic), count), 1):
        chosen = settings.replace(design=design)
        if figures:
            first = figures[0].files[0]
            chosen = chosen.replace(out_dir=first.parent, format=first.suffix[1:].lower())
            out, name = None, variant_path(first, number).stem
        figures.append(run(table, topic, chosen, out=out, name=name, on_progress=on_progress))
        if figures[-1].stop_reason == "interrupted":
            break

    first_pages = [scenes_of(figure, table, topic, settings)[0] for figure in figures]
    sheet = contact_sheet(encode(first_pages, "png"))
    return figures, write_fresh(figures[0].files[0].with_suffix(".sheet.png"), [sheet])[0]


def variant_path(first: Path, number: int) -> Path:
    return first.with_stem(f"{first.stem}.v{number}")
