"""Which forms suit a panel's cells and subject, best first. Whether each is honest is decided elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from showtable.tools.tables.model import Table
from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.forms.time_axis import is_uneven
from showtable.tools.vector.forms.vessels import vessel_for
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.subject import Subject

_POINTED = ("heart", "shield")
"""Filled by area, these look fuller than they are."""


class Setting(NamedTuple):
    """What bears on the choice, beyond the cells."""

    subject: Subject
    panels: int
    narrow: bool
    peers: Sequence[Frame]
    """The panels of one series in the same unit, which should be drawn alike."""

    @property
    def alone(self) -> bool:
        return self.panels == 1


def is_wordy(frame: Frame) -> bool:
    return any(len(value.text) > 40 for item in frame.items for value in (*item.values, *item.extras))


def _fits_under(frame: Frame, setting: Setting, marks: int = 1) -> bool:
    """Whether the labels are short enough to stand under columns."""
    room = (1450 if setting.alone and not setting.narrow else 950 if setting.alone else 620) / len(
        frame.items
    )
    word = max((len(word) for item in frame.items for word in item.text.split()), default=0)
    value = max(len(value.shown) for item in frame.items for value in item.values)
    longest = _longest(frame)
    return (
        word * 9.6 + 12 < room
        and longest * 9.6 < room * (3.3 if setting.alone and marks == 1 else 2.3)
        and value * 11 + 6 < room * 0.82 / marks
    )


def _suited(*choices: tuple[str, object]) -> list[str]:
    return [form for form, suits in choices if suits]


def for_one(frame: Frame, table: Table, setting: Setting) -> list[str]:
    count, subject, alone = len(frame.items), setting.subject, setting.alone
    numbers = sorted(number for number in frame.numbers if number is not None)
    least, most = numbers[0], numbers[-1]
    shares = frame.is_percent and all(item.values[0].is_plain for item in frame.items)
    worded = sum(item.values[0].number is None and len(item.values[0].text) > 14 for item in frame.items)
    if len(numbers) == 1 or not any(numbers) or 2 * worded >= count:  # there is little to compare
        return ["rings", "gauges", "waffles"] if count == 1 and shares else []

    under, ordered = _fits_under(frame, setting), frame.order not in ("none", "rank")
    timed, whole = frame.order == "time" and count > 2, not FORMS["donut"].unmet(frame, table)
    rates, free = shares and not whole, alone and not ordered
    dials = (
        ["gauges", "rings"] if subject.domain in ("business", "industry", "energy") else ["rings", "gauges"]
    )
    few_rates = (
        rates
        and count <= (4 if alone else 3 if setting.panels == 2 else 2)
        and most >= 15
        and frame.order != "time"
    )
    counted = subject.people and shares and most >= 40
    counted |= subject.unit is not None and frame.unit != "%" and least * 12 > most >= 5
    peers_stand = (0 < len(peer.items) <= 6 and _fits_under(peer, setting) for peer in setting.peers)
    upright = alone or (setting.panels == 2 and all(peers_stand))
    stands, spread = under and upright and 3 <= count <= 12, 0 < least * 9 < most
    flowers = free and not setting.narrow and 5 <= count <= 10 and 0 < least * 2 < most
    arched = free and rates and count >= 5 and most >= 45 and least >= 15 and _longest(frame) <= 56
    described = rates and frame.extras and (count <= 3 or (count <= 6 and is_wordy(frame)))
    contained = frame.order != "rating" and vessel_for(subject, frame.has_large_shares)
    wall_of_ink = count > 14 or (count >= 8 and least * 3 > most)
    return _suited(
        ("area", timed and (count > 6 or not under or is_uneven(frame))),
        ("vessels", timed and under and (subject.vessel or subject.domain == "money")),
        ("columns", timed and under),
        ("area", timed and under),
        ("funnel", subject.funnel),
        *((form, True) for form in (_for_whole(frame, numbers, setting) if whole else ())),
        ("filled_icons", few_rates and alone and subject.silhouette not in (None, *_POINTED)),
        ("waffles", few_rates and alone and subject.people and all(n % 1 == 0 for n in numbers)),
        *((dial, few_rates) for dial in dials),
        *((form, described) for form in for_figures(frame, setting)),
        ("pictograms", free and counted and 3 <= count <= 7 and not frame.extras),
        ("arcs", arched and count == 5 and dials[0] == "rings"),
        (dials[0], free and rates and count == 5 and least >= 30),
        ("vessels", stands and contained and (least * 25 > most or not spread or count > 7)),
        ("arcs", arched and count <= 8),
        ("rose", flowers and (not stands or (spread and count in (6, 7)))),
        ("bubbles", free and stands and spread and count <= 7),
        ("columns", stands),
        (
            "bubbles",
            free and _longest(frame) <= 50 and (spread if count == 3 else count == 2 and 0 < least < most),
        ),
        ("rings", free and rates and count <= 6 and least >= 25),
        ("lollipops", wall_of_ink),
        ("bars", True),
        ("lollipops", True),
        *((form, under and count <= 8) for form in ("columns", "vessels", "bubbles")),
    )


def for_figures(frame: Frame, setting: Setting) -> list[str]:
    """For values that share no scale."""
    count, short = len(frame.items), all(0 < len(item.values[0].text) <= 14 for item in frame.items)
    return _suited(
        ("medallions", short and count <= 3 and (setting.alone or not frame.extras)),
        ("orbit", setting.alone and not setting.narrow and 3 <= count <= 10),
        ("medallions", short and count <= 6 and setting.alone),
        ("figures", True),
    )


def _longest(frame: Frame) -> int:
    return max(len(item.text) for item in frame.items)


def _for_whole(frame: Frame, numbers: list[float], setting: Setting) -> list[str]:
    count, alone, smallest = len(numbers), setting.alone, numbers[0] / sum(numbers)
    if count > 5 and frame.order not in ("none", "rank"):
        return []
    shaped = setting.subject.silhouette not in (None, "coin") and smallest >= 0.01
    holds_labels = smallest * 4500 > 60 + _longest(frame) * 2
    whole_squares = sum(numbers) == 100 and all(number % 1 == 0 for number in numbers)
    return _suited(
        ("silhouette", alone and shaped and 3 <= count <= (7 if smallest < 0.025 else 12)),
        ("treemap", alone and count >= (6 if setting.narrow else 8) and holds_labels),
        ("waffle", alone and 3 <= count <= 6 and whole_squares),
        ("donut", count <= (6 if setting.narrow else 7) if alone else count <= 4 and _longest(frame) < 28),
        ("treemap", alone and count >= 6 and holds_labels),
        ("waffle", alone and count <= 7),
        ("silhouette", alone and count <= 7),
    )


def for_turned(frame: Frame, setting: Setting) -> list[str]:
    """Forms that read the table by column: time across the top, or a whole in each column."""
    series = len(frame.series)
    if frame.order == "time" and len(frame.items) > 2 and series <= 6:
        return ["area"] if series == 1 else ["stacked_columns", "lines"]
    if series == 1 and frame.unit is not None:
        return ["donut", "columns"] if len(frame.items) <= 6 else ["bars"]
    return _for_stacks(frame, setting) if series <= 6 else []


def _for_stacks(frame: Frame, setting: Setting) -> list[str]:
    short = all(len(value.text) <= 7 for item in frame.items for value in item.values)
    few = short and len(frame.items) <= (4 if setting.alone else 2) and len(frame.series) <= 6
    return _suited(("rating_bars", True), ("donuts", few), ("stacked_bars", True))


def for_several(frame: Frame, setting: Setting) -> list[str]:
    count, series, alone = len(frame.items), len(frame.series), setting.alone
    timed, one_unit = frame.order == "time" and count > 2, frame.unit is not None
    under, gappy = _fits_under(frame, setting, series), None in frame.numbers
    contained = alone and under and not gappy and series <= 4 and count * series <= 18
    contained &= bool(setting.subject.vessel or frame.has_large_shares)
    unit_by_row = any(head.unit is None for head in frame.series)
    return _suited(
        ("stacked_columns", timed and count <= 12),
        ("vessels", timed and contained and count <= 3),
        ("grouped_columns", timed and under and count <= (8 if gappy else 3)),
        ("lines", timed),
        *((form, True) for form in _for_stacks(frame, setting)),
        ("slope", one_unit and alone and frame.series_order == "time" and 2 <= count <= 7),
        ("vessels", contained),
        ("grouped_columns", one_unit and alone and under and series <= 5 and count * series <= 24),
        ("dumbbell", one_unit and count > 7),
        ("grouped_bars", series <= 4 if unit_by_row else series <= 3 and count * series <= 18),
        ("multiples", series <= (5 if alone and not setting.narrow else 3)),
        ("heat", True),
        ("dumbbell", True),
        ("grouped_bars", True),
    )
