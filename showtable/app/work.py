"""What a person has made in the editor, and the changes that can be asked of it.

All of it comes from a browser, so nothing here can name a file, a model or an address.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from showtable.tools.errors import InputError
from showtable.tools.patches import Entry
from showtable.tools.vector.design import Design, Sentence
from showtable.tools.vector.design.flags import patch_from

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]
"""Names something in the store."""
Hex = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]

_NOT_BESIDE_A_KIT = ("theme", "panels", "composition", "icons", "hero")


class Message(BaseModel, extra="forbid", frozen=True):
    pass


class Brand(Message):
    palette: list[Hex] = Field([], max_length=12)
    ground: Hex | None = None
    logo: Digest | None = None


class Work(Message):
    table: Digest
    sheet: Sentence | None = None
    encoding: Sentence | None = None
    topic: Sentence = ""
    size: Sentence = "auto"
    brand: Brand | None = None
    design: Design = Design()
    """Only what was asked for. The rules add the rest each time, so they follow the data."""

    @property
    def source(self) -> tuple[str, str | None, str | None]:
        return self.table, self.sheet, self.encoding

    @property
    def files(self) -> list[str]:
        return [self.table, *([self.brand.logo] if self.brand and self.brand.logo else [])]


class CellEdit(Message):
    action: Literal["set", "paste", "add", "remove", "note"] = "set"
    block: int = Field(0, ge=0)
    row: int = Field(0, ge=-1, description="-1 is the header.")
    column: int = Field(0, ge=0)
    text: str = ""
    note: str = Field("", description="The table's own note that `text` replaces.")


class Change(Message):
    clear: list[str | tuple[str, str | float]] = []
    """Fields to leave to the rules again, such as `shape.by`, or single entries: ("colors", "Oslo")."""
    patch: Design = Design()
    line: tuple[Sentence, Sentence] | None = None
    """A reference line's value as typed, and its words."""
    work: dict[str, Any] = {}
    """New values for the fields of Work."""
    cell: CellEdit | None = None

    def applied_to(self, work: Work) -> Work:
        design, patch = work.design, self.patch
        for path in (*self.clear, *(_NOT_BESIDE_A_KIT if patch.kit else ())):
            design = _without(design, path)
        if self.line:
            try:
                patch = patch.patched(patch_from(line={self.line[0]: self.line[1]}))
            except InputError:
                raise InputError(f"“{self.line[0]}” is no number or date.") from None
        return Work.model_validate(dict(work) | {"design": design.patched(patch)} | self.work)


def pieces(design: Design) -> Iterator[tuple[str, Design]]:
    """Each thing that was asked for, as a patch of its own, with its name. The data's come first."""
    asked = design.model_dump()
    for name in sorted(asked, key=lambda name: name not in ("reading", "shape", "proofs")):
        if name == "reading":
            for key, value in asked[name].items():
                for part in [[entry] for entry in value] if key in ("columns", "rows") else [value]:
                    yield "how a column or row is read", Design.model_validate({name: {key: part}})
        elif isinstance(entries := getattr(design, name), list) and entries and isinstance(entries[0], Entry):
            for entry in entries:
                about = next(iter(entry.model_dump().values()))
                yield f"{_NAMES.get(name, name)} “{about}”", Design.model_validate({name: [entry]})
        else:
            yield _NAMES.get(name, f"the {name}"), Design.model_validate({name: asked[name]})


_NAMES = {
    "shape": "the filters and summary",
    "panels": "the kind of chart",
    "kit": "the illustration",
    "colors": "the colour of",
    "rename": "the new name of",
    "notes": "the note on",
    "lines": "the line at",
    "ranges": "the shading from",
    "icons": "the icon of",
}


def _without(design: Design, path: str | tuple[str, str | float]) -> Design:
    field, about = (path, None) if isinstance(path, str) else path
    part, _, name = field.rpartition(".")
    asked = design.model_dump()
    holder = asked.get(part) if part else asked
    if not isinstance(holder, dict):
        return design
    entries = holder.pop(name, None)
    if about is not None and isinstance(entries, list):
        kept = [e for e in entries if (next(iter(e.values()), None) if isinstance(e, dict) else e) != about]
        holder |= {name: kept} if kept else {}
    return Design.model_validate({key: value for key, value in asked.items() if value != {}})
