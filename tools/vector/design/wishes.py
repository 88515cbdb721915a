"""Wishes in plain words, as a patch. This is the small vocabulary that works with no model."""

import re
from collections import Counter
from typing import Any, get_args

from showtable.tools.vector.design import Composition, Design
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.design.upgrade import SUCCESSORS

_MOODS = {
    "dark|darker|night": "hearth signal neon blueprint vault plain-dark",
    "light|lighter|bright": "harvest ledger meadow clinic sorbet gazette coast lilac terrace drafting plain",
    "sober|minimal|minimalist|clean|simple": "plain plain-dark",
    "corporate|business|formal|professional|serious|elegant": "ledger vault",
    "playful|fun|cute|friendly|kids|colou?rful|pastel": "sorbet clinic neon",
    "modern": "clinic coast lilac",
    "retro|vintage|editorial|newspaper": "gazette harvest",
    "tech|futuristic|cyber": "signal blueprint neon",
    "warm": "harvest terrace hearth",
    "blue": "coast blueprint signal drafting",
    "pink|purple": "sorbet neon lilac",
    "green|nature|organic": "meadow vault",
}
_FORM_WORDS = {"pie": "donut", "doughnut": "donut", "heatmap": "heat", "bridge": "waterfall", **SUCCESSORS}
_UNWANTED = r"\b(?:not|no|too|less) (?:an? |the )?(?:grouped |stacked )?\w+"
_FILLER = (
    r"\b(?:a|an|and|as|but|in|it|make|please|the|theme|to|try|use|with|style|look|more|very|colou?rs?)\b"
)


def patch_from_words(text: str) -> tuple[Design, list[str]]:
    """The patch, and the words that had no effect."""
    from showtable.tools.vector.chart.forms import FORMS

    patch: dict[str, Any] = {}
    panel: dict[str, Any] = {}

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal text
        pattern = rf"(?<![\w-])(?:{pattern})(?![\w-])"
        found = re.search(pattern, text, re.IGNORECASE | re.DOTALL)
        text = re.sub(pattern, " ", text, flags=re.IGNORECASE | re.DOTALL)
        return found

    if found := take(r"(headline|title|subtitle|footnote|source)\s*:\s*(.+)"):
        part = found[1].lower()
        patch["headline" if part == "title" else part] = found[2].strip().strip('"“”')
    if found := take(r"highlight:?\s+([^,;]+)"):
        patch["highlight"] = [found[1].strip(" .")]
    if take(r"(?:no|without) (?:clip ?art|icons?|illustrations?|pictures?|decorations?|kit|emojis?)"):
        patch |= {"kit": None, "icons": []}
    text = text.replace("too dark", "light").replace("too light", "dark")
    take(r"(?:instead of|rather than|from) (?:an? |the )?(?:grouped |stacked )?\w+")
    unwanted = re.findall(_UNWANTED, text, re.IGNORECASE)  # which does not say what is wanted
    take(_UNWANTED)
    votes: Counter[str] = Counter()
    names = {name: name for name in FORMS} | _FORM_WORDS
    for word in sorted(names, key=len, reverse=True):
        if take(word.replace("_", "[ _]").removesuffix("s") + r"s?(?: (?:chart|graph|plot))?"):
            panel.setdefault("form", names[word])
    for name in sorted(THEMES, key=len, reverse=True):
        votes[name] += 9 * bool(take(name.replace("-", "[ -]")))
    for words, themes in _MOODS.items():
        if take(words):
            votes.update(dict.fromkeys(themes.split(), 2 + words.startswith(("dark", "light"))))
    if any(votes.values()):
        patch["theme"] = max(THEMES, key=lambda name: (votes[name], not THEMES[name].sober))
    if found := take("|".join(get_args(Composition))):
        patch["composition"] = found[0].lower()
    if take("compact"):
        patch["compact"] = True
    panel |= {
        key: True for key, words in (("sort", "sort(?:ed)?"), ("transpose", "transpose|swap")) if take(words)
    }
    unused = unwanted + re.findall(r"[\w'’-]+", re.sub(_FILLER, " ", text, flags=re.IGNORECASE))
    return Design.model_validate(patch | ({"panels": [panel]} if panel else {})), unused
