"""What a run delivers."""

import base64
import html
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, model_validator

from showtable.agent.settings import EngineName
from showtable.agent.usage import Usage
from showtable.tools.errors import InputError
from showtable.tools.findings import Finding
from showtable.tools.hybrid.art import Art, PictureName
from showtable.tools.vector.design import Design
from showtable.tools.vector.export import FORMATS, Format
from showtable.tools.vector.scene.points import Point

Status = Literal["exact", "audited", "flawed", "unchecked"]
StopReason = Literal["approved", "max_rounds", "no_repair", "failed", "interrupted"]


class Draft(BaseModel):
    """One picture made on the way, and what the auditors said of it."""

    engine: EngineName
    round: int
    """0 is the engine's first picture; each edit adds one."""
    files: list[Path] = []
    """PNG pages in the run's record. A run that uses no model keeps none: `design` redraws it."""
    prompt: str = ""
    """What the image model was told: a description, an art prompt or an edit instruction."""
    design: Design | None = None
    patch: Design = Field(default_factory=lambda draft: draft.get("design") or Design())
    """What was asked for. `design` is this with all that the rules added."""
    art: Art | None = None
    picture: PictureName = ""
    pages: int = Field(1, ge=1, le=10_000)
    findings: list[Finding] = []
    audited: bool = False
    """Whether the audit that its engine needs ran to the end."""
    verdict: str = ""
    score: float | None = None
    passed_over: bool = False
    """A candidate that lost to another before the first edit."""

    @property
    def identity(self) -> str:
        return self.model_dump_json(include={"patch", "art"})

    @property
    def art_at_fault(self) -> bool:
        return any(finding.auditor in ("ocr", "pixels") for finding in self.findings)

    @property
    def status(self) -> Status:
        if self.findings:
            return "flawed"
        if not self.audited:
            return "unchecked"
        return "audited" if self.engine == "diffusion" else "exact"


class Figure(BaseModel):
    version: Literal[2] = 2
    files: list[Path]
    """One a page for PNG and SVG; one in all for PDF and PPTX."""
    engine: EngineName
    rounds: int
    stop_reason: StopReason
    status: Status
    points: list[Point]
    reading: list[str] = []
    """Each assumption that changes the meaning, with the flag that overrules it."""
    findings: list[Finding]
    alt_text: str
    usage: dict[str, Usage]
    """By stage: read, rewrite, generate, reflect, refine."""
    design: Design | None = None
    """The design that was drawn. None for a painted picture."""
    drafts: list[Draft] = []
    chosen: int = 0
    """Which of `drafts` was delivered."""
    notes: list[str] = []
    """What a person should know: a fallback, a model that failed."""
    record: Path | None = None
    """The page that shows the rounds side by side, for a run that used a model."""
    images: list[str] = []
    """The files as data URLs. Only the server fills this, for callers that cannot reach its disk."""

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, data: Any) -> Any:
        """Version 2 only added fields, and each design upgrades itself."""
        return data | {"version": 2} if isinstance(data, dict) and data.get("version") == 1 else data

    @property
    def exit_status(self) -> int:
        return 0 if self.status in ("exact", "audited") else 3

    def _repr_html_(self) -> str | None:
        pictures = [url for url in self.images or map(data_url, self.files) if url.startswith("data:image/")]
        alt = html.escape(self.alt_text)
        return "".join(f'<img src="{url}" alt="{alt}" style="max-width:100%">' for url in pictures) or None


def format_of(path: Path) -> Format:
    for format, kind in FORMATS.items():
        if kind.suffix == path.suffix.lower():
            return format
    *others, last = (kind.suffix for kind in FORMATS.values())
    raise InputError(f"Cannot write {path}: its name must end in {', '.join(others)} or {last}.")


def data_url(path: Path) -> str:
    return f"data:{FORMATS[format_of(path)].media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"
