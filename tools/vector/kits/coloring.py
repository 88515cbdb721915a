"""Which of a kit's colours each mark takes."""

import re
from collections.abc import Sequence
from itertools import cycle
from math import dist
from typing import NamedTuple

from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Kind, Settings
from showtable.tools.vector.scene.colors import is_dark, mix

_GREY, _APART = "#9ba1ab", ("other", "average")
_ALIKE, _AKIN, _DISTINCT = 20, 90, 170  # distances in RGB
_ANSWER = re.compile(r"(?i)(yes|no)\s*(?:$|[,.;:(–-])")


class Coloring(NamedTuple):
    kit: Settings
    frame: Frame
    kind: Kind
    ground: str

    def items(self) -> list[str]:
        """For one series. The subject has the accent, and a forecast is paler."""
        kit, items = self.kit, self.frame.items
        lit = list(map(self._is_lit, items))
        own = self._own(any(lit))
        if kit.palette and any(lit):  # only the subject may look like the accent, so a twin takes its colour
            spare = next((c for c in (own[lit.index(True)], *kit.palette) if not alike(c, kit.accent)), None)
            own = [spare if spare and alike(color, kit.accent) else color for color in own]
        own = [kit.accent if on else color for on, color in zip(lit, own, strict=True)]
        if self._touching:  # neighbours on one side of a question stay apart
            twins = (n for n in range(1, len(own)) if own[n] == own[n - 1] and (lit[n] or not kit.palette))
            for n in twins:
                milder = n - (bool(self._tone(items[n])) and 2 * n > len(own))  # the one nearer the middle
                own[milder] = mix(own[milder], "#ffffff", 0.35)
        colors = (item.color or color for item, color in zip(items, own, strict=True))
        return [
            color if item.status == "actual" else mix(color, "#ffffff", 0.5)
            for item, color in zip(items, colors, strict=True)
        ]

    @property
    def _touching(self) -> bool:
        return self.kind == "wholes" and self.kit.rule in ("divide", "slice")

    def _is_lit(self, item: Head) -> bool:
        total = sum(self.frame.numbers) if self.kind == "wholes" else 100 if self.kind == "percentages" else 0
        small = (item.values[0].number or 0) <= self.kit.accent_most * total or not total
        wanted = "subject" in (item.emphasis, item.values[0].emphasis) and not self.opposes(item)
        return wanted and (small or self.frame.chosen_emphasis)

    def _own(self, accented: bool) -> list[str]:
        """Each row's colour if it is not the subject."""
        kit, items = self.kit, self.frame.items
        muted = kit.muted or (None if kit.palette else mix(kit.colors[-1], _GREY, 0.8))
        spent = [item for item in items if not (item.kind in _APART and muted)]
        if kit.palette:
            colors = list(kit.palette * len(items))
        elif any(map(self._tone, items)):
            against = next(
                (color for color in kit.colors if not _is_green(color)), mix(_GREY, "#000000", 0.35)
            )
            sides = {self._side: mix(kit.accent, "#ffffff", 0.3), -self._side: against}
            pale = (mix("#a5a3a0", "#ffffff", share) for share in cycle((0.45, 0.7, 0.2)))
            colors = [sides.get(self._tone(item)) or next(pale) for item in spent]
        elif self._touching or not (accented or self.kind == "time"):
            colors = steps(kit.colors, len(spent))
        else:
            colors = steps(kit.colors, 3)[1:2] * len(spent)
        ramp = iter(colors)
        return [muted if item.kind in _APART and muted else next(ramp) for item in items]

    def series(self) -> list[str]:
        kit, heads, first = self.kit, self.frame.series, self.kit.colors[0]
        if len(heads) > 2:
            return [head.color or color for head, color in zip(heads, self._parts(), strict=True)]
        if self.by_depth:
            return self._depths(steps(kit.colors, 3)[1])
        paler = is_dark(first) or is_dark(self.ground)
        pair: Sequence[str] = (
            kit.pair if len(kit.pair) == 2 else (first, mix(first, "#ffffff" if paler else "#000000", 0.55))
        )
        if self.frame.series_order == "time" and (kit.later == "first" or len(kit.pair) < 2):
            pair = pair[::-1]
        if set(map(self._tone, heads)) == {1, -1}:
            pair = [first if self._tone(head) > 0 else kit.muted or _GREY for head in heads]
        if any(head.emphasis == "subject" for head in heads):  # the other must not look like it
            furthest = max(pair, key=lambda color: _apart(color, kit.accent))
            pair = [color if _apart(color, kit.accent) > _DISTINCT else furthest for color in pair]
        return [
            head.color or (kit.accent if head.emphasis == "subject" else color)
            for head, color in zip(heads, pair, strict=True)
        ]

    @property
    def by_depth(self) -> bool:
        """Rows are the subject, so hue picks them out, and pale and strong tell the two series apart."""
        frame = self.frame
        if len(frame.series) != 2 or self.kind == "stacks" or any(head.color for head in frame.series):
            return False
        lit = sum(item.emphasis == "subject" for item in frame.items)
        return 0 < lit < len(frame.items) and set(map(self._tone, frame.series)) != {1, -1}

    def _depths(self, color: str) -> list[str]:
        """The later date, or else the series that the words are about, is the strong one."""
        pale = mix(color, self.ground, 0.5) if is_dark(self.ground) else mix(color, "#ffffff", 0.55)
        second = self.frame.series_order == "time" or self.frame.series[1].emphasis == "subject"
        return [pale, color] if second else [color, pale]

    def _parts(self) -> list[str]:
        """For three series or more. A scale of opinion pales towards its middle, and any order is a ramp."""
        kit, heads = self.kit, self.frame.series
        tones, muted = list(map(self._tone, heads)), kit.muted or _GREY
        if {1, -1} <= set(tones):
            side = max((self._tone(head) for head in heads if head.emphasis == "subject"), default=0) or 1
            ramps = {}
            for tone, color in ((side, kit.accent), (-side, kit.parts[0])):
                ramp = steps([color, mix(color, "#ffffff", 0.45)], tones.count(tone))
                ramps[tone] = iter(ramp if tones.index(tone) < tones.index(-tone) else ramp[::-1])
            ramps[0] = iter(steps([muted, mix(muted, self.ground, 0.45)], tones.count(0)))
            return [next(ramps[tone]) for tone in tones]
        lit = sum(head.emphasis == "subject" for head in heads)
        supply = iter(sorted(kit.parts, key=lambda color: lit > 0 and alike(color, kit.accent)))
        accents = iter(steps([kit.accent, mix(kit.accent, "#b02000", 0.55)], lit))
        if self.frame.series_order != "none":
            ramp = [mix(kit.parts[0], "#ffffff", 0.62), kit.parts[0], mix(kit.parts[0], "#000000", 0.5)]
            if is_dark(self.ground):
                ramp = [mix(kit.parts[0], self.ground, 0.3), mix(kit.parts[0], "#ffffff", 0.85)]
            supply = iter(steps(ramp, len(heads) - lit))
        other = next((head for head in heads if head.kind == "other"), None)
        return [
            next(accents) if head.emphasis == "subject" else muted if head is other else next(supply)
            for head in heads
        ]

    def values(self) -> list[list[str]]:
        if len(self.frame.series) == 1:
            return [[color] for color in self.items()]
        if any(item.color for item in self.frame.items):
            raise Misfit("with several series, colour tells the series apart, so a row cannot have its own")
        rest = self.series()
        lit = self._depths(self.kit.accent) if self.by_depth else rest
        return [lit if item.emphasis == "subject" else rest for item in self.frame.items]

    @property
    def accent_is_free(self) -> bool:
        """No series wears the accent, or a colour like it."""
        colors = self.series() if len(self.frame.series) > 1 and not self.by_depth else []
        return all(_apart(color, self.kit.accent) > _AKIN for color in colors)

    def opposes(self, item: Head) -> bool:
        """It is on the side of a scale of opinion that does not have the accent."""
        return (tone := self._tone(item)) != 0 and tone == -self._side

    @property
    def _side(self) -> int:
        """The subject's, or else the one in favour."""
        lit = (self._tone(item) for item in self.frame.items if item.emphasis == "subject")
        return max(filter(None, lit), default=1)

    def _tone(self, head: Head) -> int:
        """Yes and No are two sides, whatever other answers stand beside them."""
        if head.tone is not None or not (answer := _answer(head)):
            return head.tone or 0
        heads = self.frame.series if len(self.frame.series) > 1 else self.frame.items
        return answer if -answer in map(_answer, heads) else 0


def _answer(head: Head) -> int:
    found = _ANSWER.match(head.text)
    return 0 if not found else 1 if found[1].lower() == "yes" else -1


def _is_green(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:7])
    return green > max(red + 20, blue - 10)


def _apart(one: str, other: str) -> float:
    return dist(bytes.fromhex(one[1:7]), bytes.fromhex(other[1:7]))


def alike(one: str, other: str) -> bool:
    return _apart(one, other) < _ALIKE


def steps(colors: Sequence[str], count: int) -> list[str]:
    """Evenly along a ramp."""
    places = ((len(colors) - 1) * n / max(count - 1, 1) for n in range(count))
    return [mix(colors[int(at)], colors[min(int(at) + 1, len(colors) - 1)], at % 1) for at in places]
