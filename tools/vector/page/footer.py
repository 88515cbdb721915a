"""The foot of a page: the source at the left, and notes, the page's number and a logo at the right."""

from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.design.logo import logo_marks
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.scene import Box

LOGO = 170, 44


def footer(page: Page, pen: Pen, left: float, right: float) -> float:
    """Gives the lowest that the chart may reach."""
    size, bottom = pen.smallest, page.height - page.margin * 0.56
    top = page.height - page.margin * 0.85 + 22
    if page.theme.logo:
        room = Box(right - LOGO[0], bottom - LOGO[1] + 8, *LOGO)
        pen.marks += logo_marks(page.theme.logo, room, pen.on.ground)
        top, right = room.y, room.x - 24
    if page.number:
        number = pen.put(pen.words(page.number, size, 600), right, bottom, None, "right", "bottom", "note")
        top, right = min(top, number.y), number.x - 24
    texts = [pen.words(text, size, 400, right - left) for text in (page.source, *page.notes) if text]
    if len(texts) == 2 and sum(text.w for text in texts) + 48 <= right - left:
        pen.put(texts.pop(), right, bottom, pen.on.muted, "right", "bottom", "note")
    elif page.source:
        texts.append(texts.pop(0))
    if len(texts) > 3:
        texts = [pen.words(" ".join(text.lines), 16, 400, right - left) for text in texts]
    for text in texts[::-1]:
        bottom = top = pen.put(text, left, bottom, pen.on.muted, at="bottom", role="note").y
    return top - 22
