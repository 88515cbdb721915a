"""Findings over time: growth, decline, a peak, a crossover, the biggest change."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from showtable.tools.vector.story import figures
from showtable.tools.vector.story.grammar import Phrase, are_common, phrase_of, tidy
from showtable.tools.vector.story.model import Callout, Story
from showtable.tools.vector.story.series import Point, Series
from showtable.tools.vector.story.setting import Measure, Setting, counted_name
from showtable.tools.vector.story.wording import HEADLINE_LIMITS, Options, callout, fit, mark, says, story

_FORECAST = re.compile(r"\d\s?\(?[FEP]\)?$|forecast|project(?:ed|ion)|estimate|expected|outlook|target", re.I)
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]m$", re.I)
_DAY = re.compile(
    r"\d+[-/.]\d+[-/.]\d+|^\d\d?[a-z]* [a-z]{3}|^[a-z]{3,9}\.? \d\d?,|^(?:mon|tue|wed|thu|fri|sat|sun)(?!th)",
    re.I,
)
_MULTIPLY = {2: "double", 3: "triple", 4: "quadruple"}


def _when(point: Point) -> str:
    """The date in a label, which may be a whole column name such as "Share of sales (2019)"."""
    name = point.name.removesuffix(" (%)")
    years = re.findall(r"\b(?:1[89]|2\d)\d\d\b", name)
    return years[0] if len(name) > 20 and len(years) == 1 else name


def _date(point: Point) -> str:
    return re.sub(r"(?<=\d)\s?\(?[FEP]\)?$", "", _when(point))


def _at(date: str) -> str:
    return f"{'at' if _CLOCK.search(date) else 'on' if _DAY.search(date) else 'in'} {date}"


class Line:
    def __init__(self, series: Series, setting: Setting, name: str, common: bool) -> None:
        self.series, self.setting, self.name, self.common = series, setting, name, common
        self.points = sorted((p for p in series.points if p.time is not None), key=lambda p: p.time or 0)
        if not series.across and all(p.name.isdecimal() and len(p.name) < 4 for p in self.points):
            self.points = [p._replace(name=f"{setting.header.lower()} {p.name}") for p in self.points]

    @cached_property
    def measure(self) -> Measure:
        return Measure(self.series, self.setting)

    @cached_property
    def subject(self) -> Phrase | None:
        return phrase_of(self.name, self.common) if self.name else None

    @property
    def sound(self) -> bool:
        dates = {point.time for point in self.points}
        # A cost in brackets grows as its value falls, so neither word is safe.
        plain = all(point.definite for point in self.points) and not all("(" in p.text for p in self.points)
        return 1 < len(dates) == len(self.points) and plain

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.points[0], self.points[-1]

    @property
    def change(self) -> float:
        return round(self.points[-1].value - self.points[0].value, 9)

    @property
    def spread(self) -> float:
        return max(point.value for point in self.points) - min(point.value for point in self.points)

    @property
    def direction(self) -> int:
        first, last = self.ends
        return last.exceeds(first) - first.exceeds(last)

    @property
    def period(self) -> str:
        start, end = (re.fullmatch(r"(\D*|Q\d )((?:1[89]|2\d)\d\d)", _date(point)) for point in self.ends)
        if start and end and start[1] == end[1]:
            span = int(end[2]) - int(start[2])
            return "in a year" if span == 1 else f"in {figures.count(span)} years"
        return f"by {_date(self.points[-1])}"

    def is_forecast(self, point: Point) -> bool:
        return bool(_FORECAST.search(point.name) or _FORECAST.search(self.setting.topic))

    def sentence(
        self, predicate: str, point: Point | None = None, hedge: str = "", subject: Phrase | None = None
    ) -> str | None:
        """In the present tense, or "set to" when the point is a forecast."""
        if (subject := subject or self.subject) is None:
            return None
        if self.is_forecast(point or self.points[-1]):
            return says(subject, f"are set to {hedge}{predicate}")
        return f"{mark(subject.text)} {hedge}{subject.does(predicate)}"

    def turning_point(self, sign: int) -> Point | None:
        """The one highest (or lowest) point, if it is not at either end."""
        best = max(self.points, key=lambda point: sign * point.value)
        rest = (point for point in self.points if point is not best)
        alone = best not in self.ends and all(best.exceeds(p) if sign > 0 else p.exceeds(best) for p in rest)
        return best if alone else None

    @cached_property
    def callouts(self) -> list[Callout | None]:
        notes, last = [], self.points[-1]
        if peak := self.turning_point(1):
            gap = self._step(last, peak)
            notes.append(callout(peak, gap and f"the peak, {gap} above {_date(last)}", "the peak"))
        steps = [(round(b.value - a.value, 9) * self.direction, a, b) for a, b in pairwise(self.points)]
        steps.sort(key=lambda step: -step[0])
        if len(steps) < 3 or not self.direction or figures.rough(self.points):
            return notes
        word, opposite = ("rise", "fall") if self.direction > 0 else ("fall", "rise")
        gaps = [(b.time or 0) - (a.time or 0) for _, a, b in steps]
        if steps[0][0] > steps[1][0] and max(gaps) < 1.2 * min(gaps):
            _, a, b = steps[0]
            size = self._step(a, b) if self.series.percent else None
            notes.append(callout(b, size and f"the steepest {word}: {size}", f"the steepest {word}"))
        if steps[-1][0] < 0 <= steps[-2][0] and self.series.complete:
            notes.append(callout(steps[-1][2], f"the only {opposite} shown"))
        return notes

    def _step(self, start: Point, end: Point) -> str | None:
        """The size of a move: in points between percentages, else as a percentage of its start."""
        if self.series.percent:
            return figures.points_apart(start, end)
        if not self.measure.has_ratios(start, end):
            return None
        return figures.rough((start, end)) + figures.percentage(100 * abs(end.value / start.value - 1))

    @cached_property
    def size(self) -> tuple[str, str] | None:
        """The change from first to last as a hero, and in words."""
        first, last = self.ends
        if not (self.direction and (step := self._step(first, last))):
            return None
        hero = f"{figures.rough(self.ends)}{'+' if self.change > 0 else '−'}{step.lstrip('~')}"
        if not self.series.percent and last.value >= 2 * first.value:
            hero = figures.times(last, first)
        return hero.replace("point", "pt"), step.replace("~", "about ")

    def story(self, kind: str, headlines: Options) -> Story:
        """The hero is the change or, if the headline gives that, the last figure."""
        first, last = self.ends
        note, start, end = self.measure.unit_note(last), _at(_when(first)), _at(_when(last))
        whose = f"for {self.subject.text}" if self.subject and self.subject.text not in note else ""
        if self.size and self.size[1] not in fit(headlines, HEADLINE_LIMITS):
            hero, span = self.size[0], f"from {first.text} {note}{start} to {last.text} {end}"
            captions = [whose and f"{whose}, {span}", span]
        else:
            way = ("against", "up from", "down from")[self.direction]
            hero, span = last.text, f"{end}, {way} {first.text} {start}"
            captions = [whose and f"{note}{whose} {span}", note + span]
        return story(kind, headlines, hero, captions, [last], self.setting, callouts=self.callouts)


def trend_stories(items: list[Series], setting: Setting) -> Iterator[Story]:
    names = [tidy(series.name) if series.across else counted_name(series.name) for series in items]
    if len(set(names)) < len(names):
        names = [tidy(series.name) for series in items]  # They differ only in their brackets.
    common = are_common(names)
    lines = [Line(series, setting, name, common) for series, name in zip(items, names, strict=True)]
    lines = [line for line in lines if line.sound and (line.name or line.series is items[0])]
    if not lines:
        return
    places = setting.on_topic([ln.series.name for ln in lines], [ln.series.unit for ln in lines])
    named = [lines[place] for place in places]
    longest = max(named, key=lambda line: len(line.points) * (line.series.unit == named[0].series.unit))
    span = [point.time for point in longest.ends]
    peers = [
        ln for ln in lines if ln.series.unit == longest.series.unit and [p.time for p in ln.ends] == span
    ]
    # From January to December a line comes round to where it began.
    main = max(
        (ln for ln in peers if ln in named), key=lambda ln: ln.spread if span == [1, 12] else abs(ln.change)
    )
    # "Biggest" and "all" are claims about every line.
    if len(peers) == len(items) > 1:
        yield from _crossover(peers)
        yield from _comparisons(peers, main)
    alone = len(items) == 1 or not main.name
    told = [_change(main, alone), _extreme(main, alone)]
    yield from filter(None, told[::-1] if abs(main.change) < 0.6 * main.spread else told)


def _change(line: Line, alone: bool) -> Story:
    (first, last), period, rising = line.ends, line.period, line.direction > 0
    if not line.direction:
        level = not figures.rough(line.ends)
        return line.story("level", [line.sentence(f"end level with {_date(first)}") if level else None])
    verb, way = ("rise", "up") if rising else ("fall", "down")
    amount = line.size[1] if line.size else f"from {first.text} to {last.text}"
    headlines = [line.sentence(f"{verb} {amount} {period}"), line.sentence(f"{verb} {amount}")]
    multiple = None
    if line.measure.has_ratios(first, last):
        ratio = last.value / first.value if rising else first.value / last.value
        multiple = figures.multiple(ratio, bool(figures.rough(line.ends)))
    if multiple and (rising or multiple[1] == 2):
        hedge, whole = multiple[0].replace("about", "roughly"), multiple[1]
        words = f"grow {hedge}{whole:,}-fold" if whole > 4 else _MULTIPLY[whole] if rising else "halve"
        # It is not China that triples, but its figure.
        subject = Phrase(f"the figure for {line.subject.text}") if line.subject and not line.common else None
        endings = (f"{words} {period}", words)
        headlines = [line.sentence(end, hedge=hedge * (whole <= 4), subject=subject) for end in endings]
        amount = f"{hedge}{whole:,}-fold" if whole > 4 else amount
    if alone:
        change = f"set to {verb} {amount}" if line.is_forecast(last) else f"{way} {amount}"
        headlines.insert(1, f"{mark(change)} {period}")
    return line.story("growth" if rising else "decline", headlines)


def _extreme(line: Line, alone: bool) -> Story | None:
    first, last = line.ends
    turns = [(point, sign) for sign in (1, -1) if (point := line.turning_point(sign))]
    if not turns:
        return None
    point, sign = max(turns, key=lambda turn: abs(2 * turn[0].value - first.value - last.value))
    kind, verb, noun = ("peak", "peak", "peak") if sign > 0 else ("trough", "bottom out", "low point")
    headlines = [
        line.sentence(f"{verb} {_at(_date(point))}", point),
        f"the {noun} comes {mark(_at(_date(point)))}" if alone else None,
    ]
    whose = "" if alone or not line.subject else f"for {line.subject.text} "
    versus = f"{_at(_when(point))}, against {last.text} {_at(_when(last))}"
    captions = [line.measure.unit_note(point) + text for text in (whose + versus, versus)]
    notes = [note for note in line.callouts if note and note.cell != point.ref]
    return story(kind, headlines, point.text, captions, [point], line.setting, callouts=notes)


def _crossover(lines: list[Line]) -> Iterator[Story]:
    """The line that ends on top passed the one that began on top, once and for good."""
    winner = max(lines, key=lambda line: line.points[-1].value)
    former = max(lines, key=lambda line: line.points[0].value)
    if not former.subject or [p.time for p in winner.points] != [p.time for p in former.points]:
        return
    pairs = list(zip(winner.points, former.points, strict=True))
    ahead = [mine.exceeds(theirs) for mine, theirs in pairs]
    if not (pairs[0][1].exceeds(pairs[0][0]) and ahead[-1] and ahead == sorted(ahead)):
        return
    mine, (last, other) = winner.points[ahead.index(True)], pairs[-1]
    # The crossing lies somewhere between two dates, so "by".
    dates = (f" by {_date(mine)}", "")
    headlines = [winner.sentence(f"overtake {former.subject.text}{date}", mine) for date in dates]
    latest = f"{winner.measure.unit_note(last)}{_at(_when(last))}, against {other.text}"
    passing = [callout(mine, f"ahead from {_date(mine)} on")] if mine is not last else []
    captions = [f"{latest} for {former.subject.text}", latest]
    yield story("crossover", headlines, last.text, captions, [last], winner.setting, callouts=passing)


def _comparisons(lines: list[Line], main: Line) -> Iterator[Story]:
    if len(lines) < 3 or not main.direction or not main.series.percent or main.series.table.cut:
        return
    word, opposite, way = ("rise", "fall", "up") if main.direction > 0 else ("fall", "rise", "down")
    others = [line for line in lines if line is not main]
    if all(line.direction == -main.direction for line in others):
        yield main.story("exception", [main.sentence(f"{word} as all the others {opposite}")])
    exact = not any(figures.rough(line.ends) for line in lines)
    if exact and all(line.change * main.direction < abs(main.change) for line in others):
        headlines = [main.sentence(f"see the biggest {word}"), f"biggest {word}: {mark(main.name)}"]
        yield main.story("biggest_change", headlines)
    if all(line.direction == main.direction for line in others):
        yield main.story("sweep", [f"{mark(f'{way} across the board')} {main.period}"])
