"""ShowTable's messages, for someone who has controls and no command line."""

import re
import shlex
from typing import Any

from showtable.tools.vector.design.flags import patch_from

_IN_BRACKETS = re.compile(r"\s*\(--[^()]*(?:\([^()]*\)[^()]*)*\)")
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
_FLAG = re.compile(r" --[a-z]")
_SUGGESTED = re.compile(r"--by (.+?) --(sum|mean|median|count)(?: (.+?))?(?=; --by |$)")
_OPERATIONS = {"sum": "Total", "mean": "Average", "median": "Median", "count": "Count"}


def plainly(message: str) -> str:
    """Without its advice about flags."""
    first, *later = _SENTENCE_END.split(_IN_BRACKETS.sub("", message).replace("--where ", "The filter "))
    return " ".join([first, *(sentence for sentence in later if not _FLAG.search(sentence))])


def suggestions(refusal: str) -> list[dict[str, Any]]:
    """The summaries that a refusal of raw records says would work, as patches."""
    found = []
    for by, operation, column in _SUGGESTED.findall(refusal.partition(", or try: ")[2]):
        key, name = shlex.split(by)[0], "".join(shlex.split(column))
        flags: dict[str, Any] = {"by": [key], operation: name or True}
        patch = patch_from(**flags)
        title = f"{_OPERATIONS[operation]} {name}".strip() + f" by {patch.shape.by[0].column}"
        found.append({"title": title.replace("_", " "), "patch": patch})
    return found
