"""A block seen by its columns. Each is parsed on first use, and each distinct text only once."""

import operator
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, Literal

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.rows import PackedRows, SomeRows
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.formats.stored import exact
from showtable.tools.tables.infer.columns.meaning import measure_in
from showtable.tools.tables.infer.columns.roles import assign_roles
from showtable.tools.tables.infer.prepare import prepared
from showtable.tools.tables.model import Measure, Role
from showtable.tools.tables.parse.numbers import decimal_marks, two_way_number
from showtable.tools.tables.parse.periods import is_month, is_period, is_year, positions
from showtable.tools.tables.parse.quantity import is_figure, is_missing, parse_figure
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.dates import Dates, dates_in, span_of
from showtable.tools.tables.shape.model import Filter
from showtable.tools.tables.shape.numbers import Numbers, numbers_in, without_codes
from showtable.tools.tables.shape.releases import superseded

Kind = Literal["number", "time", "words", "code"]

SAMPLE = 150
WHOLE = 600
"""Up to this many rows, the reader sees them all. Past it, a sample."""
SECTION = "Section"

_NUMBERS: tuple[Role, ...] = ("value", "target", "spread", "base")
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge,
}  # fmt: skip
_PART_OF_YEAR = {"month": 12, "quarter": 4, "qtr": 4}


@dataclass(eq=False)
class Field:
    """One column, or what stands for one: the rows' sections, or a year and a month together."""

    name: str
    kind: Kind
    role: Role
    block: Block
    read: Callable[[Block], list[str]]
    index: int | None = None
    parts: tuple[str, ...] = ()
    """The names of the columns that it joins."""
    whole: "Field | None" = None
    """The same column before a filter, which may have removed the evidence for how to read it."""

    @cached_property
    def texts(self) -> list[str]:
        return self.read(self.block)

    def stream(self, step: int = 1) -> Iterable[str]:
        """The texts, without the cost of keeping a large column that may never be drawn."""
        rows, plain = self.block.rows, self.kind != "number" and self.role != "group"
        if isinstance(rows, PackedRows) and plain and self.index is not None and "texts" not in self.__dict__:
            return rows.stream(self.index, step)
        return self.texts if step == 1 else random.Random(0).sample(self.texts, 3 * WHOLE)

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each text occurs, blanks aside, in the order first met."""
        counts = Counter(self.stream())
        counts.pop("", None)
        return counts

    @cached_property
    def distinct(self) -> int:
        """How many different texts it has. A large column with no repeat in a fair sample is not counted."""
        if (rows := len(self.block.rows)) > 10 * WHOLE and len(set(self.opening(SAMPLE))) == SAMPLE:
            picked = list(self.stream(step=rows // (10 * WHOLE) | 1))
            if len(set(picked)) == len(picked):
                return rows
        return len(self.counts)

    @cached_property
    def constant(self) -> bool:
        return len(set(self.opening(20))) < 2 and len(set(self.stream())) < 2

    def opening(self, count: int) -> list[str]:
        return self.read(replace(self.block, rows=self.block.rows[:count]))

    def closing(self, count: int) -> list[str]:
        return [] if self.index is None else [row.cells[self.index] for row in self.block.rows[-count:]]

    @cached_property
    def dates(self) -> Dates | None:
        if self.whole and (all_dates := self.whole.dates):
            days = {text: day for text in self.counts if (day := all_dates.days.get(text))}
            return Dates(days) if days else None
        return dates_in(self.counts) if self.kind == "time" else None

    @cached_property
    def numeric(self) -> bool:
        typed = list(islice(filter(None, self.stream()), 50))
        return self.kind == "number" or (bool(typed) and all(map(is_figure, typed)))

    @cached_property
    def decimal(self) -> str:
        if self.whole:
            return self.whole.decimal
        marked = list(islice((text for text in self.texts if "," in text or "." in text), SAMPLE))
        if not two_way_number(marked):  # the other columns matter only if this one leaves a doubt
            return decimal_marks([marked], self.block.convention)[0]
        few = sampled(self.block)
        others = [few.column(c) for c in range(len(few.names))]
        return decimal_marks([*others, [*self.texts[:SAMPLE], *marked]], self.block.convention)[-1]

    @property
    def numbers(self) -> list[float | None]:
        return self._parsed.values

    @property
    def units(self) -> dict[str, str]:
        """The units that its cells are in, each with an example."""
        return self._parsed.units

    @property
    def unit(self) -> str:
        return next(iter(self.units), "")

    @cached_property
    def measure(self) -> Measure:
        return "rank" if self.role == "rank" else measure_in(self.name, self.unit, "")

    @cached_property
    def _parsed(self) -> Numbers:
        column = replace(self.block, names=[self.name], rows=[])
        codes = self.block.codes.get(self.name)
        texts = ["" if text in codes else text for text in self.texts] if codes else self.texts
        values, units = numbers_in(texts, column, self.decimal)
        unseen = len((self.whole or self).block.rows) > WHOLE
        return Numbers(without_codes(values, column) if unseen else values, units)

    def passing(self, test: str, value: str) -> set[str]:
        """The texts that compare so with the value: as dates, as numbers, or else as words."""
        if self.dates and (span := span_of(value)):
            sides = {text: (day >= span[1]) - (day < span[0]) for text, day in self.dates.days.items()}
            typed = {value} if test == "=" and value in self.counts and not is_year(value) else None
            return typed or {text for text, side in sides.items() if _TESTS[test](side, 0)}
        if (self.kind == "number" or (self.numeric and test != "=")) and (figure := parse_figure(value)):
            pairs = set(zip(self.texts, self.numbers, strict=True))
            return {text for text, n in pairs if n is not None and _TESTS[test](n, figure.value)}
        if test != "=":
            raise InputError(
                f'--where cannot compare {self.name} with "{value}": {test} needs numbers or dates on both '
                "sides. Use = or != for words."
            )
        return {text for text in [*self.counts, ""] if spelling_key(text) == spelling_key(value)}


@dataclass(eq=False)
class Fields:
    block: Block
    roles: list[Role]
    """As read from a sample of the rows."""
    fields: list[Field]
    origin: Sequence[int]
    """Each row's place in the input."""
    evidence: Block
    """The rows that the roles were read from."""
    typed: Block
    """The block as it was loaded."""
    _filtered: dict[str, "Fields"] = field(default_factory=dict)

    @classmethod
    def of(cls, block: Block, reading: Reading, topic: str, title: str) -> "Fields":
        typed, origin = block, list[int]()
        large = len(block.rows) > WHOLE
        if not (large or reading.columns) and (old := superseded(block, topic)):
            origin = [r for r in range(len(block.rows)) if r not in old]
            note = "Where a figure was published more than once, only its latest release is drawn."
            typed = block = replace(block, rows=[block.rows[r] for r in origin], notes=[*block.notes, note])
        few = prepared(sampled(block) if large else block, reading, topic, title, sample=large)
        roles = assign_roles(few)
        block = few if len(few.rows) == len(block.rows) else replace(few, rows=block.rows)
        made = cls._made(block, roles, few, typed)
        return replace(made, origin=origin) if origin else made

    def extended(self, block: Block) -> "Fields":
        """The same rows, with more columns of values after the last."""
        added: list[Role] = ["value"] * (len(block.names) - len(self.roles))
        return replace(
            self._made(block, self.roles + added, block, self.typed),
            evidence=self.evidence,
            origin=self.origin,
        )

    @classmethod
    def _made(cls, block: Block, roles: list[Role], few: Block, typed: Block) -> "Fields":
        fields = [
            Field(name or f"#{c + 1}", _kind(role, few.column(c)), role, block, _reader(c, role), c)
            for c, (name, role) in enumerate(zip(block.names, roles, strict=True))
        ]
        if any(row.group for row in few.rows):
            fields.append(Field(SECTION, "words", "group", block, lambda b: [row.group for row in b.rows]))
        return cls(block, roles, fields + _joined_periods(fields, few), range(len(block.rows)), few, typed)

    def __len__(self) -> int:
        return len(self.block.rows)

    @property
    def sampled(self) -> bool:
        return len(self.evidence.rows) < len(self.typed.rows)

    def named(self, name: str) -> list[Field]:
        """Case, underscores and a unit in brackets need not be typed. #2 is the second column."""
        if exactly := [f for f in self.fields if f.name == name]:
            return exactly
        spellings: tuple[Callable[[Field], str], ...] = (
            lambda f: f.name,
            lambda f: f.name.partition(" (")[0],
            lambda f: "" if f.index is None else f"#{f.index + 1}",
        )
        found = (
            [f for f in self.fields if spelling_key(spelling(f)) == spelling_key(name) != ""]
            for spelling in spellings
        )
        return next(filter(None, found), [])

    def get(self, name: str) -> Field | None:
        return next(iter(self.named(name)), None)

    def __getitem__(self, name: str) -> Field:
        if found := self.get(name):
            return found
        raise no_column(name, [f.name for f in self.fields])

    def where(self, filters: Sequence[Filter]) -> "Fields":
        if not filters:
            return self
        key = repr([(f.column, f.test, f.value) for f in filters])
        if key not in self._filtered:
            if len(self._filtered) > 8:
                self._filtered.clear()
            self._filtered[key] = self.only(self.passing(filters))
        return self._filtered[key]

    def only(self, rows: Sequence[int]) -> "Fields":
        kept = SomeRows(self.block.rows, rows)
        block = replace(self.block, rows=kept if len(rows) > SAMPLE else kept[:])
        fields = [replace(f, block=block, read=_subset(f, rows), whole=f) for f in self.fields]
        return Fields(block, self.roles, fields, [self.origin[r] for r in rows], self.evidence, self.typed)

    def passing(self, filters: Sequence[Filter], *, strict: bool = True) -> list[int]:
        allowed: dict[Field, set[str]] = {}
        for test in sorted(filters, key=lambda f: f.test != "="):
            column = self[test.column]
            passing = column.passing("=" if test.test == "!=" else test.test, test.value)
            if test.test == "=":
                if strict and not passing:
                    some = ", ".join(islice(column.counts, 8)) + ", …" * (len(column.counts) > 8)
                    raise InputError(f'No row has {column.name} "{test.value}". It has: {some}.')
                allowed[column] = allowed.get(column, set()) | passing
            else:
                before = allowed.get(column, {*column.counts, ""})
                allowed[column] = before - passing if test.test == "!=" else before & passing
        rows = list(range(len(self)))
        for column, texts in allowed.items():
            own = column.texts
            rows = [r for r in rows if own[r] in texts]
        if strict and not rows:
            asked = " and ".join(f"{f.column} {f.test} {f.value}" for f in filters)
            raise InputError(f"No row has {asked}. Loosen --where.")
        return rows


def no_column(name: str, names: Sequence[str]) -> InputError:
    listed = ", ".join(names[:30]) + ", …" * (len(names) > 30)
    return InputError(f'There is no column "{name}". The columns are: {listed or "unnamed"}.')


def sampled(block: Block) -> Block:
    """The opening rows, which show the layout, and a spread of the rest."""
    rows, third = block.rows, SAMPLE // 3
    if len(rows) <= SAMPLE:
        return block
    run = 4 if len(rows) > 10 * WHOLE else 1  # packed rows are cheaper to take a few at a time
    starts = range(third, len(rows), (len(rows) - third) * run // (2 * third) + 1 | 1)
    return replace(block, rows=[*rows[:third], *(row for r in starts for row in rows[r : r + 7 * run : 7])])


def spelling_key(text: str) -> str:
    """Equal for texts that differ only in case, width, spacing or a closing full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").rstrip(".").split())


def _kind(role: Role, texts: list[str]) -> Kind:
    if role in _NUMBERS:
        return "number"
    distinct = list(dict.fromkeys(texts))
    present = [text for text in distinct[:: len(distinct) // 8 + 1] if not is_missing(text)]
    periods = [text for text in present if is_period(text)]
    if role != "id" and periods and len(periods) * 4 >= len(present) * 3 and dates_in(periods[:1]):
        return "time"
    return "code" if role in ("id", "rank") else "words"


def _reader(column: int, role: Role) -> Callable[[Block], list[str]]:
    def read(block: Block) -> list[str]:
        texts = block.column(column)
        if role in _NUMBERS and block.convention == "typed":
            return list(map(exact, texts))
        if role == "group" and "" in texts and len(set(texts)) == len(texts) - texts.count("") + 1:
            texts = list(accumulate(texts, _or_above))  # typed once for its rows
        return texts

    return read


def _or_above(above: str, text: str) -> str:
    return text or above


def _subset(whole: Field, rows: Sequence[int]) -> Callable[[Block], list[str]]:
    if whole.kind == "number":
        return whole.read
    return lambda block: [whole.texts[r] for r in rows[: len(block.rows)]]


def _joined_periods(fields: list[Field], few: Block) -> list[Field]:
    """`Year` beside `Month` or `Quarter` is one period."""
    typed = {f: set(f.read(few)) - {""} for f in fields if f.index is not None}
    year = next((f for f, texts in typed.items() if f.kind == "time" and all(map(is_year, texts))), None)
    for part, texts in typed.items() if year else ():
        most = _PART_OF_YEAR.get(spelling_key(part.name).rpartition(" ")[2], 0)
        numbered = all(text.isdecimal() and 1 <= int(text) <= most for text in texts)
        worded = all(map(is_month, texts)) or all(re.fullmatch(r"[QH][1-4]", text) for text in texts)
        if year and texts and (numbered or (worded and positions(sorted(texts)))):
            part.kind = "words"
            form = "{1} {0}" if worded else "{0}-{1:0>2}" if most == 12 else "Q{1} {0}"
            name = f"{year.name} and {part.name}"
            return [
                Field(
                    name, "time", "label", year.block, _joiner(form, year, part), None, (year.name, part.name)
                )
            ]
    return []


def _joiner(form: str, year: Field, part: Field) -> Callable[[Block], list[str]]:
    return lambda block: list(map(form.format, year.read(block), part.read(block)))
