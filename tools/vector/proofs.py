"""A kit drawn on its trial tables, just as it would be on a user's."""

from collections.abc import Iterator
from typing import NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design, Line, Note
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.kits.choose import kit_text
from showtable.tools.vector.kits.format.kit import read_kit
from showtable.tools.vector.kits.format.svg import BadKit
from showtable.tools.vector.kits.trials import trials_for
from showtable.tools.vector.scene import Scene


class Proof(NamedTuple):
    name: str
    scene: Scene | None
    """None if the table did not fit."""
    faults: list[str]


def proofs(kit: str) -> Iterator[Proof]:
    """Of a built-in name or SVG text. Raises InputError if the kit is bad."""
    for trial in trials_for(read_kit(kit_text(kit))):
        design = Design(
            kit=kit,
            headline=trial.headline,
            subtitle=trial.subtitle,
            source="Source: invented figures",
            notes=[Note(label=trial.star, text=trial.note)] if trial.note else [],
            lines=[Line(value=trial.line, text="Target")] if trial.line else [],
        )
        try:
            drawing = draw(
                load(trial.csv), design, Brief(size="auto" if trial.page == "wide" else trial.page)
            )
        except BadKit:
            raise
        except InputError as misfit:
            yield Proof(trial.name, None, [str(misfit)])
        else:
            yield Proof(trial.name, drawing.scenes[0], [finding.message for finding in drawing.findings])
