"""A slide deck: a host graph that finds each table of a report and fans out over the ShowTable graph.

find -> draw (one for each table, side by side) -> assemble
"""

import operator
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
from showtable.graphs.deck.slides import DeckDesign, Slide, SlideDesign, plan_slides
from showtable.graphs.main import build_graph
from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic, write_fresh
from showtable.tools.tables.read import load, read_each
from showtable.tools.vector.drawing import title_pages
from showtable.tools.vector.export import FORMATS, encode


class Report(TypedDict):
    report: str | bytes | Path
    """Markdown or HTML text, a workbook's bytes, or a file. A `str` is never a file's name."""
    topic: NotRequired[str]
    """For the tables that have no heading of their own."""


class Deck(TypedDict):
    file: str
    figures: list[dict[str, Any]]
    design: dict[str, Any]
    """A DeckDesign, as JSON."""


class State(Report, Deck):
    planned: list[Slide]
    drawn: Annotated[list[Slide], operator.add]


def build_deck(
    settings: Settings,
    out: Path | None = None,
    name: str = "deck",
    *,
    design: DeckDesign | None = None,
    encoding: str | None = None,
) -> CompiledStateGraph[State, None, Report, Deck]:
    """The deck goes to `out`, a .pptx or .pdf, or else gets a free name like `name` in `settings.out_dir`."""
    path = out or settings.out_dir / f"{name}.pptx"
    paged = {kind.suffix: format for format, kind in FORMATS.items() if kind.paged}
    if not (format := paged.get(path.suffix.lower())):
        raise InputError(f"Cannot write {path}: a deck's name must end in {' or '.join(paged)}.")
    size = (
        "slide" if settings.size == "auto" and not settings.template else settings.size
    )  # a deck has one page size
    settings = settings.replace(size=size, format="png", out_dir=path.parent)

    def find(state: State) -> dict[str, Any]:
        documents = read_each(state["report"], encoding=encoding)
        slides = plan_slides(documents, state.get("topic", ""), settings, design or DeckDesign(slides=[]))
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
                load(slide["table"]),
                slide["topic"],
                settings.replace(**slide["look"]),
            )
        ]
        title = state.get("topic") or name.replace("_", " ")
        opening = title_pages(title, settings.source or "", settings.brief(title))
        [data] = encode([*opening, *scenes], format)
        if out:
            write_atomic(out, data)
        file = str(out or write_fresh(path, [data])[0])
        drawn = [
            SlideDesign(heading=slide["topic"], design=slide["figure"]["design"] or {}) for slide in slides
        ]
        figures = [slide["figure"] | {"files": [file]} for slide in slides]
        return {"file": file, "figures": figures, "design": DeckDesign(slides=drawn).model_dump(mode="json")}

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
