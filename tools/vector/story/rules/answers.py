"""Findings in the answers to one question: how many agree, or say yes."""

import re
from collections.abc import Iterator

from showtable.tools.vector.story.claims import Is
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import among, lower_case, mentions, tokens
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.run import Run


def sides(run: Run) -> dict[int, list[int]]:
    """The answers on each side: on a rating scale, 1 is for and -1 against. Empty for other labels."""
    heads = run.sheet.heads(run.axis)
    tones = {at: heads[at].tone for at in run.values}
    if not any(tones.values()) and len(tones) < 8:
        gists = {at: _gist(run, at) for at in tones}
        camps = list(
            dict.fromkeys(g for g in gists.values() if g in ("yes", "no") or among(g, "opinion", "feeling"))
        )
        tones = (
            {at: dict(zip(camps, (1, -1), strict=True)).get(gists[at]) for at in tones}
            if len(camps) == 2
            else {}
        )
    found = {side: [at for at, tone in tones.items() if tone == side] for side in (1, -1)}
    return found if all(found.values()) else {}


def _gist(run: Run, at: int) -> str:
    return " ".join(word for word in tokens(run.setting.label(run.axis, at)) if not among(word, "degree"))


def answer_stories(run: Run) -> Iterator[Story]:
    if not (camps := sides(run)):
        return
    side = max(camps.values(), key=lambda ats: sum(run.values[at] for at in ats))
    focus, total = tuple(map(run.ref, side)), sum(run.values.values())
    share = sum(run.values[at] for at in side) * (1 if run.unit == "%" else 100 / (total or 1))
    level = len({sum(run.values[at] for at in ats) for ats in camps.values()}) == 1
    if run.setting.speaks and not level and (verb := _verb(run, side)):
        said = numbers.portion(share)
        figure = run.figure(*side, take="share", against=None if run.unit == "%" else run.at(*run.values))
        claim = Is(claim="is", figure=figure, relation=said.relation, value=said.value)
        kind, title = (
            "answer" if verb.startswith("say") and len(side) == 1 else "rating",
            run.setting.topic.title,
        )
        statement = mentions(title, "auxiliary") and not among(tokens(title)[0], "auxiliary", "asking")
        statement &= not re.search("[?:]", title) and not mentions(title, "personal")
        if verb.endswith("agree") and statement and (clause := lower_case(title)):
            yield Story(kind, f"{said.words} {verb} that {clause}", focus, (claim,), said.words)
        yield Story(kind, f"{said.words} of respondents {verb}", focus, (claim,), said.words)
    yield Story("figure", "", () if level else focus)


def _verb(run: Run, side: list[int]) -> str:
    """What everyone on one side has in common, such as "agree" or "are satisfied"."""
    words = {_gist(run, at) for at in side}
    if len(words) != 1:
        return ""
    word, setting = words.pop(), run.setting
    if word in ("yes", "no"):
        about = f"{setting.topic.text} {setting.header} {run.name}"
        return f"say {word}" if "?" in about or mentions(about, "asked") else ""
    if among(word, "opinion"):
        return {"support": "are in favour", "oppose": "are opposed"}.get(word, word)
    return f"are {word}" if among(word, "feeling") else ""
