"""Headers and labels as words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from showtable.tools.tables.parse.units import SCALE_NAMES, UNIT_NAMES, Unit, is_currency, stated_unit
from showtable.tools.tables.typeset.capitals import (
    is_initials,
    vocabulary,
    with_models,
    with_places,
    with_units,
)
from showtable.tools.tables.vocabulary.cldr import country_name

FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]+")
"""A flag's emoji. In one colour, as emoji are drawn, it is only an outline with letters in it."""
_ESCAPED = re.compile(r"\\+(?=[\"'’“”])")
_QUOTED = re.compile(r'(?<![\w"])"([^"]{1,300})"')
_SINGLE_QUOTED = re.compile(r"(?<![\w'])'(?![\d ])([^']{1,300})'(?!\w)")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])'|(?<![\d'])'(?=\w)|'(?=s\b)")
_NAME_PART = re.compile(r"(?<![\w’])[^\W\d_]+(?!\w)|(?<=\b[OoDd]’)[^\W\d_]{3,}")
_LONG_WORD = re.compile(r"\b[A-Z]{4,}\b")
_SNAKE = re.compile(r"[^\W_]+(?:_+[^\W_]+)+")
_CAMEL = re.compile(r"[a-z]{2,}(?:[A-Z][a-z]+)+\d*")
_ADDRESS = re.compile(r"\S*(?:[^\W\d]\.[^\W\d]|[@\\]|//)")
_WORD = re.compile(r"[^\W_]+")
_ASIDES = re.compile(r" ?[(（\[]([^()（）\[\]]+)[)）\]]|(?:,|,? in) ([^ ,()]+)$| (%|USD|EUR|GBP|pct)$")
_PROMPT = re.compile(
    r"[ ,:–-]*[(\[]?\b(?:please (?:specify|state|describe|explain|write in)|(?<=[(\[])(?:specify|write in))"
    r"(?: below| here)?\b[:.]?[)\]]?[:.]?$",
    re.IGNORECASE,
)
_CLOSING_MARK = re.compile(r"(?<=[a-z\]]{3}[a-z\])])(?:(?<!\.\.)\.|:)$")
_SPAN = re.compile(
    r"(?<![\w.,/-])(?<!- )([$£€]?(\d[\d,]*(?:\.\d+)?)([%kKM]?)) ?- ?"
    r"(?=[$£€]?(\d[\d,]*(?:\.\d+)?)(?![\d,./-]| - \d)([kKM]?))"
)
_LOOSE_MARKS = re.compile(r" (?=[,;](?: |$)|\)|['’]s\b|\( ?s ?\))|(?<=\() ")
_LOOSE_SLASH = re.compile(r"(?<=\b[^\W\d]) / (?=[^\W\d]\b)")
_LOOSE_HYPHEN = re.compile(r"(?<=[^\W\d]) - (?=[^\W\d]|\d+$)|(?<=\d) - (?=\d+ - \d)|(?<=\d - \d) - (?=\d)")
_LOOSE_DASH = re.compile(r"(?<=\d) - (?=\d)")
_DOTTED = re.compile(r"(?:[a-z]\.){2,}")
_SCALE_WORDS = {"k": "thousand", "mn": "million", "bn": "billion", "tn": "trillion"}
_SCALE_WORDS |= {"10k": "ten thousand", "100mn": "hundred million"}


def tidy(text: str) -> str:
    """Straight quotes are curled, but not the feet and inches of 5'11"."""
    text = _ESCAPED.sub("", text) if "\\" in text else text
    if not text.isascii() and FLAG.search(text):
        text = _without_flags(text)
    if "'" in text:
        text = _APOSTROPHE.sub("’", _SINGLE_QUOTED.sub(r"‘\1’", text))
    return _QUOTED.sub(r"“\1”", text) if '"' in text else text


def _without_flags(text: str) -> str:
    """Beside a name a flag only repeats it. Alone, it gives way to its country's name."""

    def country(flag: re.Match[str]) -> str:
        code = (
            "".join(chr(ord(letter) - 0x1F1E6 + ord("A")) for letter in flag[0]) if len(flag[0]) == 2 else ""
        )
        return f"{country_name(code) or code} " if code else flag[0]

    return " ".join(FLAG.sub("" if any(map(str.isalpha, text)) else country, text).split())


@lru_cache(4096)
def in_words(text: str) -> str:
    """`total_loans_adult` and `maleBar` as a person would write them. `iPhone` and `bbc.co.uk` stay."""
    text = tidy(text)
    if _ADDRESS.match(text):
        return text
    first, space, rest = text.partition(" ")
    if _CAMEL.fullmatch(first):
        text = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", first).lower() + space + rest
    elif _SNAKE.fullmatch(first):
        text = re.sub("_+", " ", first) + space + rest
    if not text.islower() or (len(text) < 4 and text in UNIT_NAMES and text != "day"):
        return text
    initials = vocabulary("initials")
    text = _WORD.sub(
        lambda word: word[0].upper() if word[0] in initials or is_initials(word[0]) else word[0], text
    )
    return text[0].upper() + text[1:] if text[0].isalpha() else text


def as_label(text: str) -> str:
    """Without a questionnaire's prompts, and with a dash in a range."""
    text = _PROMPT.sub("", text) or text
    if text.count(" ") > 3 or text.endswith(":"):  # in a short one, a stop may end "Dept."
        text = _CLOSING_MARK.sub("", text) if text.count(". ") < 2 else text
    return _SPAN.sub(_with_dash, text).replace(" - ", " – ") if "-" in text else text


def _with_dash(found: re.Match[str]) -> str:
    """A range rises, and a code may not."""
    low, high = (float(found[end].replace(",", "")) for end in (2, 4))
    padded = any(re.match(r"0\d", found[end]) for end in (2, 4))
    return f"{found[1]}–" if (low < high or found[5]) and not padded else found[0]


def are_shouted(texts: Sequence[str]) -> bool:
    """All in capitals, and mostly too long to be initials or codes."""
    texts = list(dict.fromkeys(texts[:200]))
    wordy = sum(len(text) > 6 and _LONG_WORD.search(text) is not None and "_" not in text for text in texts)
    return len(texts) > 2 and "".join(texts).isupper() and 2 * wordy > len(texts)


def unshouted(text: str) -> str:
    coded = len(text) < 4 or (" " not in text and not text.isalpha())
    return tidy(text) if coded else in_title_case(text.lower())


def closed_up(text: str) -> str:
    """Undoes a tokeniser's spaces: `foster 's`, `re - elected`, `21 - 7`, `( monaco )`."""
    text = _LOOSE_SLASH.sub("/", _LOOSE_MARKS.sub("", text))
    return _LOOSE_DASH.sub("–", _LOOSE_HYPHEN.sub("-", text) if text.count(" ") < 7 else text)


def restored(text: str) -> str:
    """A sentence or a header with no capitals gets back those that are certain."""
    return with_places(with_units(in_words(closed_up(text))))


def in_title_case(label: str, *, title: bool = False) -> str:
    """A label in lower case may well be a name: `north melbourne`. A sentence gets only its first capital."""
    words = in_words(label).split(" ")
    if "_" in label or (len(words) > 4 and not title and not vocabulary("connecting").isdisjoint(words)):
        return with_places(" ".join(words))
    if is_initials(first := label.partition(" ")[0], 2):
        words[0] = first.upper()
    for at, word in enumerate(words):
        if _DOTTED.fullmatch(word.lower()):
            words[at] = word.upper()
        elif not (_ADDRESS.match(word) or (_is_unit(word) and words[at - 1][-1:].isdecimal())):
            words[at] = _NAME_PART.sub(_as_name, with_models(word))
    return with_units(" ".join(words))


def _is_unit(word: str) -> bool:
    return word in UNIT_NAMES or with_units(f"1{word}") != f"1{word}"


def _as_name(found: re.Match[str]) -> str:
    word = found[0]
    lettered = len(word) == 1 and not {"/", "&"}.isdisjoint(found.string)  # the a of N/A is no article
    if not word.islower() or (word in vocabulary("small") and not lettered):
        return word
    if is_initials(word, 2) or (len(word) == 2 and found.string == f"({word})" and word not in UNIT_NAMES):
        return word.upper()
    return f"Mc{word[2:].capitalize()}" if word.startswith("mc") else word.capitalize()


def words_of(text: str) -> list[str]:
    return _WORD.findall(in_words(text).lower())


def says_nothing(text: str) -> bool:
    words = words_of(text)
    return all(
        word in vocabulary("empty") or (at and len(word) < 3 and word.isdecimal())
        for at, word in enumerate(words)
    )


@lru_cache(1024)
def split_unit(header: str) -> tuple[str, str]:
    """`Debt (% of GDP)` is `Debt`, and the aside `% of GDP`. An aside that only names a unit is dropped."""
    header = in_words(header)
    for found in reversed(list(_ASIDES.finditer(header))):
        aside = found[1] or found[2] or found[3]
        plural = aside == "s" and found[0][0] != " "
        if not plural and stated_unit(f"({aside})") != Unit():
            rest = (header[: found.start()] + header[found.end() :]).strip(" ,")
            return rest, "" if _only_unit(aside) else aside.removeprefix("in ")
    words, _, last = header.rpartition(" ")
    if (unit := stated_unit(last)).base and unit.scale and _only_unit(last):  # as in Sales £000
        return words, ""
    scale, _, rest = header.partition(" of ")
    return in_words(rest) if rest and scale.lower() in SCALE_NAMES else header, ""


def _only_unit(aside: str) -> bool:
    return (
        all(
            word.lower() in UNIT_NAMES
            or word.lower() in SCALE_NAMES
            or is_currency(word)
            or word.lower() in ("in", "of", "us", "b", "000", "000s")
            for word in _WORD.findall(aside)
        )
        and "/" not in aside
    )


def unit_in_words(base: str, scale: str, per: str) -> str:
    """`$ million`, `thousand t`, `millions`, `kg per day`."""
    word = _SCALE_WORDS.get(scale, scale)
    base = {"pp": "percentage points", "bp": "basis points", "t": "tonnes", "h": "hours"}.get(base, base)
    base = {"s": "seconds", "min": "minutes", "m": "metres", "l": "litres", "in": "inches"}.get(base, base)
    pieces = (base, word) if is_currency(base) else (word, base) if base else (word and f"{word}s",)
    return " ".join(filter(None, (*pieces, per and f"per {per}")))
