"""A slide deck: a host graph that finds each table of a report and fans out over the ShowTable graph.

find -> draw (one for each table, side by side) -> assemble
"""

import operator
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NotRequired

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Overwrite, Send
from typing_extensions import TypedDict

from showtable.agent.delivery import scenes_of
from showtable.agent.figure import Figure
from showtable.agent.settings import Settings
from showtable.graphs.main import build_graph
from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic, write_fresh
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load, read_each
from showtable.tools.vector.design.themes import theme_for
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.drawing import draw as drawn
from showtable.tools.vector.export import encode


class Report(TypedDict):
    report: str | bytes | Path
    """Markdown or HTML text, a workbook's bytes, or a file. A `str` is never a file's name."""
    topic: NotRequired[str]
    """For the tables that have no heading of their own."""


class Deck(TypedDict):
    file: str
    figures: list[dict[str, Any]]


class Slide(TypedDict):
    number: int
    table: dict[str, Any]
    topic: str
    look: dict[str, Any]
    """The settings that hold the deck together: its theme, and its series' colours."""
    figure: NotRequired[dict[str, Any]]


class State(Report, Deck):
    planned: list[Slide]
    drawn: Annotated[list[Slide], operator.add]


def build_deck(
    settings: Settings, out: Path | None = None, name: str = "deck"
) -> CompiledStateGraph[State, None, Report, Deck]:
    """The deck goes to `out`, a .pptx or .pdf, or else gets a free name like `name` in `settings.out_dir`."""
    path = out or settings.out_dir / f"{name}.pptx"
    if path.suffix.lower() not in (".pptx", ".pdf"):
        raise InputError(f"Cannot write {path}: a deck's name must end in .pptx or .pdf.")
    size = "slide" if settings.size == "auto" else settings.size  # a deck has one page size
    settings = settings.replace(size=size, format="png", out_dir=path.parent)

    def find(state: State) -> dict[str, Any]:
        slides = _plan_slides(read_each(state["report"]), state.get("topic", ""), settings)
        return {"planned": slides, "drawn": Overwrite([])}

    def draw(state: Slide) -> dict[str, Any]:
        with TemporaryDirectory() as scratch:
            # A model's drafts were paid for, so their record stays beside the deck.
            folder = settings.out_dir if settings.uses_model else scratch
            showtable = build_graph(settings.replace(**state["look"], out_dir=folder))
            figure = showtable.invoke({"table": state["table"], "topic": state["topic"]})["figure"]
            for page in figure["files"]:
                Path(page).unlink(missing_ok=True)
        return {"drawn": [state | {"figure": figure}]}

    def assemble(state: State) -> Deck:
        slides = sorted(state["drawn"], key=lambda slide: slide["number"])
        scenes = [
            scene
            for slide in slides
            for scene in scenes_of(
                Figure.model_validate(slide["figure"]),
                Document.model_validate(slide["table"]),
                slide["topic"],
                settings.replace(**slide["look"]),
            )
        ]
        [data] = encode(scenes, "pdf" if path.suffix.lower() == ".pdf" else "pptx")
        if out:
            write_atomic(out, data)
        file = str(out or write_fresh(path, [data])[0])
        return {"file": file, "figures": [slide["figure"] | {"files": [file]} for slide in slides]}

    graph = StateGraph(State, input_schema=Report, output_schema=Deck)
    graph.add_node("find", find)
    graph.add_node("draw", draw)
    graph.add_node("assemble", assemble)
    graph.add_edge(START, "find")
    graph.add_conditional_edges(
        "find", lambda state: [Send("draw", slide) for slide in state["planned"]], ["draw"]
    )
    graph.add_edge("draw", "assemble")
    graph.add_edge("assemble", END)
    return graph.compile(name="deck")


def _plan_slides(documents: list[Document], topic: str, settings: Settings) -> list[Slide]:
    brief = settings.brief(" ".join([topic, *(document.title for document in documents)]))
    design = drawn(load(documents[0]), None, brief).design
    palette = len(theme_for(design, brief).palette)
    drawings = [drawn(load(each), None, settings.brief(each.title or topic)) for each in documents]
    names = [_coloured_names(drawing, palette) for drawing in drawings]
    return [
        Slide(
            number=number,
            table=document.model_dump(mode="json"),
            topic=document.title or topic,
            look={"theme": settings.theme or design.theme, "series": series},
        )
        for number, (document, series) in enumerate(
            zip(documents, _series_colours(names, palette), strict=True)
        )
    ]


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
