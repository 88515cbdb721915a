"""Invented tables that find a kit's weak points: few rows and many, long labels, even values, 50 to 1."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showtable.tools.vector.kits.format.kit import Kind, Layout
from showtable.tools.vector.kits.page import suited

_SHORT = (
    *("North", "Harbour", "Old Town", "Riverside", "Uplands", "East"),
    *("Midlands", "Lakes", "Westfield", "Coast", "Valley", "Islands"),
)
_LONG = (
    "Keeping up with what customers expect",
    "Finding and keeping people with the right skills",
    "Rising costs",
    "Making old systems work with the new ones",
    "Rules that differ from country to country",
    "Too little support from senior managers",
    "Measuring the return on what is spent",
    "Not enough time",
    "Worries about privacy and security",
    "Agreeing on who is responsible for it",
)


class Trial(NamedTuple):
    name: str
    page: str
    csv: str
    headline: str
    subtitle: str
    star: str
    """The row that the headline names."""
    note: str = ""
    line: float | None = None


_BANDS = Trial(
    "wide, stacks, three parts",
    "wide",
    "Name,Often,Seldom,Never\nNorth,62%,30%,8%\nHarbour,41%,38%,21%\nOld Town,24%,40%,36%\nEast,2%,18%,80%",
    "North stands out from all the rest",
    "What was counted, and where, in a line",
    "North",
)


def trials_for(layouts: Sequence[Layout]) -> Iterator[Trial]:
    for page in dict.fromkeys(layout.settings.page for layout in layouts):
        shaped = [layout for layout in layouts if layout.settings.page == page]
        kinds = list(dict.fromkeys(kind for layout in shaped for kind in suited(layout)))
        if shaped[0].settings.rule in ("stretch", "repeat", "scale"):  # these draw all but dates alike
            kinds = [kind for kind in kinds if kind != "time"][:1] + [
                kind for kind in kinds if kind == "time"
            ]
        for number, kind in enumerate(kinds):
            able = [layout.settings for layout in shaped if kind in suited(layout)]
            fewest, most = min(kit.rows[0] for kit in able), max(kit.rows[1] for kit in able)
            found = list(_trials(page, kind, fewest, most, able[0].rule))
            yield from found if page == "wide" and not number else found[2:3] * (page == "wide" or not number)
            if page == "wide" and not number and any(kit.series == 2 for kit in able):
                yield _trial(
                    "two series", page, kind, _SHORT, _falling(min(max(5, fewest), most), 3), paired=True
                )
            if page == "wide" and not number and any("stacks" in suited(layout) for layout in shaped):
                yield _BANDS


def _trials(page: str, kind: Kind, fewest: int, most: int, rule: str) -> Iterator[Trial]:
    some = min(max(5, fewest), most)
    if kind == "time":
        for count in (fewest, min(max(8, fewest), most), min(max(12, fewest), most), min(most, 48)):
            values = [20 + 60 * n / count + 18 * ((n * 5 + 1) % 7 - 3) / 3 for n in range(count)]
            years = [str(2025 - count + n) for n in range(count)]
            yield _trial(f"{count} dates", page, kind, years, values[:: -1 if count == 12 else 1])
        return
    yield _trial(f"{fewest} rows", page, kind, _SHORT, _falling(fewest, 1.7))
    noted = _trial(f"{some} rows, a note", page, kind, _SHORT, _falling(some, 3.5))
    yield noted._replace(note="Twice as much as last year")
    yield _trial(f"{some} rows, long labels", page, kind, _LONG, _falling(some, 2.4))
    yield _trial(f"{most} rows, 50 to 1", page, kind, _SHORT, _falling(most, 50))
    many = max(min(most, 8), fewest)
    yield _trial(f"{many} even rows, long labels", page, kind, _LONG, _falling(many, 1.5))
    if rule in ("stretch", "repeat"):
        few = max(min(3, most), fewest)
        yield _trial(f"{few} rows, a line", page, kind, _SHORT, _falling(few, 2))._replace(
            line=1000 if kind == "amounts" else 40
        )


def _falling(count: int, ratio: float) -> list[float]:
    return [84 / ratio ** (n / max(count - 1, 1)) for n in range(count)]


def _trial(
    name: str, page: str, kind: Kind, names: Sequence[str], values: list[float], paired: bool = False
) -> Trial:
    labels = [names[n % len(names)] + " again" * (n // len(names)) for n in range(len(values))]
    factor = {"wholes": 100 / sum(values), "percentages": 1}.get(kind, 14.3)
    unit = "%" if kind in ("wholes", "percentages") else ""
    digits = int(kind == "wholes" and min(values) * factor < 1)

    def cell(value: float) -> str:
        return f"{value * factor:.{digits}f}{unit}"

    head = ("Year" if kind == "time" else "Name") + (",Women,Men" if paired else ",Value")
    rows = (
        f"{label},{cell(value)}" + f",{cell(value * (0.6 + 0.25 * (n % 3)))}" * paired
        for n, (label, value) in enumerate(zip(labels, values, strict=True))
    )
    star = labels[values.index(max(values))]
    if names is _LONG:
        headline = f"{star} is what worries the most firms this year"
        subtitle = (
            "Share of small and medium businesses that named each as a main challenge, by their own account"
        )
    else:
        headline, subtitle = f"{star} stands out from all the rest", "What was counted, and where, in a line"
    return Trial(f"{page}, {kind}, {name}", page, "\n".join((head, *rows)), headline, subtitle, star)
