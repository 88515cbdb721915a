"""Checks that each figure of a clause is a cell, or follows from the cells that the clause names."""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import Literal, NamedTuple

from showtable.tools.tables.parse.quantity import parse_quantity
from showtable.tools.tables.parse.units import SIZES
from showtable.tools.vector.story.clauses import UP, Clause, Run
from showtable.tools.vector.story.figures import NUMBERS
from showtable.tools.vector.story.series import Point

Kind = Literal["percent", "share", "points", "times", "number", "clock"]
CLOCK = r"\d+(?::\d\d){1,2}(?:\.\d+)?"
_SMALLER_UNITS = {"h": (1, 60, 3600), "min": (1, 60), "{clock}": (1, 60)}

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_MULTIPLES = {"twice": 2, "doubl": 2, "halv": 2, "tripl": 3, "trebl": 3, "quadrupl": 4}
_COUNT = rf"(?:\d+|{'|'.join(NUMBERS[1:])})"
_AMOUNT = re.compile(
    rf"""(?:\b(?P<hedge>nearly|almost|over|more\ than|at\ least|above|under|less\ than|fewer\ than|below
        |about|around|roughly|some)\ |(?P<rough>~))?(?<![a-z\d.])(?:
      (?P<some>{_COUNT})\ (?:in|out\ of)\ (?:every\ )?
      (?P<of>(?![12]\d{{3}})\d[\d,]*|{"|".join(NUMBERS[2:])})\b(?!\ (?:year|month|week|day|quarter|decade))
    | (?:(?P<parts>a|one|two|three|four|nine)[ -](?=[tqfh])|(?=half))(?P<part>{"|".join(_PARTS)})s?\b
    | (?P<multiple>twice|(?:doubl|halv|tripl|trebl|quadrupl)(?:e|es|ed|ing))\b(?![ -]digit)
    | (?<!from\ )(?P<times>\d[\d,]*(?:\.\d+)?|{_COUNT})(?:\ ?[×x](?!\w)|\ times|-?fold
        |\ to\ (?:1|one)\b(?![.,]\d|%))
    | (?P<clock>{CLOCK})
    | (?P<digits>[$£€¥]?\d+(?:[.,]\d+)*(?:\ ?(?:k|m|mn|bn?|thousand|million|billion|trillion)\b)?)
      (?P<unit>\ ?(?:percentage\ points?|points?|pts?|pp)\b|\ ?%|\ per\ ?cent)?
    | (?P<most>^most(?=\ (?!§$|popular|common|used|important))|(?<!the\ )most(?=\ of)|majority)
    | (?P<all>all(?=\ of\ the))
    )""",
    re.VERBOSE,
)
_COMPARES = re.compile(
    rf"\b(?:{UP}|down|more|less|fewer|higher|lower|larger|smaller|bigger|ahead|behind|above|below|by|as|gap|r[io]s|f[ae]ll"
    r"|gr[oe]w|increas|decreas|declin|drop|jump|climb|gain|los[est]|shr[aiu]nk|soar|surg|plung|cut)|[+−]"
)
_NEGATED = re.compile(r"n't|\b(?:not|never|no|without)\b")


class Amount(NamedTuple):
    text: str
    kind: Kind
    value: float
    slack: float
    """How far off plain rounding may leave it."""
    hedge: str

    def fits(self, actual: float) -> bool:
        off = actual - self.value
        reach = max(self.slack, min(4.5, 0.25 * self.value) if self.kind == "share" else 0.1 * self.value)
        if self.hedge in ("nearly", "almost"):
            return -reach <= off < 0
        if self.hedge in ("over", "more than", "above"):
            return off > 0 and (self.kind in ("share", "times") or off <= 3 * reach)
        if self.hedge == "at least":
            return off >= 0
        if self.hedge in ("under", "less than", "fewer than", "below"):
            return off < 0 and (self.kind == "share" or off >= -3 * reach)
        return abs(off) <= (reach if self.hedge else self.slack) + 1e-9


def _count(word: str) -> float:
    return 1 if word == "a" else NUMBERS.index(word) if word in NUMBERS else float(word.replace(",", ""))


def _amounts(text: str) -> Iterator[Amount]:
    for found in _AMOUNT.finditer(text):
        hedge, said = "about" if found["rough"] else found["hedge"] or "", found[0]
        if found["some"] and _count(found["of"]):
            value = 100 * _count(found["some"]) / _count(found["of"])
            yield Amount(said, "share", value, min(2, 0.08 * value), hedge)
        elif found["part"] and not re.search(r"(?:first|second) $", text[: found.start()]):
            yield Amount(
                said, "share", 100 * _count(found["parts"] or "a") / _PARTS[found["part"]], 1.5, hedge
            )
        elif found["multiple"]:
            multiple = next(times for stem, times in _MULTIPLES.items() if found["multiple"].startswith(stem))
            yield Amount(said, "times", multiple, 0.05 * multiple, hedge)
        elif found["times"]:
            value = _count(found["times"])
            yield Amount(
                said, "times", value, 0.05 if "." in found["times"] else min(0.5, 0.05 * value), hedge
            )
        elif found["clock"] and (quantity := parse_quantity(found["clock"])):
            yield Amount(said, "clock", quantity.value * SIZES[quantity.unit][1], 0.001, hedge)
        elif found["most"]:
            yield Amount(said, "share", 50, 0, "over")
        elif found["all"]:
            yield Amount(said, "share", 100, 6 if hedge else 0, hedge)
        elif found["digits"] and (quantity := parse_quantity(found["digits"])):
            typed = re.sub(r"[^\d.]", "", found["digits"])
            scale = quantity.value / float(typed) if typed.count(".") < 2 and float(typed) else 1
            unit = (found["unit"] or "").strip()
            kind: Kind = "percent" if unit in ("%", "percent", "per cent") else "points" if unit else "number"
            yield Amount(said, kind, quantity.value, 0.5 * scale / 10 ** len(typed.partition(".")[2]), hedge)


def amount_fault(clause: Clause, runs: list[Run], printed: set[str]) -> str | None:
    """`printed` holds the numbers that stand in titles, labels, notes and prose cells."""
    for amount in _amounts(clause.text):
        if amount.text in printed:
            continue
        if not any(
            amount.fits(value) for run in clause.runs(runs) for value in _values(amount.kind, clause, run)
        ):
            where = "the rows and columns named with it" if clause.names else "the table"
            return f"“{amount.text}” is not a cell of {where}, and does not follow from them"
    return None


def _values(kind: Kind, clause: Clause, run: Run) -> Iterator[float]:
    """The figures of this kind that a run gives, for the cells that the clause picks out of it."""
    picked = clause.picked(run)
    percent = run.unit == "%"
    sums = _sums(picked, run)
    if run.dated and len(picked) == 1 and re.search(r"\bfrom (?!§)", clause.text):
        # In "from 4 to 21 by June" the start goes unnamed.
        sums += [run.points[0].value, *(a.value for a, b in pairwise(run.points) if b in picked)]
    if top := re.search(rf"\b(?:top|largest|biggest) ({_COUNT})\b", clause.text):
        ranked = sorted((point.value for point in run.points if not point.other), reverse=True)
        sums.append(sum(ranked[: int(_count(top[1]))]))
    seconds = SIZES.get(run.unit, SIZES["min"])[1]
    if kind == "clock":
        yield from (value * size for value in sums for size in {seconds, 60})  # 1:30 may be in hours
    elif kind in ("percent", "share"):
        total = 100 if percent else sum(point.value for point in run.points)
        shares = [abs(100 * value / total) for value in sums if total]
        yield from shares
        yield from (100 - share for share in shares if _NEGATED.search(clause.text))
    elif kind == "number" or (kind == "points" and not percent) or run.unit in ("x", "×"):
        # A scale in the header is part of the unit: 5 under "($bn)" is $5 billion.
        scaled = (parse_quantity(f"1 {word}") for word in re.findall(r"[a-z]+", run.unit.partition("{")[0]))
        scales = {1.0, *(quantity.value for quantity in scaled if quantity)}
        yield from (abs(value) * scale for value in sums for scale in scales)
    if kind == "number":
        yield from range(len(run.points) + 1) if not picked else (len(run.points), len(run.points) - 1)
    for a, b in _pairs(picked, run):
        if kind == "points" or (kind == "number" and _COMPARES.search(clause.text)):
            yield from (abs(a.value - b.value) * size for size in _SMALLER_UNITS.get(run.unit, (1,)))
        if kind == "clock":
            yield abs(a.value - b.value) * seconds
        if kind == "number" and a.time is not None and b.time is not None:
            yield from (abs(a.time - b.time), 12 * abs(a.time - b.time))
        if b.value > 0 and kind == "times" and a.value > b.value:
            yield a.value / b.value
        if b.value > 0 and kind in ("percent", "share"):
            if _COMPARES.search(clause.text) and (not run.dated or (a.time or 0) > (b.time or 0)):
                yield 100 * abs(a.value - b.value) / b.value
            if re.search(r" as |(?:of|from) §", clause.text) and len(picked) > 1:
                yield 100 * a.value / b.value


def _sums(picked: list[Point], run: Run) -> list[float]:
    """Single cells, and the sums that a headline may fairly take."""
    cells = picked or run.points + run.overall
    values = [
        end for point in cells for end in (point.value, point.low, point.high) if abs(end) != float("inf")
    ]
    if len(picked) > 1:
        values.append(sum(point.value for point in picked))
    for sign in (1, -1):
        side = [point for point in run.points if (point.tone or 0) * sign > 0]
        if side and (not picked or picked[0] in side):
            values.append(sum(point.value for point in side))
    if not picked and run.unit != "%":
        values += [total := sum(point.value for point in run.points), total / max(len(run.points), 1)]
    return values


def _pairs(picked: list[Point], run: Run) -> Iterator[tuple[Point, Point]]:
    if len(picked) > 1:
        yield from permutations(picked[:8], 2)
        return
    ranked = sorted((point for point in run.points if not point.other), key=lambda point: point.value)
    notable = [*ranked[-2:], *ranked[:1], *run.overall[:3]]
    if run.dated:
        notable = [run.points[0], run.points[-1]]
        notable += [a for a, b in pairwise(run.points) if b in picked]
    if picked:
        yield from (pair for other in notable for pair in ((picked[0], other), (other, picked[0])))
    else:
        yield from permutations(notable, 2)
