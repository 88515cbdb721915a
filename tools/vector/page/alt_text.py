"""A page in words, for screen readers."""

from collections.abc import Sequence

from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.story.words import Words

MOST_ROWS, MOST_COLUMNS = 20, 12


def alt_text(words: Words, frames: Sequence[Frame], called: str = "") -> str:
    sentences = [
        words.headline,
        words.subtitle_lead + words.subtitle_rest,
        f"{words.hero} {words.caption}".strip(),
    ]
    for frame in frames:
        names = ", ".join(head.text for head in [*frame.series, *frame.extras][:MOST_COLUMNS] if head.text)
        rows = [_row(row) for row in [*frame.items[:MOST_ROWS], *frame.asides[:MOST_ROWS]]]
        rows += [f"and {len(frame.items) - MOST_ROWS} more"] * (len(frame.items) > MOST_ROWS)
        about = (called or FORMS[frame.form].about.capitalize()) + (names and f" of {names}")
        sentences.append(f"{about}{frame.title and f' ({frame.title})'}: {'; '.join(rows)}")
    return " ".join(text if text[-1] in ".?!" else text + "." for text in sentences if text)


def _row(row: Head) -> str:
    cells = [*row.values, *row.extras][:MOST_COLUMNS]
    return f"{row.text} {', '.join(cell.text for cell in cells)}".strip()
