"""What goes into the graph, what comes out, and what its nodes pass along.

Nodes write JSON, which any checkpointer can store, and LangGraph hands each node the state as typed models.
"""

from typing import Annotated, Any, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.channels import DeltaChannel, EphemeralValue
from langgraph.graph import add_messages
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from showtable.agent.ledger import Ledger


class Input(TypedDict):
    """Read once and then dropped, so that the next run on a thread inherits none of it."""

    table: Annotated[str | dict[str, Any], EphemeralValue]
    """Markdown, CSV, TSV, HTML or JSON text, or a Document dumped as JSON. Never a file's name."""
    topic: NotRequired[Annotated[str, EphemeralValue]]


class Output(TypedDict):
    figure: dict[str, Any] | None
    """A Figure, as JSON."""


class Request(BaseModel):
    """All that is needed to rebuild a run's Job in another process."""

    id: str = Field(pattern=r"^[0-9a-f]{12}$")
    """Names the run's files. It is never a path, because a remote caller can edit a run's state."""
    table: str | dict[str, Any]
    topic: str
    options: dict[str, Any] = {}


class State(BaseModel):
    request: Request
    long_table: Annotated[str, DeltaChannel(lambda text, writes: writes[-1] if writes else text)] = ""
    """Text too long for the request, which some checkpointers copy at every step. This is stored once."""
    ledger: Ledger
    messages: Annotated[list[AnyMessage], add_messages] = []
    """The tool calls and their results. No model is sent these, and a host graph never sees them."""


class Standing(BaseModel):
    """All that an edge reads. Naming it spares LangGraph from merging the messages once more."""

    ledger: Ledger
