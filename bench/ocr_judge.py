"""The offline judge: DA and TR from a picture's pixels and its table's text. It never sees a scene."""

import re
from collections.abc import Sequence
from pathlib import Path

from showtable.bench.measures import Measure, Verdict, share_right, text_rendering
from showtable.tools import audit as auditor
from showtable.tools.audit.expected import expected_of
from showtable.tools.audit.ocr import readable
from showtable.tools.audit.picture import audit
from showtable.tools.audit.tokens import numbers_in
from showtable.tools.errors import ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import read_table


def ocr_measure() -> Measure:
    return Measure("ocr", ("DA", "TR"), _judge, config=auditor_source())


def auditor_source() -> list[bytes]:
    """The auditor's code, so that no verdict outlives the version that gave it."""
    readable("")  # a missing extra should stop the run, not fail every picture
    return [path.read_bytes() for path in (Path(__file__), *sorted(Path(auditor.__path__[0]).glob("*.py")))]


def _judge(pages: Sequence[bytes], table: str, topic: str) -> Verdict:
    document = read_table(table)
    result = audit(pages, document, topic)
    if result.unread:
        raise ShowTableError(f'OCR cannot read the script of "{result.unread[0]}".')
    lost = _lost_in_reading(table, document)
    return Verdict(
        scores={
            "DA": share_right(result.points + len(lost), result.wrong_points + len(lost)),
            "TR": text_rendering(result.characters, result.wrong_characters),
        },
        findings=result.findings + lost,
        values=result.values + len(lost),
        values_read=result.values_read,
    )


def _lost_in_reading(table: str, document: Document) -> list[Finding]:
    """The renderer uses the same table reader, so a number that the reader dropped counts as an error."""
    kept = {abs(v) for text in expected_of(document).texts for n in numbers_in(text) for v in n.values}
    return [
        Finding(
            kind="missing_value", message=f"{max(n.values):g} was lost in reading the table.", auditor="ocr"
        )
        for n in dict.fromkeys(numbers_in(re.sub(r"</?[a-z][^<>|]*>|&#\w+;", " ", table)))
        if kept.isdisjoint(map(abs, n.values))
    ]
