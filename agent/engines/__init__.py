"""The ways to make and check a picture. Each is imported when a run first needs it."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name
from typing import Any, ClassVar

from showtable.agent.figure import Draft
from showtable.agent.settings import EngineName
from showtable.agent.stage import Stage
from showtable.tools.edit import Edit
from showtable.tools.findings import Finding
from showtable.tools.generate import Generate
from showtable.tools.tables.model import Document
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.scene.points import Point


class Engine(ABC):
    """Carries out `generate_image` and `edit_image`, and measures the result. It decides nothing."""

    name: ClassVar[EngineName]
    generate_schema: ClassVar[type[Generate]]
    edit_schema: ClassVar[type[Edit]]
    measuring_suffices: ClassVar[bool]
    """Whether a draft counts as audited when no MLLM has seen it."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.job, self.settings = stage, stage.job, stage.job.settings

    @abstractmethod
    def prepare(self) -> None:
        """Refuse what would fail later, before anything is paid for."""

    @abstractmethod
    def refusal(self, call: Any) -> str | None:
        """Why this call cannot be carried out. An edit is of the draft under audit."""

    @abstractmethod
    def generate(self, call: Any) -> list[Draft]:
        """The first draft, or one for each candidate."""

    @abstractmethod
    def edit(self, draft: Draft, call: Any, round: int) -> Draft: ...

    @abstractmethod
    def measure(self, draft: Draft) -> list[Finding]:
        """The faults that code can find."""

    @abstractmethod
    def shown(self, draft: Draft) -> tuple[Document, list[Point]]:
        """The table as this draft reads it, and its values."""

    @abstractmethod
    def scenes(self, draft: Draft) -> list[Scene]: ...

    @abstractmethod
    def pages(self, draft: Draft) -> list[bytes]:
        """The draft as PNG files."""


def engine_for(stage: Stage, name: EngineName | None = None) -> Engine:
    """The named engine, or the one at work."""
    name = name or stage.ledger.engine
    engine: Engine = resolve_name(f"{__name__}.{name}:{name.title()}")(stage)
    return engine
