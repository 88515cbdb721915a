"""Frames become pages: one if they fit, a taller one if allowed, and otherwise several."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import MOST_PRINTED, Frame
from showtable.tools.vector.chart.framing import extent_of
from showtable.tools.vector.chart.scales import Shared
from showtable.tools.vector.page.compose import compose, panel_pen, surround
from showtable.tools.vector.page.grid import DOWN
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.page.panel import NoRoom, least_height
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.text.fitting import TooShort

LEAST_ROW = 20


class Sheet(NamedTuple):
    page: Page
    frames: Sequence[Frame]
    scene: Scene
    shared: Shared


def fit(page: Page, frames: Sequence[Frame], tallest: float) -> list[Sheet]:
    """Raises NoRoom if a frame is too wide for the page."""
    sheets = _sheets(page, frames, tallest)
    everyone = Shared()
    for sheet in sheets:
        everyone.kin |= sheet.shared.kin
        for unit, rates in sheet.shared.asked.items():
            everyone.asked[unit] += rates
    if agreed := everyone.uneven():
        with suppress(TooShort):  # on a shorter scale, slivers' figures may need a line of their own
            return [_sheet(replace(sheet.page, rates=agreed), sheet.frames) for sheet in sheets]
        return _sheets(replace(page, rates=agreed), frames, tallest)
    return sheets


def _sheet(page: Page, frames: Sequence[Frame]) -> Sheet:
    return Sheet(page, frames, *compose(page, frames))


def _sheets(page: Page, frames: Sequence[Frame], tallest: float) -> list[Sheet]:
    above = replace(page, composition="poster" if page.composition == "poster" else "banner")
    if sum(len(frame.items) for frame in frames if FORMS[frame.form].flows) * LEAST_ROW < tallest * 3:
        if page.beside:
            with suppress(TooShort, NoRoom):
                return [_sheet(page, frames)]
        try:
            return [_sheet(above, frames)]
        except TooShort as short:
            lacking = short.by
        if halves := _halved(frames):
            with suppress(NoRoom):
                try:
                    return [_sheet(above, halves)]
                except TooShort as short:
                    frames, lacking = (halves, short.by) if tallest > page.height else (frames, lacking)
        if tallest == page.height:
            with suppress(TooShort):
                return [_sheet(replace(above, compact=True), frames)]
            with suppress(TooShort, NoRoom):
                if halves:
                    return [_sheet(replace(above, compact=True), halves)]
        height = page.height
        while height < tallest and height + lacking <= tallest:
            height = min(ceil((height + lacking * 1.25 + 40) / 100) * 100, tallest)
            try:
                return [_sheet(replace(above, height=height), frames)]
            except TooShort as short:
                lacking = short.by
    return _several(replace(above, height=tallest, compact=tallest < 1300, number="0 / 0"), frames)


def _halved(frames: Sequence[Frame]) -> list[Frame]:
    """A long list of short rows runs on in a second column."""
    frame, count = frames[0], len(frames[0].items)
    stacked = frame.form == "stacked_bars"
    across = len(frame.extras) + (1 if stacked else len(frame.series))
    longest = 52 if frame.form == "bars" and not frame.extras and count > 30 else 28
    narrow = across <= 2 + (frame.form == "dumbbell") and all(len(i.text) <= longest for i in frame.items)
    shares = stacked and frame.is_percent
    flowing = len(frame.series) < 4 if shares else stacked and len(frame.values) > MOST_PRINTED
    flowing |= frame.form in ("bars", "lollipops", "dumbbell", "table")
    if len(frames) > 1 or count < (28 if frame.form == "dumbbell" else 23) or not narrow or not flowing:
        return []
    middle = ceil(count / 2) + min(len(frame.asides), 3) * stacked  # totals stand under the second
    halves = [frame.cut(0, middle), replace(frame.cut(middle, count), runs_on=True)]
    own = (frame.form == "bars" or (stacked and not shares)) and frame.low >= 0  # each reaches only its own
    return [replace(half, halved=True, extent=extent_of(half) if own else half.extent) for half in halves]


def _several(page: Page, frames: Sequence[Frame]) -> list[Sheet]:
    """Notes too long for a foot follow on pages of their own."""
    notes: list[tuple[str, ...]] = []
    if _room(replace(page, notes=())) - _room(page) > page.height / 4:
        for note in page.notes:
            if notes and _room(replace(page, notes=(*notes[-1], note))) > 0:
                notes[-1] += (note,)
            else:
                notes.append((note,))
        page = replace(page, notes=())
    runs = [(page, run) for run in _flow(page, frames)] + [(replace(page, notes=each), []) for each in notes]
    while True:  # a run that overflows is halved, and the pages are then numbered again
        count = len(runs)
        sheets = [
            sheet
            for number, (each, run) in enumerate(runs, 1)
            for sheet in _drawn(replace(each, number=f"{number} / {count}" if count > 1 else ""), run)
        ]
        if len(sheets) == count:
            return sheets
        runs = [(sheet.page, list(sheet.frames)) for sheet in sheets]


def _room(page: Page) -> float:
    return surround(page, None)[1].h


def _flow(page: Page, frames: Sequence[Frame]) -> Iterator[list[Frame]]:
    """Whole frames while they fit, and long ones in even runs of rows."""
    area, pen = surround(page, None)[1], panel_pen(page, frames)
    room, held, used = area.h * 0.96, list[Frame](), 0.0
    for frame in frames:
        count = len(frame.items)
        sample = min(count, 40) if FORMS[frame.form].flows else count
        height = least_height(frame.cut(0, sample), area.w, pen) * max(count, 1) / max(sample, 1)
        if held and used + height > room:
            yield held
            held, used = [], 0
        if height <= room or count < 2:
            held, used = [*held, frame], used + height + DOWN
        elif FORMS[frame.form].flows:
            step = ceil(count / ceil(height * 1.04 / max(room, 1)))
            yield from ([frame.cut(start, start + step)] for start in range(0, count, step))
        else:
            raise NoRoom(frame)
    if held:
        yield held


def _drawn(page: Page, run: Sequence[Frame]) -> list[Sheet]:
    try:
        return [_sheet(page, run)]
    except TooShort as short:
        if len(run) > 1:
            return _drawn(page, run[: len(run) // 2]) + _drawn(page, run[len(run) // 2 :])
        if run and FORMS[run[0].form].flows and (count := len(run[0].items)) > 1:
            return _drawn(page, [run[0].cut(0, count // 2)]) + _drawn(page, [run[0].cut(count // 2, count)])
        # One row is taller than the page. It is drawn, and the check reports what is cut off.
        return _drawn(replace(page, height=page.height + ceil(short.by) + 1), run)
