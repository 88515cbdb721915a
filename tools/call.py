"""The base of the agent's tools. Each is the schema of its arguments, whose descriptions a model reads.

A model is asked for its reasoning and its list of faults, but a call that lacks them is still usable.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from langchain_core.tools import BaseTool
from pydantic import BaseModel


class _Tool(BaseTool):
    """A StructuredTool would inspect its function afresh at every call."""

    perform: Callable[..., Any]

    def _run(self, **arguments: Any) -> Any:
        return self.perform(**arguments)


class Call(BaseModel):
    tool: ClassVar[str]

    @classmethod
    def as_tool(cls, perform: Callable[[Self], Any]) -> BaseTool:
        return _Tool(
            name=cls.tool,
            description=cls.__doc__ or "",
            args_schema=cls,
            perform=lambda **arguments: perform(cls(**arguments)),
        )
