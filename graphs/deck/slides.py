"""What each slide of a deck is asked for: one theme, one colour for a series, and its own design."""

from collections import Counter
from typing import Any, Literal, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from showtable.agent.settings import Settings
from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.themes import theme_for
from showtable.tools.vector.drawing import Drawing, draw


class Slide(TypedDict):
    number: int
    table: dict[str, Any]
    topic: str
    look: dict[str, Any]
    """The settings that are this slide's own."""
    figure: NotRequired[dict[str, Any]]


class SlideDesign(BaseModel, extra="forbid"):
    heading: str
    design: Design


class DeckDesign(BaseModel, extra="forbid"):
    """What `deck --save-design` writes."""

    version: Literal[2] = 2
    slides: list[SlideDesign]

    def matched(self, headings: list[str]) -> list[Design]:
        """Each slide's design: by its heading or, where only a heading has changed, by its place."""
        unused = dict(enumerate(self.slides))
        found: dict[int, Design] = {}
        for number, heading in enumerate(headings):
            if (at := next((at for at in unused if unused[at].heading == heading), None)) is not None:
                found[number] = unused.pop(at).design
        found |= {
            at: unused.pop(at).design for at in range(len(headings)) if at in unused and at not in found
        }
        return [found.get(number, Design()) for number in range(len(headings))]


def plan_slides(documents: list[Document], topic: str, settings: Settings, saved: DeckDesign) -> list[Slide]:
    topics = [document.title or topic for document in documents]
    pairs = zip(saved.matched(topics), _shared_out(settings.design or Design(), documents), strict=True)
    own = [settings.replace(design=kept.patched(asked)) for kept, asked in pairs]
    drawings = [_drawn(*slide) for slide in zip(documents, topics, own, strict=True)]
    design = _drawn(documents[0], " ".join(dict.fromkeys([topic, *topics]))[:400], own[0]).design
    palette = len(theme_for(design, settings.brief("")).palette)
    series = _series_colours([_coloured_names(drawing, palette) for drawing in drawings], palette)
    return [
        Slide(
            number=number,
            table=document.model_dump(mode="json"),
            topic=topics[number],
            look={
                "theme": settings.theme or own[number].patch.theme or design.theme,
                "series": series[number],
                "design": (own[number].design or Design()).model_dump(mode="json"),
            },
        )
        for number, document in enumerate(documents)
    ]


def _drawn(document: Document, topic: str, settings: Settings) -> Drawing:
    try:
        return draw(load(document), settings.patch, settings.brief(topic))
    except InputError as error:
        raise InputError(f"{document.title}: {error}".removeprefix(": ")) from None


def _shared_out(patch: Design, documents: list[Document]) -> list[Design]:
    """The patch for each slide, less what is about labels that only other slides have."""
    labels = [
        {
            name.casefold()
            for table in document.tables
            for name in (*(c.name for c in table.columns), *map(table.label, range(len(table.rows))))
        }
        for document in documents
    ]
    known = set().union(*labels)
    asked = patch.model_dump(mode="json")

    def without(elsewhere: set[str]) -> Design:
        entries = {
            field: [
                e
                for e in asked[field]
                if (e if isinstance(e, str) else e["label"]).casefold() not in elsewhere
            ]
            for field in ("highlight", "colors", "rename", "notes")
            if asked.get(field)
        }
        return Design.model_validate(
            {key: value for key, value in (asked | entries).items() if entries.get(key, True)}
        )

    return [without(known - own) for own in labels]


def _series_colours(slides: list[list[str]], palette: int) -> list[tuple[str, ...]]:
    """For each slide, its series in the palette's order, so that a name has one colour on every slide.

    A slide that shares no name keeps the renderer's own choice. Names that never meet may share a colour.
    """
    keys = [{name.casefold(): name for name in names} for names in slides]
    uses = Counter(key for slide in keys for key in slide)
    tied = [slide if any(uses[key] > 1 for key in slide) else {} for slide in keys]
    colour: dict[str, int] = {}
    for key, _ in uses.most_common():
        if homes := [slide for slide in tied if key in slide]:
            taken = {colour.get(other) for slide in homes for other in slide}
            given = Counter(colour.values())
            free = [place for place in range(palette + len(taken)) if place not in taken]
            colour[key] = min(free, key=lambda place: (place >= palette, given[place]))
    places = [{colour[key]: name for key, name in slide.items()} for slide in tied]
    return [tuple(slide.get(place, "") for place in range(max(slide, default=-1) + 1)) for slide in places]


def _coloured_names(drawing: Drawing, palette: int) -> list[str]:
    """What colour tells apart: a chart's series or, if it has only one, its few parts."""
    names = []
    for panel in drawing.design.panels:
        table = drawing.document.tables[panel.table or 0]
        rows = [table.label(r) for r, row in enumerate(table.rows) if row.kind == "item"], table.order
        series = (table.columns[c] for c in table.value_columns)
        columns = [column.name for column in series if column.kind == "item"], table.column_order
        heads, order = rows if panel.transpose or len(columns[0]) < 2 else columns
        if order != "rating" and len(heads) <= palette:  # a rating's scale has its colours already
            names += heads
    return names
