"""The geometry check. It measures the finished scene against the table, and knows nothing of the layout."""

from collections.abc import Iterable, Sequence

from showtable.tools.findings import Finding
from showtable.tools.tables.model import Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.check.coverage import coverage_faults
from showtable.tools.vector.check.legibility import legibility_faults
from showtable.tools.vector.check.page import Fault, Page
from showtable.tools.vector.check.position import position_faults
from showtable.tools.vector.check.printed import Sources, printed_faults
from showtable.tools.vector.check.sizes import size_faults, unit_faults
from showtable.tools.vector.scene import Scene


def check(
    scenes: Sequence[Scene],
    document: Document,
    typeset: Typesetter | None = None,
    sentences: Iterable[str] = (),
) -> list[Finding]:
    """`sentences` are all that the pages may print beyond the table's own words and figures."""
    typeset = typeset or Typesetter(document)
    pages = [Page(scene, document) for scene in scenes]
    sources = Sources(typeset, sentences, len(pages))
    findings = [
        Finding(kind=kind, message=message, auditor="geometry")
        for kind, message in coverage_faults(pages, typeset)
    ]
    for number, page in enumerate(pages):
        faults = (
            *size_faults(page),
            *position_faults(page),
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
