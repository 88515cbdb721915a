"""Values that were stored with a type, as the text that a person would type."""

import math
from datetime import datetime, time, timedelta
from decimal import Decimal


class Shown(str):
    """A number as its workbook rounds it for show. Marks and claims use `exact`, which has every digit."""

    exact: str


def exact(text: str) -> str:
    return text.exact if isinstance(text, Shown) else text


def stored_text(value: object, digits: int = 12) -> str:
    """A float is given to `digits` figures, which drops tails such as 0.30000000000000004."""
    if value is None or isinstance(value, str):
        return str(value or "")
    if isinstance(value, float) and math.isfinite(value):
        if value.is_integer() and abs(value) < 1e18:
            return str(int(value))
        text = f"{value:.{digits}g}"
        return f"{Decimal(text):f}" if "e" in text and 1e-9 < abs(value) < 1e18 else text
    if isinstance(value, datetime):
        precision = "seconds" if value.second else "minutes"
        naive = value.replace(tzinfo=None)
        return naive.date().isoformat() if naive.time() == time() else naive.isoformat(" ", precision)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value < timedelta())}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
