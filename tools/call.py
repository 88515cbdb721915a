"""The base of the agent's tools. Each is the schema of its arguments, whose descriptions a model reads.

A model is asked for its reasoning and its list of faults, but a call that lacks them is still usable.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from langchain_core.tools import BaseTool
from pydantic import BaseModel

T = TypeVar("T")
_work: ContextVar[Callable[[], Any]] = ContextVar("work")


class _Tool(BaseTool):
    """Shows a call to callbacks and traces. One serves every call, as a new one would inspect itself."""

    def _run(self, **_: Any) -> Any:
        return _work.get()()


@cache
def _tool(name: str, description: str) -> _Tool:
    return _Tool(name=name, description=description)


class Call(BaseModel):
    tool: ClassVar[str]

    @classmethod
    def carry_out(cls, arguments: dict[str, Any], perform: Callable[[Self], T]) -> T:
        """As a LangChain tool's run. Raises ValidationError if the arguments do not fit."""
        token = _work.set(lambda: perform(cls.model_validate(arguments)))
        try:
            result: T = _tool(cls.tool, cls.__doc__ or "").invoke(arguments)
            return result
        finally:
            _work.reset(token)
