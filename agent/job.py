"""What a run is given. None of it changes as the run goes on, and none of it is in a checkpoint."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from showtable.agent.settings import ImageModel, Settings
from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.tables.write import to_markdown
from showtable.tools.vector.design import Design
from showtable.tools.vector.drawing import Drawing, draw

if TYPE_CHECKING:
    from showtable.agent.figure import Figure
    from showtable.tools.diffusion import Editor, Generator

T = TypeVar("T")
Progress = Callable[[str, int, str], None]
"""Called with the stage, the round and a detail, as each stage starts and as a model reports its steps."""

RECORDS = "showtable-runs"


@dataclass(frozen=True)
class Job:
    table: Loaded
    topic: str
    settings: Settings
    name: str = "figure"
    """The stem of the delivered file, unless `out` names it."""
    out: Path | None = None
    record: Path | None = None
    """The folder that keeps the drafts of a run that uses a model."""
    replies: Path | None = None
    """The folder that keeps chat replies, in a run that can be resumed."""
    remote: bool = False
    """The caller cannot see this machine's files."""
    on_progress: Progress | None = None
    on_figure: Callable[["Figure"], None] | None = None
    """Takes the Figure as it is. The state then holds it, as JSON, only for a trace."""
    wish: str = ""
    """A change, in plain words, to the picture that the settings draw. It may overrule them."""
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """Make something once a run: a layout, a raster, a reading."""
        if key not in self._kept:
            self._kept[key] = make()
        value: T = self._kept[key]
        return value

    def drawing(self, patch: Design, *, size: str | None = None) -> Drawing:
        def drawn() -> Drawing:
            brief = self.settings.brief(self.topic)
            return draw(self.table, patch, replace(brief, size=size or brief.size))

        return self.keep((patch.model_dump_json(), size), drawn)

    @cached_property
    def document(self) -> Document:
        """The table as the user asked for it: what models are shown, and a painting must hold."""
        asked = self.settings.patch
        if self.settings.first_engine != "diffusion":
            return self.drawing(asked).document
        # A painting cannot be trusted to say what was left out, so only the user shapes its table.
        return interpret(self.table, self.topic, asked.reading, asked.shape, rules=False)

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self.document)

    @cached_property
    def generator(self) -> "Generator":
        from showtable.tools.diffusion import PAPER_GENERATOR, load_generator

        return load_generator(self._named("generator", PAPER_GENERATOR), timeout=self.settings.timeout)

    @cached_property
    def editor(self) -> "Editor":
        from showtable.tools.diffusion import PAPER_EDITOR, load_editor

        spec, lora = self._named("editor", PAPER_EDITOR), self.settings.editor_lora
        return load_editor(spec, lora, timeout=self.settings.timeout)

    def picture_path(self, name: str) -> Path:
        assert self.record, "only a run that uses a model keeps its pictures"
        return self.record / f"{name}.png"

    def _named(self, role: str, in_paper: str) -> ImageModel:
        """Only the settings name a model: an edited checkpoint may ask for a role that they lack."""
        if spec := getattr(self.settings, role) or (in_paper if self.settings.paper else None):
            return spec
        raise InputError(f"This run has no {role}.")
