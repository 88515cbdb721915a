"""Round numbers for axes, and the rule that one unit has one scale across panels and pages."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from math import ceil, floor, log10

Ends = tuple[float, float]
MOST_SHRUNK = 4


def round_ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round values at even steps, from at or below `low` to at or above `high`."""
    if high <= low:
        low, high = min(low, 0), max(high, 0) or abs(low) or 1
    power = 10.0 ** floor(log10((high - low) / max(most - 1, 1)))
    for step in (power * factor for factor in (1, 2, 2.5, 5, 10, 20, 50)):
        first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
        if last - first < max(most, 3) and not (step == 2.5 * power and step < 25):
            break
    return [float(f"{n * step:.12g}") for n in range(first, last + 1)]


def axis_for(low: float, high: float, most: int) -> tuple[Ends, list[float]]:
    """A domain and its ticks. An end stops short of its round number if most of a step would be empty."""
    ticks = round_ticks(low, high, most)
    step, ends = ticks[1] - ticks[0], [ticks[0], ticks[-1]]
    if ticks[-1] and ticks[-1] - high > step * 0.45 and len(ticks) > 3:
        ends[1] = max(high, ticks.pop() - step)
    if ticks[0] and low - ticks[0] > step * 0.55 and len(ticks) > 3:
        ends[0] = min(low - step * 0.08, ticks.pop(0) + step)
    return (ends[0], ends[1]), ticks


def log_ticks(low: float, high: float, most: int = 8) -> list[float]:
    """Powers of ten, with twos and fives between them if there is room."""
    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    for factors in ((1, 2, 5), (1,)):
        ticks = [float(f"{factor}e{power}") for power in powers for factor in factors]
        first = max(tick for tick in ticks if tick <= low)
        last = min(tick for tick in ticks if tick >= high)
        if len(ticks := [tick for tick in ticks if first <= tick <= last]) <= most:
            break
    return ticks


@dataclass
class Shared:
    """Each panel asks for the most pixels a unit that it has room for. If they differ, the page is drawn
    again, and all of them get the least."""

    asked: dict[Hashable, list[float]] = field(default_factory=lambda: defaultdict(list))
    agreed: dict[Hashable, float] = field(default_factory=dict)
    kin: dict[Hashable, str] = field(default_factory=dict)
    """For lengths, what they may be taken for: counts of different things look like one another."""

    def fitted(self, key: Hashable, domain: Ends, room: Ends) -> Ends:
        (low, high), (start, end) = domain, room
        rate = abs(end - start) / (high - low)
        self.asked[key].append(rate)
        return start, start + (end - start) * min(self.agreed.get(key, rate) / rate, 1)

    def uneven(self) -> dict[Hashable, float]:
        """The least rate of each unit whose panels differ. Kin share one, if that leaves no mere stubs."""
        least = {key: min(rates) for key, rates in self.asked.items()}
        firsts: dict[str, float] = {}
        for key in sorted(self.kin, key=least.__getitem__):
            if least[key] > firsts.get(self.kin[key], 0) * MOST_SHRUNK:
                firsts[self.kin[key]] = least[key]
            least[key] = firsts[self.kin[key]]
        return {key: rate for key, rate in least.items() if max(self.asked[key]) > rate * 1.00001}
