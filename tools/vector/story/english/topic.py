"""Takes a topic apart: its title, its small print, and the noun phrase that it is about."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    capital,
    head_and_tail,
    is_participle,
    is_plural,
    mentions,
    sentence_case,
    stems,
    tidy,
    tokens,
)
from showtable.tools.vector.story.english.labels import mid_sentence
from showtable.tools.vector.story.english.lexicon import can_be, is_mostly
from showtable.tools.vector.subject.lexicon import singular

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DATE = rf"(?:(?:\d\d? )?(?:{MONTH}|[QH]\d) (?:\d\d?, )?)?(?:1[89]|20)\d\d(?:/\d\d)?"
_DATES = rf"{_DATE}(?:(?: ?[-–] ?| to | and | vs\.? )(?:{_DATE}|\d\d\b))?"
_CLOSING_DATE = re.compile(rf"(?:[,:]| [-–]) ({_DATES})$")
_WHEN = re.compile(
    rf",? (?:(?:in|since|from|between|during|for|as of|as at) )?{_DATES}(?=,|$| by )"
    rf"| over time$| in {MONTH}$"
)
_BRACKET = re.compile(r" ?\(([^()]*)\)$")
_BY = re.compile(
    r",? (?:by|per(?= (?:year|month|quarter|week|day|country|state|region)$)|(?:in|for) each"
    r"|across(?: different| various)?|based on) ",
    re.IGNORECASE,
)
_OPENING_FRAME = re.compile(
    r"(?:an? )?(?:(?:percentage )?(?:comparison|list|analysis|overview|summary|breakdown|distribution)"
    r" of (?:the )?|(?:survey|poll) (?:results|responses|findings)(?:: | on )|(?:statistical )?data on )"
    r"(?:different |various )?",
    re.IGNORECASE,
)
_CLOSING_FRAME = re.compile(
    r"(?: and)?(?: key)? (?:comparison|statistics|stats|overview|survey results)"
    r"(?=$|[:,]| (?:by|in|for|among|across|\d))"
)
_IN_UNITS = re.compile(r" in (?:\w+ ){0,2}(\w+)$")
_RELATIVE = re.compile(r"(.+) (as a (?:share|percentage|proportion) of) (?:.+ )?(\S+)")
_SET = re.compile(r" (?:of|in|for|across|among|at) (?:(?!of |in |for )[\w-]+ ){0,3}(\w+)$")
_VARIOUS = re.compile(r" (?:of|for|across|in) (?:different|various) ((?:\w+ )?)(\w+s)$")
_NOUN = re.compile(r"[^\W\d_][\w’'.%$/-]*(?: [\w’'.,%$/-]*[\w%.])*")
_RANKING = re.compile(r"(?:the )?(?:(?:top|main|key|leading|major|biggest) )(?:\d+ )?|(?:the )?\d\d? ")


@dataclass(frozen=True)
class Noun:
    """A noun phrase as it stands mid-sentence, without an article."""

    core: str
    tail: str = ""
    """What follows the head: " of gold", " issued in Leeds"."""
    counted: bool = False
    """It was introduced by "number of"."""

    @property
    def text(self) -> str:
        return self.core + self.tail

    @property
    def head(self) -> str:
        return self.core.rpartition(" ")[2].lower()

    @property
    def is_measure(self) -> bool:
        if among(self.head, "long"):
            return " " in self.core and not self.tail
        return among(self.head, "high", "large", "mass") or (
            is_plural(self.head) and among(self.head, "money")
        )

    @property
    def is_count(self) -> bool:
        rows = () if self.counted else ("kind", "ranked", "slice", "used", "place", "owner")
        return (
            is_plural(self.head) and not self.is_measure and not among(self.head, "frame", "measured", *rows)
        )

    @property
    def is_plain(self) -> bool:
        """An everyday noun that is more than a unit or a word for "value"."""
        vague = among(self.head, "generic", "measured", "long", "vacuous")
        return is_mostly(self.head, "n", "p") and not vague and not mentions(self.text, "change")

    @property
    def is_summed(self) -> bool:
        """It can follow "half of"."""
        money = is_plural(self.head) and among(self.head, "money")
        return (self.is_count or money or among(self.head, "summed")) and not mentions(self.core, "averaged")

    @property
    def whole(self) -> str:
        return self.text if is_plural(self.head) else self.phrase.text

    @property
    def one(self) -> "Noun":
        front, space, head = self.core.rpartition(" ")
        return replace(self, core=front + space + singular(head)) if head.islower() else self

    @property
    def phrase(self) -> Phrase:
        """As the subject of a sentence."""
        if self.is_count and not among(self.head, "events"):
            return Phrase(f"the number of {self.text}")
        plural = is_plural(self.head)
        owned = self.core.startswith(("our ", "my ")) or "’" in self.core or "'" in self.core
        bare = (
            plural
            or owned
            or (among(self.head, "mass") and (self.core[0].isupper() or self.tail[:4] != " of "))
        )
        return Phrase(self.text if bare else f"the {self.text}", plural)


@dataclass(frozen=True)
class Topic:
    text: str
    title: str
    """Fit to be the headline."""
    asides: tuple[str, ...]
    """The closing brackets and dates that were taken off the title."""
    subject: Noun | None
    by: str
    """What the subject is divided by, in lower case."""
    given: bool = True
    """False for one that was made from the headers."""
    doubted: bool = False
    """The table does not bear it out, so no row is singled out by words, colour or art."""
    unlike: str = ""
    """Why lengths would mislead as well, so that the figures are only printed."""
    stand_in: str = ""
    """The headline for want of a story, where the title names another measure than the header does."""
    about: str = ""
    """The title as it stands mid-sentence, without its dates and `by`."""

    @property
    def brief(self) -> str:
        """The title less its dates, divisions and small print. Empty if it has a colon of its own."""
        words = re.sub(r" ?\([^()]*\)", "", self.title)
        if not words.endswith("?"):
            words = _unframed(_divided(_WHEN.sub("", words))[0])
        return "" if re.search(r"[:|,]| [-–] ", words) or mentions(words, "asked") else capital(words)

    @property
    def matter(self) -> str:
        """What people were asked about: "a bypass", from "Public opinion on a bypass"."""
        found = re.fullmatch(r"(?:[\w’]+ ){0,2}?(\w+) (on|to|towards?|for|about) ((\S+).*)", self.about)
        if not found or not among(found[1], "stance") or among(found[4], "asking"):
            return ""
        return "" if found[2] == "to" and can_be(found[4], "v") else found[3]

    def naming(self, header: str) -> Noun | None:
        """Where it joins several measures, the one in a column: "the price of gas", for "gas"."""
        parts = re.split(r",? (?:and|against|vs\.?|versus) |, ", self.about)
        found = [noun for part in parts if (noun := noun_of(part)) and stems(header) <= stems(noun.text)]
        return found[0] if len(found) == 1 < len(parts) and stems(header) else None

    def after(self, word: str) -> str:
        """For "satisfied", in "Satisfaction with the service", this is "with the service"."""
        found = re.search(rf"\b{re.escape(word[:5])}\w* ((?:about|in|of|that|to|with) [^?:]+)$", self.about)
        where = found and found[1].startswith("in ") and not found[1].islower()
        return found[1] if found and not where and not mentions(found[1], "personal", "people") else ""

    @property
    def relative(self) -> Phrase | None:
        """Such as "rent as a share of income"."""
        found = _RELATIVE.fullmatch(self.about)
        if not found or not (noun := noun_of(found[1])) or not noun.is_measure:
            return None
        return Phrase(f"{noun.text} {found[2]} {found[3]}", is_plural(noun.head))


def _divided(text: str) -> tuple[str, str]:
    """The words before "by", and those after it. "Issued by" divides only if a place follows."""
    for divider in _BY.finditer(text):
        front, back = text[: divider.start()], text[divider.end() :]
        if not is_participle(front.rpartition(" ")[2]) or among(back, "place"):
            return front, back.lower()
    return text, ""


def _unframed(title: str) -> str:
    """Without words that only say that it is a table, such as "Comparison of" and "statistics"."""
    if (found := _OPENING_FRAME.match(title)) and " " in (rest := title[found.end() :]):
        title = re.sub(r" between (.+) and ", r": \1 vs ", rest) if not re.search(r"\d|:", rest) else rest
    title = re.sub(r"(?i)(usage|share|distribution) percentages?\b", r"\1", title)
    if found := _CLOSING_FRAME.search(title):
        *front, last = title[: found.start()].split()
        ends_in_noun = not is_mostly(last, "a", "g") and not among(last, "period", "preposition", "function")
        if (
            front
            and front[-1][-1].isalnum()
            and ends_in_noun
            and not mentions(" ".join(front), "preposition")
        ):
            return title[: found.start()] + title[found.end() :]
    return title


@lru_cache(maxsize=64)
def topic_of(text: str) -> Topic:
    title = text = " ".join(text.replace("\\'", "’").replace(" 's ", "’s ").split())
    asides: list[str] = []
    while (found := _BRACKET.search(title) or _CLOSING_DATE.search(title)) and found.start() > 3:
        if title.count("(") > 1 or re.search(rf"{MONTH} \d\d?$", title[: found.start()]):
            break
        asides.insert(0, found[1].strip())
        title = title[: found.start()].rstrip()
    title = re.sub(r"(?<=[a-z]{3})\.$|(?<=\w)'(?=s\b)|(?<=s)'(?= )", lambda m: "’" * (m[0] == "'"), title)
    about, by = _divided(_WHEN.sub("", mid_sentence(title)))
    printed = capital(mid_sentence(title)) if title.count(" ") > 4 else sentence_case(title)
    if (rows := _VARIOUS.search(printed)) and among(rows[2], "slice", "place") and " by " not in printed:
        printed, by = f"{printed[: rows.start()]} by {rows[1]}{singular(rows[2])}", by or singular(rows[2])
    return Topic(
        text,
        capital(_unframed(printed)),
        tuple(filter(None, asides)),
        noun_of(_unframed(about)) or noun_of(about),
        by,
        about=about,
    )


@lru_cache(maxsize=256)
def noun_of(words: str) -> Noun | None:
    """None unless the words are one plain noun phrase."""
    text = mid_sentence(tidy(words))
    if not any(word.islower() for word in text.split()) and not text.isupper():
        return None
    text = text.removeprefix("the ")
    first, of, rest = text.partition(" of ")
    counted = bool(of) and first in ("number", "total number", "count")
    if counted or (of and among(first, "frame")):
        text = rest.removeprefix("the ")
    front, _, last = text.rpartition(" ")
    if (
        front
        and (among(last, "frame") or (last == "amount" and among(front, "mass")))
        and last != "trend"
        and not head_and_tail(front)[1]
    ):
        text = front
    text = text[found.end() :] if (found := _RANKING.match(text)) else text
    if (units := _IN_UNITS.search(text)) and is_plural(units[1]) and among(units[1], "measured"):
        text = text[: units.start()]
    core, tail = head_and_tail(text)
    if core.count(" ") > 4 and among(core.rpartition(" ")[2], "events", "summed", "money"):
        core = " ".join(core.split()[-3:]) if core.split(" ", 1)[1].islower() and "," not in core else core
    if (members := _SET.search(tail)) and is_plural(members[1]) and among(members[1], "place", "owner"):
        tail = tail[: members.start()]  # "in six countries" names the rows.
    joined = {"and", "or", "vs", "versus", "against", "as"} & set(
        tokens(core + tail.replace("ing as ", "ing "))
    )
    asks = any(
        among(word, "function", "auxiliary")
        for word in tokens(core)
        if word not in ("our", "my", "us", "most")
    )
    if (
        not _NOUN.fullmatch(core + tail)
        or joined
        or asks
        or "," in core
        or ", " in tail
        or core.count(" ") > 4
    ):
        return None
    return None if mentions(tail, "auxiliary") else Noun(core, tail, counted)
