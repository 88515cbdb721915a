"""Just enough grammar to put a label in a sentence. When in doubt it is quoted, which is always safe."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from showtable.tools.tables.parse.periods import is_period
from showtable.tools.vector.subject.lexicon import flag_of, singular, terms, word_list, word_lists, words_of

_TOKEN = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_EXAMPLES = re.compile(r"\s\((?:(?:e\.?g|i\.?e|like|such as|incl(?:uding)?)\b[^()]*|%)\)", re.IGNORECASE)
_INITIALS = re.compile(r"^(([A-Z])\S* .+) \(\2[A-Z]{1,4}s?\)$")
_MARKS = re.compile(r"[*†‡\x02\x03]+|\[(?:\d{1,3}|[a-z])\]|(?<=[a-z\]]{2})[.:]$")
_JOINS = re.compile(r",|/| & | and | or ")
_NOT_PLURAL = frozenset(
    ["analytics", "economics", "politics", "logistics", "robotics", "diabetes", "sms", "os"]
)
_ING_NOUNS = frozenset(["marketing", "advertising", "housing", "funding", "recycling", "engineering"])
_PLURAL = frozenset(["people", "men", "women", "children", "police", "alumni"])
_TAKES_THE = re.compile(
    r"U\.?S\.?A?\.?$|U\.?K\.?$|UAE$|EU\b|United |Netherlands|Philippines|Middle East|Czech R"
)
_COMMON_ENDING = re.compile(
    r".{3}(?:[ts]ion|ment|ness|ity|ship|[ae]nce|ical|ive|able|ful|ous|(?:ll|tt|i[sz]|at)ing|ized|ated)$"
)


@cache
def _vocabulary() -> frozenset[str]:
    things = {word for term, senses in terms().items() if not senses[-1].concept.brand for word in term}
    lists = (words for name, words in word_lists().items() if name not in ("proper", "foreign"))
    return frozenset(things.union(*lists))


@lru_cache(maxsize=4096)
def is_known(word: str) -> bool:
    """Is this lower-case word, or its stem, in our English vocabulary?"""
    if singular(word) in word_list("proper"):
        return False
    stem = re.sub(r"(?:ing|ed|ly|er)$", "", singular(word))
    return not _vocabulary().isdisjoint((word, singular(word), stem, stem + "e"))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'"))


def is_english(headings: str, labels: Iterable[str]) -> bool:
    for text in (headings, f"{headings} {' '.join(labels)}"):
        words = [word for word in tokens(text) if not is_period(word)]  # Jan and Feb are in many languages
        known = sum(map(is_known, words))
        foreign = sum(len(word) if word[0] > "ɏ" else not word.isascii() for word in words)
        foreign += sum(word in word_list("foreign") for word in words)
        if 2 * foreign >= known > 0 or (foreign and not known):
            return False
        if known and 5 * known >= 2 * len(words):
            return True
    return False


def tidy(label: str) -> str:
    """Without footnote marks, a closing full stop, and examples or its own initials in brackets."""
    if "(" in label:
        label = _INITIALS.sub(r"\1", _EXAMPLES.sub("", label))
    return " ".join(_MARKS.sub("", label).split())


def _is_common(word: str) -> bool:
    return is_known(word.lower().replace("’", "'")) or _COMMON_ENDING.match(word) is not None


@lru_cache(maxsize=128)
def lower_case(text: str) -> str | None:
    """The text as it would stand mid-sentence, or None if a capital in it may belong to a name."""
    words = _TOKEN.findall(text)
    titled = [word for word in words if word[0].isupper() and word[1:].islower()]
    shouted = text.isupper() and " " in text
    if shouted:
        return text.lower() if all(map(_is_common, words)) else None
    if not titled or (len(titled) == 1 and titled[0] != words[0]):
        return text
    # In sentence case only the first capital is in question: the others are names.
    if any(word.islower() and len(word) > 4 for word in _TOKEN.findall(text.partition("(")[0])):
        titled = titled[:1] if titled[0] == words[0] else []
    if not all(map(_is_common, titled)):
        return None
    return _TOKEN.sub(lambda word: word[0].lower() if word[0] in titled else word[0], text)


def are_common(labels: Sequence[str]) -> bool:
    """Are these ordinary words, rather than names such as Apple and Target?"""
    sample = labels[:12]
    names = sum(bool(flag_of(label)) or _is_brand(label) or lower_case(label) is None for label in sample)
    return names <= len(sample) / 3


def are_actions(labels: Sequence[str]) -> bool:
    """Do these begin with verbs? "Shop" and "Search" are then verbs too."""
    firsts = [label.partition(" ")[0].lower() for label in labels[:12]]
    return 2 * sum(map(_is_verb, firsts)) > len(firsts)


def _is_verb(word: str) -> bool:
    return word in word_list("verb") or word in word_list("behaviour")


def _is_brand(label: str) -> bool:
    return any(sense.concept.brand and not sense.limit for sense in terms().get(words_of(label), ()))


class Phrase(NamedTuple):
    text: str
    """Ready to stand mid-sentence as a subject or object."""
    plural: bool = False
    quoted: bool = False

    def does(self, verb: str) -> str:
        """The verb, given in the plural, made to agree."""
        if self.plural:
            return verb
        first, space, rest = verb.partition(" ")
        ending = "es" if first.endswith(("s", "o", "ch", "sh")) else "s"
        return {"are": "is", "have": "has"}.get(first, first + ending) + space + rest


def quoted(label: str) -> Phrase:
    inner = label.strip('"“”') if label[:1] in '"“' and label[-1:] in '"”' else label
    inner = re.sub(r'[“"]([^“”"]*)[”"]', r"‘\1’", inner)
    return Phrase(f"“{inner}”", quoted=True)


@lru_cache(maxsize=128)
def phrase_of(label: str, common: bool) -> Phrase:
    """A label as a noun phrase. `common` says that it is among ordinary words, not names."""
    if flag_of(label) or label.startswith("Middle East"):
        return Phrase(f"the {label}" if _TAKES_THE.match(label) and label != "EU-28" else label)
    if not _is_noun_phrase(label, common):
        return quoted(label)
    if _is_brand(label):
        return Phrase(label)
    plurals = [head for head in map(head_of, _JOINS.split(label)) if _is_plural(head)]
    if plurals and not common and not any(map(_is_common, plurals)):
        return quoted(label)  # Potatoes are, but Athens is.
    return Phrase((common and lower_case(label)) or label, bool(plurals))


def head_of(text: str) -> str:
    """The last word before any preposition or bracket, as typed."""
    head = ""
    for word in _TOKEN.findall(text.partition("(")[0]):
        if head and word.lower() in word_list("preposition") and f"-{word}" not in text:
            break
        head = word
    return head


def _is_plural(word: str) -> bool:
    lower = word.lower()
    if lower in _PLURAL:
        return True
    return word.endswith("s") and lower not in _NOT_PLURAL and singular(lower) != lower


@cache
def _never_in_noun_phrase() -> frozenset[str]:
    harmless = {"and", "or", "the", "a", "an", "us", "it", "other"}
    return (word_list("function") | word_list("auxiliary")) - harmless


def _is_noun_phrase(label: str, common: bool) -> bool:
    words = tokens(label)
    if (
        not words
        or len(words) > 7
        or not (label[0].isalpha() or _is_term(label))
        or re.search(r"[:;?!…_\[\"“]|\.\.| [-–—] ", label)
    ):
        return False
    if _is_brand(label):
        return True
    first, head = words[0], head_of(label).lower()
    if not _never_in_noun_phrase().isdisjoint(words) or any("'" in w and w[-2:] != "'s" for w in words):
        return False
    if first in word_list("preposition") and not label.lower().startswith(f"{first}-"):
        return False
    # "Search engine" and "Shopping bag" are things, but "Search online" and "Shopping in town" are not.
    compound = len(words) > 1 and _is_term(label)
    gerund = common and len(words) > 1 and first.endswith("ing") and first not in _ING_NOUNS
    if first in ("other", "a", "an") or ((gerund or _is_verb(first)) and not compound):
        return False
    if len(words) == 1 and common and re.search(r"(?:mic|tic|ial|ical|ive|ous|able)$", head):
        return False
    if not is_known(head):
        return not (common and head.endswith(("ed", "ly", "al", "ive", "ous", "able", "ful")))
    inflected = head.endswith(("ed", "ly")) and head not in ("speed", "family", "supply")
    return not inflected and head not in word_list("adjective")


def _is_term(label: str) -> bool:
    return words_of(label)[:2] in terms()
