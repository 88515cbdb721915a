"""What goes into the graph, what comes out, and what its nodes pass along. All of it is plain data."""

from typing import Annotated, Any, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.channels import EphemeralValue
from langgraph.graph import add_messages
from typing_extensions import TypedDict


class Input(TypedDict):
    """Read once and then dropped, so that the next run on a thread inherits none of it."""

    table: Annotated[str | dict[str, Any], EphemeralValue]
    """Markdown, CSV, TSV, HTML or JSON text, or a Document dumped as JSON. Never a file's name."""
    topic: NotRequired[Annotated[str, EphemeralValue]]


class Output(TypedDict):
    figure: dict[str, Any] | None
    """A Figure, as JSON."""


class Standing(TypedDict):
    """All that an edge reads. Naming it spares LangGraph from merging the messages once more."""

    ledger: dict[str, Any]


class State(Output, Standing):
    request: dict[str, Any]
    """All that is needed to rebuild the run's Job in another process."""
    messages: Annotated[list[AnyMessage], add_messages]
    """The tool calls and their results. No model is sent these, and a host graph never sees them."""
