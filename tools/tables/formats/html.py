"""HTML tables, alone or in a saved page."""

import re
from typing import Any

from lxml import etree, html

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.grid import Grid, Line, Source, clean, is_note, qualifies
from showtable.tools.tables.formats.inline import raised
from showtable.tools.tables.formats.spans import Span, spread
from showtable.tools.tables.limits import MAX_CELL_LENGTH, MAX_SPAN, Budget
from showtable.tools.tables.parse.units import Unit, sentence_unit

_TAGS_A_CELL = 20
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(("br", "p", "div", "li", "tr", "td", "th", "hr", "dd", "dt"))
_UNSHOWN = re.compile(r"\b(?:sortkey|reference|mw-editsection|navbar|sr-only)\b")
_FURNITURE = re.compile(r"\b(?:navbox|sidebar|ambox|toc|metadata)")
_CHANGE_ICONS = {"increase": "▲", "decrease": "▼"}


def read_html(text: str, budget: Budget) -> Source:
    lowered = text.lower()
    cells = lowered.count("<td") + lowered.count("<th")
    budget.foresee(rows=lowered.count("<tr"))
    budget.foresee(max(cells, lowered.count("<tr"), lowered.count("<table"), text.count("<") // _TAGS_A_CELL))
    if "<table" not in lowered and "<tr" in lowered:
        text = f"<table>{text}</table>"
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.replace("\0", "").encode(errors="replace"), parser)
    if root is None:
        return Source([])
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("The HTML is nested too deeply, or too broken, to read in full.")
    marked = root.xpath("//table[contains(@class, 'wikitable')]")
    wanted = set(marked or filter(_holds_data, root.iter("table")))
    source, heading = Source([]), None
    for element in root.iter("table", *_HEADINGS):
        if element.tag != "table":
            heading = element
        elif element in wanted and not any(table in wanted for table in element.iterancestors("table")):
            caption = element.find("caption")
            title = caption if caption is not None else heading
            source.grids.append(
                Grid(_lines(element, budget), "" if title is None else _text(title)[:300], _notes(element))
            )
            heading = None
    return source


def _rows(table: Any) -> list[Any]:
    return [row for part in ("thead/tr", "tr|tbody/tr|form/tr", "tfoot/tr") for row in table.xpath(part)]


def _holds_data(table: Any) -> bool:
    """False for a table that only lays out a page."""
    if table.get("role") == "presentation" or _FURNITURE.search(table.get("class", "")):
        return False
    return table.find(".//table") is None or any(row.find("th") is not None for row in _rows(table))


def _lines(table: Any, budget: Budget) -> list[Line]:
    rows = [row for row in _rows(table) if _is_shown(row)]
    lines: list[Line] = []
    spans: list[Span] = []
    covered_until: dict[int, int] = {}
    for r, row in enumerate(rows):
        cells = [cell for cell in row.iterchildren("td", "th") if _is_shown(cell)]
        texts: list[str] = []
        for cell in cells:
            while covered_until.get(len(texts), 0) > r:
                texts.append("")
            width, height = _span(cell, "colspan") or 1, _span(cell, "rowspan")
            bottom = min(r + height, len(rows)) if height else len(rows)
            if width > 1 or bottom > r + 1:
                budget.foresee(len(texts) + width)
                spans.append(Span(r, len(texts), bottom, len(texts) + width))
                covered_until.update(dict.fromkeys(range(len(texts), len(texts) + width), bottom))
            texts += [_text(cell), *[""] * (width - 1)]
        budget.spend(texts)
        headed = bool(cells) and all(cell.tag == "th" or (not len(cell) and not cell.text) for cell in cells)
        bold = all(c.tag == "th" or c.find("b") is not None or c.find("strong") is not None for c in cells)
        lines.append(Line(texts, header=headed or row.getparent().tag == "thead", strong=bold))
    return spread(lines, spans, budget)


def _span(cell: Any, name: str) -> int:
    digits = re.match(r"\s*(\d{1,12})", cell.get(name, ""))
    span = int(digits[1]) if digits else 1
    if span > MAX_SPAN:
        raise InputError(f"A cell has a {name} of {span:,}, and the limit is {MAX_SPAN:,}.")
    return span


def _is_shown(element: Any) -> bool:
    return not (
        element.tag in ("script", "style", "template")
        or element.get("hidden") is not None
        or "display:none" in element.get("style", "").replace(" ", "")
        or _UNSHOWN.search(element.get("class", ""))
    )


def _text(element: Any) -> str:
    return clean(_gather(element)) or clean(" ".join(element.xpath(".//img/@alt")))


def _gather(element: Any) -> str:
    pieces = [(element.text or "").replace("\n", " ")]
    for child in element:
        if _is_shown(child):
            inner = _gather(child)
            if child.tag == "img":
                inner = _CHANGE_ICONS.get(child.get("alt", "").lower(), "")
            pieces.append(
                f"\n{inner}\n" if child.tag in _BLOCKS else raised(inner) if child.tag == "sup" else inner
            )
        pieces.append((child.tail or "").replace("\n", " "))
    return "".join(pieces)


def _is_remark(element: Any, table: Any) -> bool:
    if element.find(".//table") is not None:
        return False
    text = _text(element)
    return is_note(text) or (
        element.getprevious() is table and (sentence_unit(text) != Unit() or qualifies(text, below=True))
    )


def _notes(table: Any) -> list[str]:
    notes = []
    above = table.getprevious()
    if (
        above is not None
        and above.tag == "p"
        and (sentence_unit(text := _text(above)) != Unit() or qualifies(text, below=False))
    ):
        notes.append(text)
    for sibling in table.itersiblings():
        if sibling.tag in ("ul", "ol"):
            notes.append("; ".join(_text(item) for item in sibling.iterchildren("li")))
        elif sibling.tag in ("p", "small", "div", "figcaption") and _is_remark(sibling, table):
            notes.append(_text(sibling))
        elif sibling.tag != "br":
            break
    return [note for note in notes if 0 < len(note) <= MAX_CELL_LENGTH]
