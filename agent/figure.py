"""What a run delivers."""

import base64
import html
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from showtable.agent.settings import EngineName
from showtable.agent.usage import Usage
from showtable.tools.findings import Finding
from showtable.tools.hybrid.art import Art, PictureName
from showtable.tools.vector.design import Design
from showtable.tools.vector.scene.points import Point

Status = Literal["exact", "audited", "flawed", "unchecked"]
StopReason = Literal["approved", "max_rounds", "no_repair", "failed", "interrupted"]

MEDIA_TYPES = {
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".pdf": "application/pdf",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
}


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
    def status(self) -> Status:
        if self.findings:
            return "flawed"
        if not self.audited:
            return "unchecked"
        return "audited" if self.engine == "diffusion" else "exact"


class Figure(BaseModel):
    version: Literal[1] = 1
    files: list[Path]
    """One a page for PNG and SVG; one in all for PDF and PPTX."""
    engine: EngineName
    rounds: int
    stop_reason: StopReason
    status: Status
    points: list[Point]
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

    @property
    def exit_status(self) -> int:
        return 0 if self.status in ("exact", "audited") else 3

    def _repr_html_(self) -> str | None:
        pictures = [url for url in self.images or map(data_url, self.files) if url.startswith("data:image/")]
        alt = html.escape(self.alt_text)
        return "".join(f'<img src="{url}" alt="{alt}" style="max-width:100%">' for url in pictures) or None


def data_url(path: Path) -> str:
    return f"data:{MEDIA_TYPES[path.suffix.lower()]};base64,{base64.b64encode(path.read_bytes()).decode()}"
