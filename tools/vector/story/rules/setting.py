"""What the rules know of a table as a whole: its topic, and what its names are names of."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Axis
from showtable.tools.vector.story.claims.cells import Sheet
from showtable.tools.vector.story.english import grammar
from showtable.tools.vector.story.english.grammar import Phrase, among, stems
from showtable.tools.vector.story.english.labels import Label, are_deeds, bare, label_of, mid_sentence
from showtable.tools.vector.story.english.topic import Topic
from showtable.tools.vector.subject.lexicon import singular
from showtable.tools.vector.subject.topic import is_grave

_PERCENT = re.compile("^% (?!of )")


class Cast:
    """The names along one side of a table, and what sort of things they are."""

    def __init__(self, labels: Sequence[str], sorts: Sequence[str]) -> None:
        self.sample = [grammar.tidy(label) for label in labels[:8]]
        self.sorts = [
            singular(words[-1]) for sort in sorts if (words := grammar.tokens(sort)) and len(words) < 4
        ]

    def sort(self, *lists: str) -> str:
        return next((sort for sort in self.sorts if among(sort, *lists)), "")

    @cached_property
    def places(self) -> str:
        """The noun for them, if they are places."""
        countries = 2 * sum(map(grammar.is_country, self.sample)) > len(self.sample)
        sort = self.sort("place")
        return (
            "country"
            if countries and not sort
            else sort
            if countries or sort not in ("market", "area")
            else ""
        )

    @cached_property
    def named(self) -> bool:
        brands = 2 * sum(map(grammar.is_brand, self.sample)) >= len(self.sample)
        points = all(among(name, "compass") for name in self.sample)
        return bool(self.places or brands or points or self.sort("owner"))

    @cached_property
    def common(self) -> bool:
        return not self.named and grammar.are_common(self.sample)

    @cached_property
    def deeds(self) -> bool:
        products = self.sort("used") and not any(" " in name for name in self.sample)  # Slack, Zoom
        return self.common and not products and are_deeds(self.sample)

    @cached_property
    def mixed(self) -> bool:
        """Rows from separate breakdowns, such as "Sex: male" and "Age: 18-29", are no rivals."""
        fronts = Counter(parts[0] for name in self.sample if len(parts := re.split(" [-–·] |: ", name)) > 1)
        if sum(count > 1 for front, count in fronts.items() if front not in ("Yes", "No")) > 1:
            return True
        sexes = sum(among(name, "sexes") or name.lower() in ("male", "female") for name in self.sample)
        return sexes > 1 and sum(label_of(name).form == "band" for name in self.sample) > 1

    @cached_property
    def coded(self) -> bool:
        """Codes such as "IN" and "CAN" would be misread in a sentence."""
        short = all(name.isupper() and len(name.rpartition("|")[2]) < 4 for name in self.sample)
        known = self.sort("owner") or all(map(is_period, self.sample))
        return short and not known and (len(self.sample) > 3 or min(map(len, self.sample), default=0) < 2)

    def label(self, text: str) -> Label:
        if self.coded:
            return Label("other", "")
        name, dash, gloss = text.partition(" - ")
        if dash and gloss.count(" ") > 2 and sum(each.startswith(name) for each in self.sample) == 1:
            text = name
        label = label_of(text, self.deeds, not self.common)
        if self.sort("individual") and not among(text, "people"):
            return label._replace(plural=False)
        if self.sort("team") and not self.common:
            return label._replace(plural=text.endswith("s"))
        return label

    def phrase(self, text: str) -> Phrase | None:
        return self.label(text).phrase

    def who(self, text: str) -> Phrase | None:
        """Any label as a noun. In quotation marks, its own grammar cannot matter."""
        label, typed = self.label(text).as_thing, bare(text).replace("'", "’")
        if (label.phrase and "," not in label.text and label.text.count(" ") < 7) or label.form == "band":
            return Phrase(label.text, label.plural)
        quotable = not self.coded and grammar.tokens(typed) and not re.search(r'[][?"“”…·|]|\.\.| - ', typed)
        return Phrase(f"“{typed if self.named else mid_sentence(typed)}”") if quotable else None


@dataclass
class Setting:
    sheet: Sheet
    typeset: Typesetter
    topic: Topic
    speaks: bool
    """Sentences may be written: the table is in English."""
    highlight: frozenset[CellRef] = frozenset()
    group: str | None = None
    """The one section of the table that is told of."""

    @cached_property
    def header(self) -> str:
        column = self.sheet.table.label_column
        return "" if column is None else self.typeset.cell(self.sheet.ref(-1, column))

    @cached_property
    def is_grave(self) -> bool:
        return is_grave(self.topic.text, [self.label("rows", at) for at in self.sheet.items("rows")[:8]])

    def label(self, axis: Axis, at: int) -> str:
        if axis == "columns":
            short = _PERCENT.sub("", self.typeset.measure(self.sheet.index, at))
            # A key may drop the words that its series share, where a sentence needs them.
            full = bare(self.typeset.name(self.sheet.name(axis, at)))
            if (
                short
                and full.lower().startswith(short.lower())
                and stems(full) - stems(short) <= stems(self.topic.text)
            ):
                return full
            return short or self.typeset.cell(self.sheet.ref(-1, at))
        column = self.sheet.table.label_column
        if self.sheet.table.rows[at].brief:
            return self.typeset.name(self.sheet.table.label(at))
        return "" if column is None else self.typeset.cell(self.sheet.ref(at, column))

    def cast(self, axis: Axis) -> Cast:
        sorts = [self.header] if axis == "rows" else []
        if axis == "rows" or self.sheet.table.order == "time":
            sorts.append(self.topic.by)
            last = (grammar.tokens(self.topic.title) or ("",))[-1]
            sorts += [last] if grammar.is_plural(last) and among(last, "place", "owner") else []
        return Cast([self.label(axis, at) for at in self.sheet.items(axis, self.group)[:8]], sorts)
