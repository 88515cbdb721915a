"""A stored value and its Excel number format, to the text that the cell shows in an English locale."""

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from showtable.tools.tables.formats.grid import clean
from showtable.tools.tables.formats.stored import Shown, stored_text
from showtable.tools.tables.parse.periods import MONTHS, WEEKDAYS

_TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+(?:\.0+)?|[0#?.][0#?,.]*(?:e[-+]0+)?|.',
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
# Excel shows this built-in format in the reader's own locale, so no spelling is the true one.
_LOCAL_DATE = "mm-dd-yy"
_FAITHFUL = 0.05
"""Two significant figures are never further off than this."""
_EVERY_DIGIT = 1e-12


def cell_text(value: object, code: str) -> str:
    """As Excel shows it, but with more decimals if it would lose much, as 1.49 does when shown as 1."""
    text = clean(show(value, code))
    if type(value) not in (int, float) or code in ("General", "@") or not value:
        return text
    full = clean(show(value, code, _EVERY_DIGIT))
    if full == text:
        return text
    shown = Shown(clean(show(value, code, _FAITHFUL)))
    shown.exact = full
    return shown


def show(value: object, code: str, tolerance: float = math.inf) -> str:
    """`tolerance` is how far the number shown may be from the value, as a part of it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return _moment(value, _sections("yyyy-mm-dd" if code == _LOCAL_DATE else code)[0])
    if not isinstance(value, int | float) or abs(value) > 1e100 or math.isnan(value):
        return stored_text(value)
    if code in ("General", "@") or re.search(r"[?#]/[?#\d]", code):  # a fraction reads better as a decimal
        return stored_text(value, digits=10)
    tokens, signed = _section_for(value, _sections(code))
    return _number(abs(value), tokens, "-" if signed else "", tolerance)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The part of the format that applies, and whether a minus sign must be added."""
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections[:3]]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=False):
            if condition is None or _holds(value, condition[1], float(condition[2])):
                return tokens, value < 0 and not {"-", "\\-", "(", "\\("} & set(tokens)
    if value < 0 and len(sections) > 1:
        # A format may mark a loss by colour alone, which text cannot keep.
        return sections[1], not re.search(r"[-−(▼↓]", "".join(map(_literal, sections[1])))
    # A zero that is shown as a dash or a blank would pass for a missing value.
    shows_zero = value == 0 and len(sections) > 2 and any(token[0] in "0#" for token in sections[2])
    return sections[2 if shows_zero else 0], value < 0


def _holds(value: float, comparison: str, limit: float) -> bool:
    return ("<" if value < limit else ">" if value > limit else "=") in comparison


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in '"\\_*[':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
    return token


def _number(value: float, tokens: list[str], sign: str, tolerance: float) -> str:
    places = [i for i, token in enumerate(tokens) if token[0] in "0#?." and token.strip(".")]
    pieces = [stored_text(value, digits=10) if t.lower() == "general" else _literal(t) for t in tokens]
    amount = Decimal(f"{value:.15g}") * 100 ** tokens.count("%")
    if len(places) == 1:
        pieces[places[0]] = _digits(amount, tokens[places[0]], tolerance)
    elif places:  # a mask, as for a phone number
        digits = str(int(amount)).zfill(sum(tokens[i].count("0") for i in places))
        for i in reversed(places):
            cut = 0 if i == places[0] else max(0, len(digits) - len(tokens[i]))
            digits, pieces[i] = digits[:cut], digits[cut:]
    text = "".join(pieces)
    return sign + text.lstrip() if re.search(r"[1-9]", text) else text


def _digits(amount: Decimal, pattern: str, tolerance: float) -> str:
    pattern, _, exponent = pattern.upper().partition("E")
    whole, _, fraction = pattern.rstrip(",").partition(".")
    if exponent:
        figures = (
            len(fraction)
            if tolerance >= _FAITHFUL
            else max(len(amount.normalize().as_tuple().digits) - 1, len(fraction))
        )
        mantissa, _, power = f"{float(amount):.{figures}E}".partition("E")
        return f"{mantissa}E{int(power):+0{len(exponent)}}"
    thousands = len(pattern) - len(pattern.rstrip(",")) + len(whole) - len(whole.rstrip(","))
    amount = amount.scaleb(-3 * thousands)
    rounded = _EXACT.quantize(amount, Decimal(1).scaleb(-len(fraction)))
    if amount and abs(rounded - amount) / amount > tolerance:
        figures = 3 if tolerance == _FAITHFUL else 12
        rounded = _EXACT.quantize(
            amount, Decimal(1).scaleb(min(amount.adjusted() + 1 - figures, -len(fraction)))
        )
    left, _, right = f"{rounded:{',' * (',' in whole.rstrip(','))}f}".partition(".")
    right = right.rstrip("0").ljust(fraction.count("0"), "0")
    return left.zfill(whole.count("0")) + (f".{right}" if right else "")


def _moment(value: date | time | timedelta, tokens: list[str]) -> str:
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        seconds = abs(value.total_seconds())
        at = datetime.min + timedelta(seconds=seconds % 86_400)
    else:
        seconds = 0
        at = value if isinstance(value, datetime) else datetime.combine(value, time())
    codes = [token.lower() for token in tokens]
    fields = [
        i for i, code in enumerate(codes) if code.lstrip("[")[:1] in tuple("ymdhs") and code != "[magenta]"
    ]
    hour = (at.hour % 12 or 12) if "am/pm" in codes else at.hour
    pieces = [
        ("AM", "PM")[at.hour >= 12] if c == "am/pm" else _literal(t)
        for c, t in zip(codes, tokens, strict=True)
    ]
    for n, i in enumerate(fields):
        code = codes[i].strip("[]")
        letter, width = code[0], len(code)
        neighbours = codes[fields[n - 1]][-2:] * (n > 0), "".join(codes[j] for j in fields[n + 1 : n + 2])
        minutes = letter == "m" and width < 3 and ("h" in neighbours[0] or neighbours[1].startswith("s"))
        if codes[i][0] == "[":
            pieces[i] = f"{int(seconds // {'h': 3600, 'm': 60}.get(letter, 1)):0{width}}"
        elif letter == "y":
            pieces[i] = str(at.year) if width > 2 else f"{at.year % 100:02}"
        elif letter in "md" and width > 2:
            name = MONTHS[at.month - 1] if letter == "m" else WEEKDAYS[at.weekday()]
            pieces[i] = name.title()[: None if width == 4 else 3]
        else:
            number = {"d": at.day, "h": hour, "s": at.second, "m": at.minute if minutes else at.month}[letter]
            whole, point, fraction = code.partition(".")
            pieces[i] = f"{number:0{len(whole)}}{point}" + f"{at.microsecond:06}"[: len(fraction)]
    return "-" * (isinstance(value, timedelta) and value < timedelta()) + "".join(pieces)
