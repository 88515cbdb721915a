"""The words in the base band: notes at the left; headers, page number and logo at the right."""

from showtable.tools.vector.design.logo import logo_marks
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Block, block

LOWEST = 56
LOGO = (160, 38)


def _layout(page: Page) -> tuple[list[list[Block]], Block]:
    """The notes, in columns when they are many, and the key."""
    notes, font = page.words.notes, page.pen.font()
    width = page.width - 2 * page.margin - (LOGO[0] + 30) * bool(page.pen.theme.logo) - 90 * bool(page.number)
    key = block(page.key[0], font, SMALLEST_TEXT, width * (0.36 if notes else 1), 1.35)
    width -= key.w + 40
    count = max(min(-(-len(notes) // 3), int(width // 380)), 1)
    blocks = [block(note, font, SMALLEST_TEXT, (width + 30) / count - 30, 1.35) for note in notes]
    step = max(-(-len(blocks) // count), 1)
    return [blocks[start : start + step] for start in range(0, len(blocks), step)], key


def footer_height(page: Page) -> float:
    columns, key = _layout(page)
    return max([LOWEST, 34 + key.h, *(34 + sum(text.h for text in column) for column in columns)])


def has_band(page: Page) -> bool:
    """The headers alone are too little to fill one."""
    return bool(page.words.notes or page.number or page.pen.theme.logo)


def footer(page: Page, pen: Pen) -> None:
    (columns, key), top = _layout(page), page.height - footer_height(page) + 17
    x, right = page.margin, page.width - page.margin
    for column in columns:
        y = top
        for text in column:
            y = pen.put(text, x, y, pen.on.muted, role="note").bottom
        x += max(text.w for text in column) + 30
    if pen.theme.logo:
        room = Box(right - LOGO[0], page.height - (LOWEST + LOGO[1]) / 2, *LOGO)
        pen.marks += logo_marks(pen.theme.logo, room, pen.theme.band)
        right -= LOGO[0] + 30
    if page.number:
        number = block(page.number, pen.font(700), SMALLEST_TEXT, leading=1.35)
        right = pen.put(number, right, top, None, "right", "note").x - 24
    pen.put(key, right, top, pen.on.muted, "right", "note", page.key[1])
