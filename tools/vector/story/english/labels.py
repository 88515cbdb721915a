"""Tells what grammar a label has, so that a sentence can be built round it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    head_and_tail,
    is_brand,
    is_common,
    is_country,
    is_plural,
    lower_case,
    mentions,
    name_of,
    plural_of,
    tidy,
    tokens,
)
from showtable.tools.vector.story.english.lexicon import bare_verb, can_be, gerund, is_mostly, tags
from showtable.tools.vector.subject.lexicon import terms, words_of

Form = Literal["thing", "deed", "aim", "quality", "band", "statement", "other"]
"""A noun phrase or name; "use an app"; "to save time"; "up to date"; "3 to 5"; "it was cheap"; the rest."""

_LONGEST = 45
_COMPASS = {"N": "North", "S": "South"}
_ASIDE = re.compile(r" ?\([^()]*\)|^(?:[A-Z]|\d\d?)[.)] (?=[A-Z])|™|®")
_BAND = re.compile(
    r"(?:(?:more|less|fewer) than |under |over |up to |about |[<>≤≥~] ?)?[$€£]?\d[\d,.]*[%km+]?(?![\w])",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"[^\W_](?:[\w’'.,+&/% -]|(?<=\d)\")*")
_I = re.compile(r"(?:I|we)(?: (am|are)\b|['’](m|re|ve|ll|d)\b|(?= ))", re.IGNORECASE)
_THEY = {"my": "their", "our": "their", "me": "them", "I": "they", "we": "they", "am": "are"}
_THEY["myself"] = "themselves"
_OBJECT = frozenset(
    {"a", "an", "the", "my", "our", "their", "your", "it", "them", "me", "more", "less", "new"}
)
_OBJECT |= {"to", "up", "out"}
_SHARE_OF = re.compile(r"(?:%|percent(?:age)?|share|proportion)(?: %)? of (?:all )?", re.IGNORECASE)


class Label(NamedTuple):
    form: Form
    text: str
    """As it stands mid-sentence."""
    plural: bool = False
    spoken: bool = False
    """It was said in the first person."""

    @property
    def phrase(self) -> Phrase | None:
        return Phrase(self.text, self.plural) if self.form == "thing" else None

    @property
    def is_action(self) -> bool:
        """It can follow "is to", as "cut costs" can and "want more pay" cannot."""
        first = self.text.partition(" ")[0].partition("/")[0]
        stative = among(first, "auxiliary", "unreal", "reporting", "preposition") or is_mostly(first, "d")
        return self.form == "aim" or (
            self.form == "deed" and can_be(first, "v") and not (stative or self.spoken)
        )

    @property
    def as_thing(self) -> "Label":
        """An action by its name: "checking email", "attracting and keeping staff"."""
        verbs = re.match(r"(\w+)(?:( and | or |/)(\w+))?(?= |$)", self.text)
        if not self.is_action or not verbs or re.search(r",| (?:and|or) ", self.text[verbs.end() :]):
            return self
        first, second = gerund(verbs[1]), gerund(verbs[3]) if verbs[3] else ""
        if first is None or second is None:
            return self
        return Label("thing", f"{first}{verbs[2] or ''}{second}{self.text[verbs.end() :]}")


@lru_cache(maxsize=1024)
def bare(text: str) -> str:
    """Without brackets, numbering and footnote marks."""
    if text[1:3] == ". " and is_country(spelt := f"{_COMPASS.get(text[0])}{text[2:]}"):
        return spelt
    text = _ASIDE.sub("", _ASIDE.sub("", tidy(text))).strip().rstrip(":")
    text = text[:-1] if text.endswith("%") and text[-2:-1].isalpha() else text
    return text[1:-1] if re.fullmatch(r'["“][^"“”]+["”]', text) else text


@lru_cache(maxsize=1024)
def mid_sentence(text: str) -> str:
    """Everyday words lose their capitals, unless they may be part of a name."""
    if (lowered := lower_case(text)) is not None:
        return lowered
    words = text.split()
    if len(words) < 4 or any(w.islower() and len(w) > 4 and not among(w, "preposition") for w in words):
        opens = len(words) > 1 and (words[1].islower() or among(words[0], "function"))
        return " ".join([(opens and lower_case(words[0])) or words[0], *words[1:]])
    lowered_words = [word.lower() if word == "A" else lower_case(word) or word for word in words]
    for at, word in enumerate(words[:-1]):
        unknown = lowered_words[at].istitle() and word.isalpha() and not (is_country(word) or is_brand(word))
        if unknown and lower_case(word) in (None, word) and not among(words[at + 1], "preposition"):
            lowered_words[at + 1] = words[at + 1]  # "Premier League"
    return " ".join(lowered_words)


def stands_apart(label: str) -> bool:
    """Rows like "None", "Any drink" and "I don't drink tea" are no example of what their neighbours are."""
    words = tokens(label)
    if words[:1] in (("any",), ("all",)):
        return True
    words = words[1:4] if words[:1] in (("i",), ("we",)) else words[:1]
    return any(word in ("no", "none", "not", "never", "neither") or word.endswith("n't") for word in words)


def _verbal(words: Sequence[str]) -> bool:
    """Does it surely open with a verb, as "Use an app" does and "Search engines" does not?"""
    first, after = words[0], words[1] if len(words) > 1 else ""
    if among(first, "auxiliary"):
        return bool(after)
    if among(first, "function", "preposition") or after == "of" or not can_be(first, "v", "d"):
        return False
    if not can_be(first, "v"):
        follows = after in _OBJECT - {"to"} or (
            among(after, "preposition") and after not in ("by", "to", "in")
        )
        return follows and is_mostly(first, "d") and not among(first, "feeling")
    return (
        tags(first) == "v"
        or (is_mostly(first, "v") and (len(words) > 2 or is_plural(after)))
        or after in _OBJECT - {"to", "up", "out"}
    )


def _opening(text: str) -> tuple[str, ...]:
    words = tuple(re.findall(r"[^\s/,]+", text.lower().replace("’", "'")))
    adverb = len(words) > 1 and is_mostly(words[0], "r") and not among(words[0], "function", "preposition")
    return words[adverb:] or ("",)


def are_deeds(labels: Sequence[str]) -> bool:
    """Among verbs, "Search" and "Check email" are verbs too."""
    openings = [_opening(label) for label in labels]
    may = sum(can_be(words[0], "v", "d") or _verbal(words) for words in openings)
    return any(map(_verbal, openings)) and 2 * may >= len(labels)


def _has_verb(words: Sequence[str]) -> bool:
    for at, word in enumerate(words[1:], 1):
        if word in ("that", "who", "which", "to", "when", "where"):
            return False
        before, after = words[at - 1], words[at + 1] if at + 1 < len(words) else ""
        agrees = is_plural(before) and (is_mostly(word, "v") or (can_be(word, "v") and after in _OBJECT))
        if among(word, "auxiliary") or agrees or (tags(word) == "z" and not among(before, "preposition")):
            return True
    return False


def _third_person(text: str) -> str:
    return re.sub(r"\b(?:my|our|me|I|we|myself|am)\b(?!['’])", lambda word: _THEY[word[0]], text)


@lru_cache(maxsize=1024)
def label_of(label: str, deeds: bool = False, names: bool = False) -> Label:
    """`deeds` and `names` say what its neighbours are."""
    typed = bare(label).replace("'", "’")
    front, _, gloss = typed.partition(": ")
    typed = front if gloss.count(" ") > 2 and gloss[0].islower() else typed
    if _BAND.match(typed):
        return Label("band", re.sub(r"(?<=[\d%km]) ?- ?(?=[$€£]?\d)", "–", mid_sentence(typed)))
    if not tokens(typed) or re.search(r"\.\.|…", typed):
        return Label("other", "")
    text, words = mid_sentence(typed), _opening(typed)
    if not _PLAIN.fullmatch(typed) or " - " in typed or ". " in typed:
        return Label("other", "" if re.search(r"[][:?]", text) else text)
    whole_name = is_country(typed) or is_brand(typed)
    describes = is_mostly(typed, "d") or (is_mostly(typed, "a") and typed.endswith("er"))
    if not whole_name and (describes or (tags(typed) == "a" and not names and (words[0],) not in terms())):
        return Label("deed" if deeds and can_be(typed, "d") else "quality", text)
    if whole_name or (names and all(not word[0].islower() or len(word) < 4 for word in typed.split())):
        if name := name_of(typed):
            return Label("thing", *name)
        return Label("thing" if len(typed) > 1 and "," not in typed else "other", typed)
    if speaker := _I.match(typed):
        verb = {"m": "are", "am": "are", "re": "are", "ve": "have", "ll": "will", "d": "would"}
        said = (speaker[1] or speaker[2] or "").lower()
        deed = f"{verb.get(said, said)} {_third_person(text[speaker.end() :].strip())}"
        return Label("deed", deed.strip(), spoken=True)
    first = words[0]
    if first in ("any", "all"):
        return Label("other", "")  # It takes in its neighbours.
    if len(words) == 1 and any(among(part, "preposition") for part in first.split("-")[1:-1]):
        return Label("quality", text)
    if first == "to" and len(words) > 1 and can_be(words[1], "v"):
        return Label("aim", _third_person(text[3:]))
    if first.partition("'")[0] in ("it", "they", "there", "this", "you", "yes", "no", "not", "none"):
        lacking = first == "no" and len(words) > 1 and "," not in typed and not _has_verb(words)
        return Label("other" if lacking or len(words) < 3 else "statement", text)
    if among(first, "feeling") and words[1:2] in (("in",), ("to",), ("with",), ("about",), ("of",)):
        return Label("deed", f"are {_third_person(text)}")
    if (
        " " in typed
        and among(tokens(typed)[0], "degree")
        and tokens(typed)[0] != "a"
        and is_mostly(words[-1], "a", "d")
    ):
        return Label("quality", text)
    compound = len(words) > 1 and words_of(typed)[:2] in terms()
    if (_verbal(words) and (deeds or not compound)) or (
        deeds and can_be(first, "v", "d") and "of" not in words[1:2]
    ):
        singular = first in ("is", "was", "has", "does", "doesn't", "isn't")
        return Label("other", text) if singular else Label("deed", _third_person(text[0].lower() + text[1:]))
    if _has_verb(words) or "too" in words[1:]:
        return Label("statement", text)
    if (
        among(first, "preposition", "asking", "nothing")
        or (is_mostly(first, "z") and len(words) > 1)
        or mentions(text, "personal")
    ):
        return Label("other", text)
    return _noun_phrase(_shortened(text.replace(" & ", " and ")))


def _shortened(text: str) -> str:
    """A long noun phrase without its closing alternatives or circumstances."""
    cut = re.search(r"(?<=\w) ?/ ?(?=\w+ \w)| (?:among|across|within|including|such as) ", text)
    return text[: cut.start()] if cut and len(text) > _LONGEST and " " in text[: cut.start()] else text


def _noun_phrase(text: str) -> Label:
    core, tail = head_and_tail(text.removesuffix(" only"))
    words = tokens(core) or ("",)
    first, head = words[0], words[-1]
    if first.endswith("ing") and is_mostly(first, "g") and not among(first, "describing"):
        return Label("thing", text)  # "Converting leads" is, but "Rising costs" are.
    only_describes = is_mostly(head, "a", "r", "d") and not can_be(head, "n", "p") and (head,) not in terms()
    if only_describes and (head not in ("online", "offline", "digital", "outdoor") or tail):
        return Label("quality", text)
    if among(first, "function") and first not in ("the", "a", "an", "more", "less", "us"):
        return Label("other", text)
    if (
        among(head, "countable")
        and text.endswith(head)
        and not re.search("^(?:the|an?) |[’/,]| and | or ", core)
    ):
        return Label("thing", plural_of(text), True)
    # "Research and development" is one row, and so one thing.
    plural = is_plural(head) or (" and " in core and is_plural(first))
    return Label("thing", text, plural and not core.isupper() and (is_common(head) or head in core))


class Fact(NamedTuple):
    who: str
    """Empty if the words leave it unsaid."""
    deed: str


def is_people(word: str) -> bool:
    return is_plural(word) and (among(word, "people") or bool(re.search(r".{3}(?:[eo]r|ist|ian|ee)s$", word)))


@lru_cache(maxsize=512)
def fact_of(label: str) -> Fact | None:
    """Reads "Buyers who pay more", "Firms with a pay gap" and "Adults using a phone" as who does what."""
    typed = bare(label).replace("'", "’")
    share = _SHARE_OF.match(typed)
    typed = typed[share.end() :] if share else typed
    if not _PLAIN.fullmatch(typed):
        return None
    words = [word for word in mid_sentence(typed).split() if word != "surveyed"]
    for at, word in enumerate(words[:-1][:6]):
        if among(word, "auxiliary", "preposition") or word in ("who", "that"):
            break
        relative = words[at + 1] in ("who", "that")
        counted = is_people(word) or word == "population" or (is_plural(word) and (relative or bool(share)))
        if counted and (deed := _predicate(words[at + 1 + relative :], relative)):
            who = " ".join(words[: at + 1])
            opens_with_verb = at > 0 and _verbal(_opening(who))
            return None if opens_with_verb else Fact("the " * (who == "population") + who, deed)
    return None


def _predicate(words: list[str], relative: bool) -> str | None:
    if len(words) < 2 - relative:
        return None
    first, rest = words[0], " ".join(words[1:])
    verb = words[1] if is_mostly(first, "r") and len(words) > 1 else first
    reports = among(verb, "reporting") or among(bare_verb(verb) or "", "reporting")
    if not reports and not among(verb, "auxiliary") and _has_verb(["it", *words[words.index(verb) + 1 :]]):
        return None  # In "users who pay are happier", the figure is not the share who pay.
    if not relative:
        if first in ("with", "without"):
            return f"{'have' if first == 'with' else 'lack'} {rest}"
        if among(first, "feeling"):
            return f"are {first} {rest}"
        if is_mostly(first, "g") and (stem := bare_verb(first)):
            return f"{stem} {rest}"
    finite = can_be(verb, "v") and not among(verb, "preposition") and words[1:2] != ["of"]
    return " ".join(words) if finite or among(verb, "auxiliary") or (relative and can_be(verb, "d")) else None
