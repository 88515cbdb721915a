"""Checks a headline that a model wrote against the cells: its figures, and its comparisons in English."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from showtable.tools.tables.model import Document
from showtable.tools.vector.story.amounts import CLOCK, amount_fault
from showtable.tools.vector.story.clauses import NAME, UP, Cells, Clause, Run, clauses_of, runs_of
from showtable.tools.vector.story.series import Point
from showtable.tools.vector.story.setting import DURATIONS, high_is_bad
from showtable.tools.vector.story.standings import places_in

_RISE = r"ris(?:e|es|ing|en)|rose|gr[oe]w(?:s|n|ing)?|(?:increas|surg|doubl|tripl|quadrupl)(?:e|es|ed|ing)"
_RISE += r"|(?:climb|soar|jump|gain)(?:s|ed|ing)?"
_FALL = r"f[ae]ll(?:s|en|ing)?(?!\ in\ the|\ short)|(?:declin|decreas|plung|halv)(?:e|es|ed|ing)|shr[aiu]nks?"
_FALL += r"|drop(?:s|ped|ping)?|(?:slump|plummet)(?:s|ed)?"
_DIRECTION = re.compile(rf"\b(?:(?P<up>{_RISE}|{UP})|{_FALL}|down)\b")
_EXTREME_CHANGE = re.compile(
    rf"""\b(?:(?:biggest|bigger|largest|widest|steepest|fastest|sharpest)[ -]
        (?:(?P<gap>gap)|change|(?P<up>{_RISE}|growth)|{_FALL})
    | (?:(?P<up2>{_RISE})|{_FALL}|(?P<gap2>differs?))\ (?:the\ )?(?:most|fastest))\b""",
    re.VERBOSE,
)
_PAIR = re.compile(
    r"""\b(?:
      (?:(?P<up>more|higher|larger|bigger|greater|(?P<good>better))|less|fewer|lower|smaller|cheaper
        |(?P<bad>worse))\b.{0,30}?\bthan
    | (?P<up2>beats?|tops?|leads?|exceeds?|edges?\ out|out(?:sell|pace|number|weigh|rank|strip|perform)s?
        |outsold|surpass(?:es|ed)?|(?P<cross>overt(?:akes?|ook|aken))|ahead\ of|above|twice|double|times)
        (?:\ as\ .{1,20}?\ as)?
    | trails?|lags?(?:\ behind)?|behind|below
    )\ (?:the\ )?(?=§)""",
    re.VERBOSE,
)
_EXTREME = re.compile(
    r"""\b(?:(?P<second>second)[ -](?:highest|largest|biggest|most|place)
    | (?P<up>(?:the|are|is)\ most|most\ (?:popular|common|used)|highest|largest|biggest|greatest
        |(?:warm|hott|wett|sunni|busi|long|tall|heavi|rich|costli|strong)est
        |topped|leads?|led|tops?(?!\ (?:\d|two|three|four|five|ten))|leader|dominat(?:es?|ed)|wins?
        |peak(?:s|ed)?|number\ one|(?:clear\ of|above|ahead\ of)\ the\ (?:rest|pack|field)
        |the\ (?:higher|larger|bigger)(?!\ the)|(?:comes?|ranks?)\ first|favou?rite|(?P<good>best))
    | (?<!at\ )least|lowest|smallest|fewest|cheapest|trails?|(?:comes?|ranks?)\ last|bottom(?:s|ed)?
    | (?:cold|cool|dri|quiet|short|light|poor|weak)est | low\ point|(?P<bad>worst))\b""",
    re.VERBOSE,
)
_THE_REST = re.compile(
    r"(?:more|larger|bigger|out(?:weigh|sell)s?).*\b(?:rest|others?)\b.* (?:combined|together)"
)
_WINS = re.compile(r"\b(?:wins?|won|leads?|tops|beats?|(?:comes?|ranks?|finish(?:es)?) first)\b")
_PACE = re.compile(r"\b(?:fastest|quickest|(?P<up>slowest))\b")
_EVERY = re.compile(r"\b(?:every|everywhere|across the board|both|always)\b")
_NEGATED = re.compile(r"(?:n't|\bnot|\bnever|\bno longer) (?:\w+ )?$")


def headline_fault(headline: str, document: Document, topic: str = "") -> str | None:
    """Why the headline is not true of the table, or None if nothing in it is false."""
    runs = runs_of(document)
    texts = [topic, document.title, *document.notes]
    for table in document.tables:
        texts += [table.title, *table.notes, *table.groups, *(column.name for column in table.columns)]
        texts += [cell.text for row in table.rows for cell in row.cells if cell.quantity is None]
    printed = set(re.findall(r"[$£€¥]?\d+(?:[.,]\d+)*%?", " ".join(texts)))
    printed.update(re.findall(CLOCK, " ".join(texts)))
    bad = high_is_bad(" ".join([topic, document.title, *(run.name for run in runs[:1])]))
    places = [places_in(table, f"{topic} {document.title}") for table in document.tables]
    for clause in clauses_of(headline, document, topic):
        if fault := _comparison_fault(clause, places, runs, bad) or amount_fault(clause, runs, printed):
            return fault
    return None


def _comparison_fault(clause: Clause, standings: list[list[float]], runs: list[Run], bad: bool) -> str | None:
    if (found := _WINS.search(clause.text)) and (places := _places(clause, standings)):
        verdicts = [places[0] < places[1] if places[1:] else places[0] == 1]
    elif found := _THE_REST.search(clause.text):
        verdicts = list(_outweighs_rest(clause, runs))
    elif found := _EXTREME_CHANGE.search(clause.text):
        verdicts = list(_changes_most(clause, runs, found))
    elif found := _PACE.search(clause.text):
        timed = [run for run in runs if run.unit in DURATIONS and not run.across]
        verdicts = list(_is_extreme(clause, timed, found, _sign(found, bad)))
    elif found := _PAIR.search(clause.text):
        verdicts = list(_compares(clause, runs, found, _sign(found, bad)))
    elif found := _EXTREME.search(clause.text):
        sign = _sign(found, bad)
        verdicts = (
            [True] if _leads_on_a_side(clause, runs, sign) else list(_is_extreme(clause, runs, found, sign))
        )
        if not clause.names and re.search(r"^\w.* (?:leads|tops|dominates|wins)\b", clause.text):
            return f"“{found[0]}” cannot be checked: name the row or column as the table does"
    elif found := _DIRECTION.search(clause.text):
        verdicts = list(_moves(clause, runs, _sign(found, bad)))
    else:
        return None
    agree: Callable[[list[bool]], bool] = all if _EVERY.search(clause.text) else any
    if not verdicts:
        return None
    holds = not all(verdicts) if _NEGATED.search(clause.text, 0, found.start()) else agree(verdicts)
    return None if holds else f"the cells do not bear out “{found[0].replace(NAME, '…').strip()}”"


def _places(clause: Clause, standings: list[list[float]]) -> list[float]:
    """The ranks of the rows named, if the clause names nothing else. The table's own ranks say who won."""
    named = [{(ref.table, ref.row) for ref in name} for name in clause.names]
    rows = [row for found in named if len(found) == 1 for row in found if standings[row[0]]]
    return [standings[table][row] for table, row in rows] if len(rows) == len(named) else []


def _sign(found: re.Match[str], bad: bool) -> int:
    groups = {name.rstrip("2") for name, text in found.groupdict().items() if text}
    sign = 1 if groups & {"up", "second"} else -1
    return -sign if bad and groups & {"good", "bad"} else sign


def _within(name: Cells, run: Run) -> list[Point]:
    return [] if run.cells <= name else [point for point in run.points + run.overall if point.ref in name]


def _is_extreme(clause: Clause, runs: list[Run], found: re.Match[str], sign: int) -> Iterator[bool]:
    subjects = clause.before(found.start())
    if found[0].startswith(("peak", "bottom", "low point")):
        runs = [run for run in runs if run.dated] or runs
    elif subjects and not re.search(r"est (?:for|in|among|on) (?:the )?§", clause.text):
        # In "Pears lead in Spain" the rivals are the other fruit, not the other countries.
        runs = [run for run in runs if not run.cells <= subjects[-1]]
    if _EVERY.search(clause.text):
        runs = [run for run in runs if run.competes]
    place = 1 if found.groupdict().get("second") else 0
    shared = re.search(r"\b(?:tie|joint)", clause.text) is not None
    for run in clause.runs(runs):
        picked = {point.ref for point in clause.picked(run)}
        rivals = [point for point in run.points if not point.other or point.ref in picked]
        if len(rivals) > 1 and any(point.ref in picked for point in rivals):
            ranked = sorted((sign * point.value for point in rivals), reverse=True)
            named = [point.ref in picked for point in rivals if sign * point.value == ranked[place]]
            # A shared place is claimed only by naming all who share it, or calling it a tie.
            yield all(named) or (shared and any(named))


def _leads_on_a_side(clause: Clause, runs: list[Run], sign: int) -> bool:
    """On a rating scale a row may lead by its positive answers together."""
    sides = [(sum(p.value for p in run.points if (p.tone or 0) > 0), run) for run in runs if run.across]
    totals = [sign * total for total, run in sides if total and clause.covers(run)]
    return bool(totals) and max(totals) >= max(sign * total for total, _ in sides if total)


def _compares(clause: Clause, runs: list[Run], found: re.Match[str], sign: int) -> Iterator[bool]:
    subjects, other = clause.before(found.end())[::-1], clause.after(found.end())[0]
    crossed = not found["cross"] or (bool(subjects) and _crosses(runs, subjects[0], other))
    for run in clause.runs(runs):
        mine = next(filter(None, (_within(name, run) for name in subjects)), [])
        if mine and (theirs := _within(other, run)):
            yield crossed and max(sign * p.value for p in mine) > min(sign * p.value for p in theirs)


def _crosses(runs: list[Run], mine: Cells, theirs: Cells) -> bool:
    """Was the first line not ahead of the second at some date, and ahead at the next?"""
    ours, other = (
        next((run for run in runs if run.dated and run.cells <= name), None) for name in (mine, theirs)
    )
    if ours is None or other is None:
        return False
    values = {point.time: point.value for point in other.points}
    ahead = [point.value > values[point.time] for point in ours.points if point.time in values]
    return any(after and not before for before, after in pairwise(ahead))


def _stretch(clause: Clause, run: Run) -> list[tuple[Point, Point]]:
    """The spans of time that the clause may mean."""
    dates = [point for point in clause.picked(run) if point.time is not None]
    first, last = run.points[0], run.points[-1]
    if len(dates) != 1:
        return [(dates[0], dates[-1]) if dates else (first, last)]
    if re.search(r"(?:since|from|after) §", clause.text):
        return [(dates[0], last)]
    steps = [(a, b) for a, b in pairwise(run.points) if b is dates[0]]
    return [(first, dates[0])] if "by §" in clause.text else steps


def _moves(clause: Clause, runs: list[Run], sign: int) -> Iterator[bool]:
    dated = [run for run in runs if run.dated]
    if "other" in clause.text and not clause.names:
        return
    for run in clause.runs(dated):
        yield from (sign * (b.value - a.value) > 0 for a, b in _stretch(clause, run))
    for run in runs if not dated else ():
        # Without dates, a direction can only be the sign of a change.
        if any(point.value < 0 or point.text.startswith("+") for point in run.points + run.overall):
            yield from (sign * point.value > 0 for point in clause.picked(run))


def _changes_most(clause: Clause, runs: list[Run], found: re.Match[str]) -> Iterator[bool]:
    sign, gap = _sign(found, bad=False), bool(found["gap"] or found["gap2"])
    lines = [run for run in runs if run.points[1:] and (run.across if gap else run.dated)]
    if not lines:
        # The cells are themselves changes, and a fall may be typed with or without its sign.
        yield from _is_extreme(clause, runs, found, 1)
        yield from _is_extreme(clause, runs, found, sign)

    def change(run: Run, relative: bool) -> float:
        values = [point.value for point in run.points]
        if gap and len(named := clause.picked(run)) > 1:
            values = [point.value for point in named]
        if gap:
            return max(values) - min(values)
        step = (values[-1] - values[0]) / (abs(values[0]) if relative and values[0] else 1)
        return abs(step) if "change" in found[0] else sign * step

    for run in [line for line in lines if clause.covers(line)][:8]:
        peers = [line for line in lines if line.competes and line.kin == run.kin]
        for relative in (False, True):
            size = change(run, relative)
            yield size > 0 and all(size >= change(peer, relative) - 1e-9 for peer in peers)


def _outweighs_rest(clause: Clause, runs: list[Run]) -> Iterator[bool]:
    for run in clause.runs(runs):
        if picked := [point for point in clause.picked(run) if not point.other]:
            yield 2 * sum(point.value for point in picked) > sum(point.value for point in run.points)
