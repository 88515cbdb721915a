"""Figures that a later row of the same table replaces."""

from collections import defaultdict

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import is_figure
from showtable.tools.tables.vocabulary import Terms, lists, terms

_STAGES = [Terms(words) for words in lists("bases.releases").values()]
_REVISING = terms("bases.revising")


def superseded(block: Block, topic: str) -> set[int]:
    """Where only some periods were published twice. If all were, the table is there to compare them."""
    if len(block.names) < 3 or len(block.rows) < 3 or _REVISING.within(topic):
        return set()
    columns = [block.column(c) for c in range(len(block.names))]
    dated = next((texts for texts in columns if all(map(is_period, texts))), [])
    if len(set(dated)) == len(dated):
        return set()
    worded = [texts for texts in columns if not any(is_figure(t) or is_period(t) for t in set(texts))]
    for release in (texts for texts in worded if 1 < len(set(texts)) < 7):
        stages = {text: _stage(text) for text in set(release)}
        if min(stages.values()) < 0:
            continue
        versions = defaultdict(list)
        for r, key in enumerate(
            zip(dated, *(texts for texts in worded if texts is not release), strict=True)
        ):
            versions[block.rows[r].group, key].append(r)
        alone = any(len(rows) == 1 for rows in versions.values())
        if alone and all(len({stages[release[r]] for r in rows}) == len(rows) for rows in versions.values()):
            return {
                r for rows in versions.values() for r in sorted(rows, key=lambda r: stages[release[r]])[:-1]
            }
    return set()


def _stage(text: str) -> int:
    """An unmarked figure is later than an estimate, and earlier than a revision."""
    return max((n for n, words in enumerate(_STAGES) if words.within(text or "published")), default=-1)
