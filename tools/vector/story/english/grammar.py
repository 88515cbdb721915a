"""Puts a label in a sentence, or declines to when its grammar is in doubt."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from showtable.tools.tables.vocabulary.cldr import place_code
from showtable.tools.vector.story.english.lexicon import tags
from showtable.tools.vector.subject.lexicon import singular, terms, word_lists, words_of

_HERE = Path(__file__).parent
_TOKEN = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_EXAMPLES = re.compile(r"\s\((?:e\.?g|i\.?e|like|such as|incl(?:uding)?)\b[^()]*\)", re.IGNORECASE)
_MARKS = re.compile(r"[*†‡\x02\x03\\]+|\[(?:\d{1,3}|[a-z])\]|(?<=[a-z\]]{2})[.:]$")
_PLAIN = re.compile(r"[^\W\d_][\w’'.+&-]*(?:,? [\w’'.+&-]+)*")
_TAKES_THE = re.compile(
    r"(?:U\.?S\.?A?\.?|U\.?K\.?|UAE|EU|Netherlands|Philippines|Bahamas|Maldives|Gambia|Middle East|Americas)$"
    r"|United |District of |.* (?:Republic|Islands|Federation|Union)$|(?:Democratic )?Republic of "
)
_COMMON_ENDING = re.compile(
    r"(?:.{3}(?:[ts]ion|ment|ness|ity|ship|ical|ive|able|ful|ous|ated)|.{3,}(?:[ai]tion|i[sz](?:ing|ed)))s?$"
)
_PREFIXED = re.compile(r"(?:under|over|non|multi|cyber)(\w{5,})")
_PLURAL = frozenset(["people", "men", "women", "children", "police", "alumni"])


@lru_cache(maxsize=8192)
def among(word: str, *lists: str) -> bool:
    word = word.lower()
    return any(word in word_lists(_HERE)[name] or singular(word) in word_lists(_HERE)[name] for name in lists)


@lru_cache(maxsize=1024)
def mentions(text: str, *lists: str) -> bool:
    return any(not word_lists(_HERE)[name].isdisjoint(tokens(text)) for name in lists)


@cache
def _vocabulary() -> frozenset[str]:
    things = {word for term, senses in terms().items() if not senses[-1].concept.brand for word in term}
    lists = word_lists(_HERE)
    return frozenset(things.union(*lists.values())) - lists["proper"] - lists["foreign"] - {"americans"}


@lru_cache(maxsize=4096)
def is_common(word: str) -> bool:
    """Is this an everyday English word, and so no name?"""
    word = re.sub("['’]s$", "", word.lower())
    stem = re.sub(r"(?:ing|ed|ly)$", "", singular(word))
    forms = (word, singular(word), *((stem, stem + "e") if len(stem) > 2 else ()))
    if (found := _PREFIXED.fullmatch(word)) and tags(found[1]):
        return True
    return not among(word, "proper") and (
        (bool(tags(word)) and word not in word_lists(_HERE)["foreign"])
        or not _vocabulary().isdisjoint(forms)
        or bool(_COMMON_ENDING.match(word))
    )


@lru_cache(maxsize=1024)
def tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text.lower().replace("’", "'")))


def stems(text: str) -> set[str]:
    """The words that carry meaning."""
    return {
        word for word in words_of(text) if not among(word, "preposition") and word not in ("the", "a", "and")
    }


def relations(header: str) -> set[str]:
    """The prepositions that make a measure of something else: "between", "without", "below"."""
    idle = {"as", "at", "by", "for", "from", "in", "of", "on", "per"}
    return {word for word in tokens(header) if among(word, "preposition")} - idle


def is_english(headings: str, labels: Iterable[str] = ()) -> bool:
    for text in (headings, f"{headings} {' '.join(labels)}"):
        words = tokens(text)
        known = sum(is_common(word) for word in words)
        foreign = sum(len(word) if word[0] > "ɏ" else not word.isascii() for word in words)
        foreign += sum(word in word_lists(_HERE)["foreign"] for word in words)
        if 2 * foreign >= known > 0 or (foreign and not known):
            return False
        if known and 5 * known >= 2 * len(words):
            return True
    return False


def is_foreign(text: str) -> bool:
    """Surely not English, where a few unknown words would prove nothing."""
    return any(
        not word.rstrip("²³").isascii() or word in word_lists(_HERE)["foreign"] for word in tokens(text)
    )


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """Without footnote marks, a closing full stop, and examples in brackets."""
    return " ".join(_MARKS.sub("", _EXAMPLES.sub("", text)).split())


def capital(text: str) -> str:
    """`iPhone`, `n=55`, `kg` and `m3/s` stay."""
    if text.startswith("“"):
        return f"“{capital(text[1:])}"
    first = re.split("[ ,:-]", text, maxsplit=1)[0]
    symbol = re.search(r"[\d=]|^\w{1,3}/|^[^aeiouy]{1,3}$", first)
    return text[0].upper() + text[1:] if first.islower() and not symbol else text


@lru_cache(maxsize=1024)
def is_country(name: str) -> bool:
    """Or a region of the world. "Island" is a country only in German."""
    return (
        name.replace(" ", "").replace(".", "").isalpha()
        and bool(place_code(name))
        and (not is_common(name) or name == "US")
    )


def is_brand(name: str, after: str = "") -> bool:
    """A word such as "Apple" is one only before a word of its trade."""
    brands = [sense for sense in terms().get(words_of(name), ()) if sense.concept.brand]
    trades = {sense.concept.domain for sense in terms().get(words_of(after)[:1], ())} if brands else ()
    return any(not sense.limit or (sense.limit == "?" and sense.concept.domain in trades) for sense in brands)


@lru_cache(maxsize=1024)
def lower_case(text: str) -> str | None:
    """The text as it would stand mid-sentence, or None if a capital in it may or may not be a name's."""
    words = list(_TOKEN.finditer(text))
    if text.isupper() and len(text) > 5:
        return text.lower() if all(is_common(word[0]) for word in words) else None
    names: set[int] = set()
    for at, word in enumerate(words):
        for last in words[at : at + 3] if word[0][0].isupper() else ():
            name = text[word.start() : last.end()]
            if last[0][0].isupper() and (_is_name(name) or is_brand(name, text[last.end() :])):
                names.update(range(word.start(), last.end()))
    titled = (
        w
        for w in words
        if w[0][0].isupper() and (w[0][1:].islower() or text[w.start() - 1 : w.end() + 1] == " A ")
    )
    doubtful = [word for word in titled if word.start() not in names]
    inner = [word for word in doubtful if word.start()]
    lower = (word for word in text.split() if len(word) > 3 and word.isalpha() and word.islower())
    in_sentence_case = any(not among(word, "preposition", "function", "auxiliary") for word in lower)
    if len(inner) == 1 and re.search(r"\b(?:in|at|to|from) $", text[: inner[0].start()]):
        name = inner[0][0]  # "Rents in Bath"
        in_sentence_case |= not (is_plural(name) or among(name, "mass") or _COMMON_ENDING.search(name))
    if in_sentence_case:
        if inner and doubtful[0] is words[0] and inner[0] is words[1]:
            return None  # "Old Faithful eruptions"
        doubtful = [word for word in doubtful if not word.start()]
    if not all(is_common(word[0]) for word in doubtful):
        return None
    starts = {word.start() for word in (*doubtful, *re.finditer(r"\bE-(?=[A-Za-z][a-z]{3})", text))}
    return "".join(letter.lower() if at in starts else letter for at, letter in enumerate(text))


@lru_cache(maxsize=1024)
def _is_name(text: str) -> bool:
    text = re.sub("['’]s$", "", text)
    named = is_country(text) or is_brand(text) or among(text.rpartition(" ")[2], "proper")
    return named and (
        " " not in text or is_country(text) or is_brand(text) or among(text.split()[0], "compass")
    )


def sentence_case(text: str) -> str:
    return capital(lower_case(text) or text)


def are_common(labels: Sequence[str]) -> bool:
    """Are these ordinary words, rather than names such as Apple and Target?"""
    sample = labels[:8]
    words = [word for label in sample for word in tokens(label)]
    wordy = len(words) > 2 * len(sample) and 5 * sum(map(is_common, words)) >= 4 * len(words)
    return wordy or sum(_is_name(label) or lower_case(label) is None for label in sample) <= len(sample) / 3


def is_plural(word: str) -> bool:
    word = word.lower()
    return word in _PLURAL or (word.endswith("s") and not word.endswith("ics") and singular(word) != word)


def plural_of(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    if noun.endswith("person"):
        return noun.removesuffix("person") + "people"
    return noun if is_plural(noun) else noun + ("es" if noun.endswith(("s", "ch", "sh", "x")) else "s")


def is_participle(word: str) -> bool:
    return (word.endswith("ed") and len(word) > 3 and not word.endswith("eed")) or among(word, "participle")


def head_and_tail(text: str) -> tuple[str, str]:
    """`permits issued in May` is `permits` and ` issued in May`."""
    words = text.split(" ")
    for at, word in enumerate(words[1:], 1):
        after = words[at + 1] if at + 1 < len(words) else "of"
        trails = is_participle(word) and (among(after, "preposition") or is_plural(words[at - 1]))
        clause = is_plural(words[at - 1]) and among(words[at - 1], "ranked")
        clause |= is_plural(words[at - 1]) and among(words[at - 1], "people") and tags(word)[:1] == "g"
        if word.islower() and (among(word, "preposition") or word in ("that", "who") or trails or clause):
            return " ".join(words[:at]), " " + " ".join(words[at:])
    return text, ""


class Phrase(NamedTuple):
    text: str
    """Ready to stand mid-sentence as a subject or object."""
    plural: bool = False

    def does(self, verb: str) -> str:
        """The phrase and its verb, which is given in the plural and made to agree."""
        first, space, rest = verb.partition(" ")
        if not self.plural:
            first = {"are": "is", "were": "was", "have": "has"}.get(first, first + "s")
        return f"{self.text} {first}{space}{rest}"

    @property
    def possessive(self) -> str:
        return self.text + ("’" if self.text.endswith("s") else "’s")


@lru_cache(maxsize=512)
def name_of(label: str) -> Phrase | None:
    """A label that is known to be a name."""
    words = label.split()
    if (
        not _PLAIN.fullmatch(label)
        or len(words) > 5
        or "," in label
        or mentions(label, "nothing", "auxiliary")
    ):
        return None
    if all(among(part, "compass") for part in tokens(label)) and len(label) > 2:
        return Phrase(f"the {label}")
    if label.islower() or (len(label) < 4 and not (is_country(label) or is_brand(label) or label.istitle())):
        return None
    if len(label) == 1:
        return None
    team = is_plural(words[-1]) and is_common(words[-1]) and not is_country(label) and not is_brand(label)
    return Phrase(f"the {label}" if _TAKES_THE.match(label) else label, team)
