"""The geometry check. It measures the finished scene against the table, and knows nothing of the layout."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from showtable.tools.findings import Finding
from showtable.tools.tables.model import Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.check.coverage import coverage_faults
from showtable.tools.vector.check.geography import class_faults, place_faults
from showtable.tools.vector.check.legibility import legibility_faults
from showtable.tools.vector.check.page import Fault, Page, quantities_in
from showtable.tools.vector.check.position import position_faults
from showtable.tools.vector.check.printed import Sources, printed_faults
from showtable.tools.vector.check.sizes import size_faults, unit_faults
from showtable.tools.vector.scene import Scene


def check(
    scenes: Sequence[Scene],
    document: Document,
    typeset: Typesetter | None = None,
    sentences: Iterable[str] = (),
    described: bool = False,
    reworded: Mapping[str, str] | None = None,
) -> list[Finding]:
    """`sentences` are all that the pages may print beyond the table's own words and figures.

    If the chart is `described` by someone's own subtitle, that stands for the header of a lone series.
    Small print that is `reworded` is owed in its new words, if it has any.
    """
    typeset = typeset or Typesetter(document)
    quantities = quantities_in(document)
    pages = [Page(scene, document, quantities) for scene in scenes]
    sources = Sources(typeset, sentences, len(pages))
    missing = list(coverage_faults(pages, typeset, described, reworded or {}))
    homes = _homes(pages) if missing else {}
    findings = []
    for kind, message, ref in missing:
        near = (ref, (ref.table, ref.row, None), (ref.table, None, ref.column), ref[:1]) if ref else ()
        number, panel = next((homes[key] for key in near if key in homes), (0, None))
        findings.append(Finding(kind=kind, message=message, auditor="geometry", page=number, panel=panel))
    for number, page in enumerate(pages):
        faults = (
            *size_faults(page),
            *position_faults(page),
            *place_faults(page),
            *class_faults(page),
            *printed_faults(page, sources),
            *legibility_faults(page),
        )
        findings += (_finding(fault, page, number) for fault in faults)
    return findings + [_finding(fault, pages[number], number) for number, fault in unit_faults(pages)]


def _finding(fault: Fault, page: Page, number: int) -> Finding:
    kind, message, box = fault
    at = page.panel_at(box)
    return Finding(
        kind=kind,
        message=message,
        auditor="geometry",
        page=number,
        box=(box.x, box.y, box.right, box.bottom),
        panel=page.scene.panels[at][0] if at >= 0 else None,
    )


def _homes(pages: Sequence[Page]) -> dict[Hashable, tuple[int, int | None]]:
    """The first page and panel of each cell, row, column and table, so that a loss can be mended there."""
    homes: dict[Hashable, tuple[int, int | None]] = {}
    for number, page in enumerate(pages):
        shown = [(each.datum.cell, page.panel_at(each.box)) for each in page.marks]
        shown += [(ref, each.panel) for each in page.texts for ref in each.text.cells]
        for (t, r, c), at in shown:
            for key in ((t, r, c), (t, r, None), (t, None, c), (t,)):
                homes.setdefault(key, (number, page.scene.panels[at][0] if at >= 0 else None))
    return homes
