"""One run's table, settings and models: everything too heavy for a checkpoint, or not fit for one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from showtable.agent.figure import Figure
from showtable.agent.ledger import Ledger
from showtable.agent.settings import ImageModel, Settings
from showtable.agent.usage import Usage
from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.tables.write import to_markdown
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import Theme, theme_for

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from showtable.tools.diffusion import Editor, Generator

T = TypeVar("T")
Progress = Callable[[str, int, str], None]
"""Called with the stage, the round and a detail, as each stage starts and as a model reports its steps."""

RECORDS = "showtable-runs"


@dataclass
class Job:
    loaded: Loaded
    topic: str
    settings: Settings
    name: str
    """The stem of the delivered file, unless `out` names it."""
    out: Path | None = None
    record: Path | None = None
    """The folder that keeps the drafts of a run that uses a model."""
    replies: Path | None = None
    """The folder that keeps chat replies, in a run that can be resumed."""
    remote: bool = False
    """The caller cannot see this machine's files."""
    on_progress: Progress | None = None

    ledger: Ledger = field(init=False)
    figure: Figure | None = field(default=None, init=False)
    stage: str = field(default="read", init=False)
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.ledger = Ledger(engine=self.settings.first_engine)

    @cached_property
    def document(self) -> Document:
        return interpret(self.loaded, self.topic)

    @cached_property
    def table(self) -> str:
        return to_markdown(self.document)

    @cached_property
    def brief(self) -> Brief:
        return self.settings.brief(self.topic)

    @cached_property
    def theme(self) -> Theme | None:
        """The theme that the user chose, by name or by file."""
        chosen = self.settings.theme
        return theme_for(Design(theme=chosen, panels=[Panel(form="table")]), self.brief) if chosen else None

    @cached_property
    def generator(self) -> "Generator":
        from showtable.tools.diffusion import PAPER_GENERATOR, load_generator

        return load_generator(self._named("generator", PAPER_GENERATOR), timeout=self.settings.timeout)

    @cached_property
    def editor(self) -> "Editor":
        from showtable.tools.diffusion import PAPER_EDITOR, load_editor

        spec, lora = self._named("editor", PAPER_EDITOR), self.settings.editor_lora
        return load_editor(spec, lora, timeout=self.settings.timeout)

    def _named(self, role: str, in_paper: str) -> ImageModel:
        """Only the settings name a model: an edited checkpoint may ask for a role that they lack."""
        if spec := getattr(self.settings, role) or (in_paper if self.settings.paper else None):
            return spec
        raise InputError(f"This run has no {role}.")

    @property
    def usage(self) -> Usage:
        """What the present stage has spent."""
        if self.stage not in self.ledger.usage:
            self.ledger.usage[self.stage] = Usage()
        return self.ledger.usage[self.stage]

    def report(self, detail: str) -> None:
        if self.on_progress:
            self.on_progress(self.stage, self.ledger.rounds + (self.stage == "refine"), detail)

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """Make something once a run: a layout, a raster, a reading."""
        if key not in self._kept:
            self._kept[key] = make()
        value: T = self._kept[key]
        return value

    def chat(self, spec: str) -> "BaseChatModel":
        from showtable.agent.chat import chat_model

        return chat_model(spec, self.settings.timeout)

    def picture_path(self, name: str) -> Path:
        assert self.record, "only a run that uses a model keeps its pictures"
        return self.record / f"{name}.png"
