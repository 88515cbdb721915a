"""The whole graph as one LangChain tool."""

from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic import BaseModel, Field

from showtable.agent.settings import Settings
from showtable.graphs.run import run
from showtable.tools.errors import ShowTableError
from showtable.tools.tables.read import load


class Arguments(BaseModel):
    table: str = Field(description="The table itself, as Markdown, CSV, HTML or JSON text. Not a file name.")
    topic: str = Field("", description="What the table is about.")


def build_tool(settings: Settings | None = None) -> BaseTool:
    """The calling model gets a short account of the picture; the message's artifact is the Figure."""
    chosen = settings or Settings()

    def visualize_table(table: str, topic: str = "") -> tuple[str, dict[str, Any]]:
        try:
            figure = run(load(table), topic, chosen)
        except ShowTableError as error:
            raise ToolException(str(error)) from error
        if figure.stop_reason == "interrupted":  # the host is being stopped too
            raise KeyboardInterrupt
        wrote = f"Wrote {', '.join(map(str, figure.files))}. Status: {figure.status}."
        lines = [
            wrote,
            figure.alt_text,
            *figure.reading,
            *(finding.message for finding in figure.findings),
            *figure.notes,
        ]
        return "\n".join(lines), figure.model_dump(mode="json")

    return StructuredTool.from_function(
        visualize_table,
        description="Draw a table as an infographic that is true to every number, and save it as a file.",
        args_schema=Arguments,
        response_format="content_and_artifact",
        handle_tool_error=True,
    )
