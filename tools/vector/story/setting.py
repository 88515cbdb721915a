"""What the topic and the headers say about a series: what is measured, and whether more is better."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from showtable.tools.tables.infer.measures import measure_of, names_race_time
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.units import CLOSING_SYMBOL
from showtable.tools.vector.story.grammar import head_of, lower_case, tokens
from showtable.tools.vector.story.series import Point, Series
from showtable.tools.vector.subject.lexicon import singular, word_list, words_of

_NO_TRUE_ZERO = frozenset(words_of("celsius fahrenheit temperature ph decibel db magnitude"))
_NOT_FIRST = frozenset(["top", "global", "total", "overall", "of", "the", "and", "survey"])
_SCALES = {"k": "thousand", "mn": "million", "bn": "billion", "tn": "trillion"}
_SPELT = _SCALES | {"h": "hours", "min": "minutes", "s": "seconds"}
DURATIONS = ("h", "min", "s", "ms", "{clock}")
_BRACKET = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]|\*+")
_LEAD_IN = re.compile(r"^(?:total )?(?:number|no\.|count|(million|billion|thousand)s) of ", re.IGNORECASE)
_PERCENT_OF = re.compile(r"^(?:%|percent(?:age)?) of\b", re.IGNORECASE)
_TOPIC_HEAD = re.compile(r" (?:by|of|in|for|across) |[:,(]", re.IGNORECASE)
_WHOLE_OF = re.compile(
    r"(?:distribution|breakdown|allocation|composition|split|share) of (?:the )?((?:\w+ )?\w+)"
    r"(?: by | across |$)"
    r"|^((?:\w+ )?\w+) (?:distribution|breakdown|allocation|composition|split|mix|by)\b"
)
_CHOSEN = re.compile(
    r"\b(?:preferred|preferences?|favou?rite|popularity)\b(?!.* (?:by|among) )", re.IGNORECASE
)
_UNTELLING = ("preposition", "generic")
_IMPLIED = {
    "tallest": "height", "deepest": "height", "longest": "length", "heaviest": "weight", "oldest": "age",
    "deadliest": "casualties", "populous": "population", "fastest": "speed", "hottest": "temperature",
    "wettest": "rainfall", "rainfall": "rainfall", "expensive": "price", "paid": "pay", "grossing": "money",
}  # fmt: skip
_RACES = frozenset(
    words_of("race marathon sprint runner athlete swimmer rider cyclist skier finisher triathlon regatta")
    + words_of("relay final heat qualifying prix rally trial 5k 10k parkrun freestyle hurdles slalom")
)
_GOLF_SCORE = re.compile(r"|score|strokes|(?:to )?par|gross|net", re.IGNORECASE)


def bare_name(name: str) -> str:
    """A column's name without its unit; empty if it says no more than "Percentage"."""
    text = _PERCENT_OF.sub("Share of", _BRACKET.sub("", CLOSING_SYMBOL.sub("", name)).strip()).strip("% ")
    return "" if word_list("generic").issuperset(words_of(text)) else text


def counted_name(name: str) -> str:
    """What a column counts: "Visitors" for "Number of Visitors (m)"."""
    return _LEAD_IN.sub("", bare_name(name))


def high_is_bad(text: str) -> bool:
    return not word_list("bad").isdisjoint(words_of(text))


def low_score(name: str, unit: str, words: Collection[str]) -> str:
    """What the winner has, if it is the lowest figure that wins. `words` are the topic's and headers'."""
    timed = names_race_time(name) or (unit in DURATIONS and not bare_name(name))
    if timed and not _RACES.isdisjoint(words):
        return "the fastest time"
    golf = "golf" in words or "golfer" in words or name.lower() in ("strokes", "to par")
    return (
        "the lowest score"
        if golf and not unit.partition("{")[0] and _GOLF_SCORE.fullmatch(bare_name(name))
        else ""
    )


def _head(text: str) -> str:
    return singular(head_of(text).lower() or " ")


@dataclass
class Setting:
    topic: str
    """With the scope before it."""
    header: str
    """The name of the label column."""
    scope: str
    """The title of the table or group, when it is one of several."""
    needs_scope: bool
    """A headline would be taken for one about the other tables or groups too, so it must name this one."""

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words_of(f"{self.topic} {self.header}"))

    @cached_property
    def noun(self) -> str:
        """What one row is: "region", "age group". Empty if the header does not say so plainly."""
        name = lower_case(self.header) or ""
        return name if re.fullmatch(r"[a-z]+(?: [a-z]+)?", name) and singular(name) == name else ""

    @cached_property
    def ranked_noun(self) -> str:
        """What the rows are, if they are things that people rank: reasons, goals, concerns."""
        if (head := _head(self.header)) in word_list("ranked"):
            return head
        if self.words.isdisjoint(word_list("ranked")) or head in word_list("place"):
            return ""
        plurals = [singular(word) for word in tokens(self.topic) if singular(word) != word]
        found = word_list("ranked").intersection(plurals)
        return plurals[0] if len(found) == 1 and plurals[0] in found else ""

    def on_topic(self, names: Sequence[str], units: Sequence[str | None]) -> list[int]:
        """The places of the series to tell of: those in the unit of the one that the topic names best.

        Series in one unit are mostly there to be compared, so one stands alone only if no other is mentioned.
        """
        said = set(words_of(self.topic))
        implied = {measure for word, measure in _IMPLIED.items() if word in said}
        words = [set(words_of(counted_name(name))).difference(*map(word_list, _UNTELLING)) for name in names]

        def fit(place: int) -> tuple[float, int]:
            shared = len(words[place] & said)
            if 2 * shared >= len(words[place]) > 0:
                return shared / len(words[place]), shared
            return 0, measure_of(names[place]) in implied

        best = max(range(len(names)), key=fit)
        alike = [place for place, unit in enumerate(units) if unit == units[best]]
        if not any(fit(best)):
            return list(range(len(names)))
        alone = fit(best)[0] == 1 and all(words[p] and not words[p] & said for p in alike if p != best)
        return [best] if alone else alike

    @property
    def is_survey(self) -> bool:
        return not self.words.isdisjoint(("survey", "poll", "respondent", "response", "answer", "opinion"))


class Measure:
    """What one series measures, as its name and setting tell it."""

    def __init__(self, series: Series, setting: Setting) -> None:
        self.series, self.setting = series, setting
        self.name = bare_name(series.name)
        self._name_words = frozenset(words_of(series.name))
        self._words = setting.words | self._name_words
        self.is_change = not series.across and not word_list("change").isdisjoint(self._name_words)
        self.contest = not self._words.isdisjoint(word_list("good")) and self._words.isdisjoint(
            word_list("bad")
        )
        """The highest may be said to lead."""
        self.unwanted = series.unit in DURATIONS or high_is_bad(f"{series.name} {setting.topic}")
        """The highest may be the worst, so it must not be said to come top."""

    @cached_property
    def whole(self) -> bool:
        """Averages that happen to add up to 100 are not parts of anything."""
        return (
            self.series.across or self._name_words.isdisjoint(word_list("intensive"))
        ) and self.series.whole

    @cached_property
    def column(self) -> str:
        """The series' name, if other columns measure other things, so that a claim has to say which."""
        table = self.series.table
        measures = {
            bare_name(table.columns[c].name) for c in table.value_columns if table.columns[c].kind == "item"
        }
        several = len(measures - {""}) > 1 and table.column_order != "time"
        return self.name if several and not self.series.across else ""

    @cached_property
    def whole_noun(self) -> str:
        """What the parts are parts of, to follow "half of"."""
        if {
            "market",
            "share",
        } <= self._words and "market share" in f"{self.setting.topic} {self.name}".lower():
            return "the market"
        for text in (self.name, self.setting.topic):
            found = _WHOLE_OF.search(_BRACKET.sub("", text).lower())
            name = found and (found[1] or found[2])
            if (
                name
                and singular(name.split()[-1]) in word_list("whole")
                and tokens(name)[0] not in _NOT_FIRST
            ):
                return lower_case(name.title()) or name.split()[-1]
        return ""

    @property
    def superlative(self) -> str:
        """What the highest row is: "the top reason", "the most used app"."""
        setting = self.setting
        if self.is_change or self.column or self.noun not in ("", "usage", "usage rate", "share"):
            return ""
        if setting.ranked_noun and (
            self.of_people or self._name_words <= {setting.ranked_noun, "count", "number"}
        ):
            return f"the top {setting.ranked_noun}"
        head = _head(setting.noun)
        if head in word_list("used") and not self._words.isdisjoint(("used", "usage", "using")):
            return f"the most used {setting.noun}" if self.series.percent else ""
        if _CHOSEN.search(setting.topic) and head not in word_list("place") and self.of_people:
            return "the most popular choice" if self.whole or len(self.series.points) > 2 else ""
        return f"the largest {head}" if head in word_list("slice") and self.whole else ""

    @property
    def change_noun(self) -> str:
        words = ("increase", "decrease", "reduction", "decline", "improvement", "change", "revision")
        noun = next((word for word in words if word in self._name_words), "") if self.is_change else ""
        return "rise" if noun in ("change", "revision") else noun

    @cached_property
    def noun(self) -> str:
        """What is measured, as a noun phrase in lower case: "connection speed", "employees"."""
        text = counted_name(self.name) or (
            "" if self.whole else _TOPIC_HEAD.split(self.setting.topic)[0].strip()
        )
        text = re.sub(r"(?i)^percent(?:age)? ", "", text)
        words = tokens(text)
        if self.series.across or not 0 < len(words) <= 4 or head_of(text) != text.split()[-1]:
            return ""
        if (
            words[0] in _NOT_FIRST
            or not word_list("function").isdisjoint(words)
            or re.search(r"[^\w -]|\d", text)
        ):
            return ""
        plural = singular(words[-1]) != words[-1]
        known = (self.counts and plural) or singular(words[-1]) in word_list("measure")
        return (lower_case(text) or "") if known else ""

    @cached_property
    def counts(self) -> bool:
        """Do the values count things that the column names?"""
        head = _head(counted_name(self.name))
        things = (
            head in word_list("people") or head in word_list("counted") or bool(_LEAD_IN.match(self.name))
        )
        adds_up = not self.series.percent and self._name_words.isdisjoint(word_list("intensive"))
        return things and adds_up and not self.is_change

    @cached_property
    def of_people(self) -> bool:
        """Could these be shares of the people, or firms, who were asked?"""
        named = self.name.startswith("Share of") and singular(self.name.lower().split()[-1]) in word_list(
            "asked"
        )
        plain = not self.name or named or self.series.across
        return self.series.percent and plain and all(0 <= point.value <= 100 for point in self.series.points)

    def has_ratios(self, *points: Point) -> bool:
        """Is "twice as much" meaningful and computable for these points?"""
        true_zero = "°" not in self.series.unit + self.series.name and self._words.isdisjoint(_NO_TRUE_ZERO)
        return (
            true_zero and not self.is_change and all(point.definite and point.value > 0 for point in points)
        )

    def unit_note(self, point: Point) -> str:
        """Words to follow a bare figure, when its unit stands only in the header."""
        if self.series.percent or re.search(r"[^\d\s.,~+−$£€¥₹-]", point.text):
            return ""
        name, symbol = self.series.name, self.series.unit.partition("{")[0].strip()
        if symbol and "10k" not in symbol:
            pieces = [p for p in symbol.replace("/", " per ").split() if p.isalnum() or p not in point.text]
            unit = " ".join(_SPELT.get(p, p) for p in sorted(pieces, key=lambda p: p not in _SCALES))
        else:
            unit = next((text for text in _BRACKET.findall(name) if text and not is_period(text)), "")
            unit = unit if re.fullmatch(r"[A-Za-z/]*", unit) else f"({unit})"
        unit = re.sub(r"(per (?:hour|minute|second))s", r"\1", unit)
        if _LEAD_IN.match(name):
            things = counted_name(name)
            unit = f"{unit} {lower_case(things) or things}"
        return "".join(f"{word} " for word in unit.split())
