"""The way in to the renderer: a table and a patch become a finished design and its pages."""

from dataclasses import dataclass
from functools import cached_property

from showtable.tools.errors import InputError
from showtable.tools.findings import Finding
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.vector import catalogue, plan, repair
from showtable.tools.vector.check import check
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.layout import lay_out
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.scene.points import Point, points
from showtable.tools.vector.validate import design_fault


@dataclass
class Drawing:
    document: Document
    design: Design
    """The patch, with all that the rules added."""
    scenes: list[Scene]
    notes: tuple[str, ...] = ()
    """What a person should know, such as words of the style that had no effect."""

    @cached_property
    def findings(self) -> list[Finding]:
        return check(self.scenes, self.document)

    @cached_property
    def points(self) -> list[Point]:
        return points(self.document, self.scenes)


def draw(table: Loaded, patch: Design | None, brief: Brief) -> Drawing:
    """Raises InputError if what was asked for cannot be done."""
    document = interpret(table, brief.topic)
    if patch and (fault := design_fault(patch, document, brief.topic)):
        raise InputError(f"The design does not fit this table: {fault}")
    design = patch or plan.plan(document, brief)
    return Drawing(document, design, lay_out(document, design, brief))


def alternatives(table: Loaded, patch: Design | None, brief: Brief, count: int) -> list[Design]:
    """Up to `count` different designs that all honour the patch, the first choice first."""
    return plan.variants(interpret(table, brief.topic), brief, count)


def choices(drawing: Drawing, brief: Brief) -> str:
    """What a model may put in a patch for this table."""
    return catalogue.describe(drawing.document, brief)


def mended(drawing: Drawing, patch: Design | None) -> Design | None:
    """The patch with a change that answers the check's findings, or None if nothing is left to try."""
    return repair.repair(drawing.design, drawing.findings, drawing.document)
