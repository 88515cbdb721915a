"""Which parts of speech an English word can be."""

import re
from functools import cache
from pathlib import Path


@cache
def _lexicon() -> dict[str, str]:
    text = Path(__file__).with_name("lexicon.txt").read_text(encoding="utf-8")
    found: dict[str, str] = {}
    for tags, words in re.findall(r"^\[(\w+)\]\n([^\[]*)", text, re.MULTILINE):
        found.update(dict.fromkeys(words.split(), tags))
    return found


def tags(word: str) -> str:
    """The commonest first, in the letters that lexicon.txt explains. Empty for a name or a rare word."""
    return _lexicon().get(word.lower(), "")


def can_be(word: str, *parts: str) -> bool:
    return any(part in tags(word) for part in parts)


def is_mostly(word: str, *parts: str) -> bool:
    return tags(word)[:1] in parts


def bare_verb(gerund: str) -> str | None:
    """`use` for `using`, and `shop` for `shopping`."""
    stem = gerund.lower().removesuffix("ing")
    forms = (stem + "e", stem, stem[:-1]) if can_be(gerund, "g") and stem != "be" else ()
    return next((form for form in forms if can_be(form, "v")), None)


def gerund(verb: str) -> str | None:
    forms = (verb.removesuffix("e") + "ing", verb + "ing", verb + verb[-1:] + "ing")
    return next((form for form in forms if can_be(form, "g")), None) if can_be(verb, "v") else None
