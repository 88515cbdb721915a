"""The yearly average through a monthly or quarterly line whose seasons hide its course."""

import numpy as np

from showtable.tools.vector.chart.frame import Frame


def yearly_average(frame: Frame) -> list[float | None]:
    """That of the year round each date, where the year is complete. Nothing unless seasons dominate."""
    if len(frame.series) > 1 or len(frame.items) < 48 or any(i.status != "actual" for i in frame.items):
        return []
    times = np.array([item.time for item in frame.items], float)
    values = np.array([item.values[0].number for item in frame.items], float)
    year = next((n for n in (12, 4) if abs(np.median(np.diff(times)) * n - 1) < 0.1), 0)
    if not year:
        return []
    window, half = np.array([0.5, *[1] * (year - 1), 0.5]) / year, year // 2
    means = np.convolve(values, window, "valid")
    means[np.abs(times[year:] - times[:-year] - 1) > 0.02] = np.nan
    swings = values[half:-half] - means
    pairs = np.array([swings[year:], swings[:-year]])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < 2 * year or pairs.std(axis=1).min() <= 0.06 * (np.nanmax(values) - np.nanmin(values)):
        return []
    if np.corrcoef(pairs)[0, 1] < 0.8:
        return []
    return [*[None] * half, *(None if np.isnan(mean) else float(mean) for mean in means), *[None] * half]
