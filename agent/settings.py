"""Everything that is chosen before a run."""

import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from showtable.tools.errors import InputError
from showtable.tools.files import files_in
from showtable.tools.vector.design import LONGEST_TEXT, Design
from showtable.tools.vector.design.brief import Brief, page_size
from showtable.tools.vector.design.themes import THEMES, Theme, theme_for
from showtable.tools.vector.export import Format

EngineName = Literal["vector", "diffusion", "hybrid"]
ImageModel = str | Callable[..., Any]

MOST_ROUNDS = 10


class Settings(BaseModel):
    """Arguments win over `SHOWTABLE_*` variables, and those over the TOML file named by `config`.

    A value or a combination that cannot work raises InputError.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    engine: Literal["auto", "vector", "diffusion", "hybrid"] = "auto"
    preset: Literal["paper"] | None = None
    max_rounds: int = Field(3, ge=0, le=MOST_ROUNDS, description="Edits after the first draft.")
    candidates: int = Field(1, ge=1, le=16, description="First drafts to choose the best from.")
    review: bool = Field(False, description="Interrupt after a draft, for a person to approve or change it.")

    model: str | None = Field(None, description="The orchestrator: openai:NAME or google:NAME.")
    rewriter: str | None = Field(None, description="Another chat model, or a local checkpoint's folder.")
    rewrite: bool = Field(True, description="Off, the generator gets the raw table.")
    generator: ImageModel | None = None
    editor: ImageModel | None = None
    editor_lora: Path | None = None
    reward: Path | None = None
    image: Path | None = Field(None, description="A picture to start the diffusion loop from.")
    timeout: float = Field(300, gt=0, description="Seconds to wait for one reply from a hosted model.")

    style: str = ""
    theme: str | None = Field(None, description="A theme's name, or a brand file's path.")
    template: Path | None = Field(None, description="A .pptx or .potx to build slides on.")
    size: str = Field("auto", description="auto, slide, square, story or WxH.")
    seed: int = Field(0, ge=0, lt=2**31)
    headline: str | None = Field(None, max_length=LONGEST_TEXT)
    source: str | None = Field(
        None, max_length=LONGEST_TEXT, description="A credit line for the foot of the page."
    )
    design: Design | None = Field(None, description="A whole design or a patch. Rules fill in the rest.")
    series: tuple[str, ...] = Field((), description="Names whose colours are fixed by position.")

    format: Format = Field("png", description="Used when no output file is named.")
    out_dir: Path = Path()
    config: Path | None = None

    if not TYPE_CHECKING:  # type checkers keep the signature made from the fields

        def __init__(self, **arguments):
            given = _from_environment() | arguments
            if given.get("config"):
                given = _from_file(Path(given["config"])) | given
            try:
                super().__init__(**given)
            except ValidationError as error:
                first = error.errors()[0]
                unknown = first["type"] == "extra_forbidden"
                why = "there is no such setting" if unknown else first["msg"]
                raise InputError(f"Setting {first['loc'][0]}: {why}.") from None
            page_size(self.size)
            if fault := self._fault():
                raise InputError(fault)

    @field_validator("theme")
    @classmethod
    def _theme_name(cls, theme: str | None) -> str | None:
        return theme.lower() if theme and theme.lower() in THEMES else theme

    @field_validator("out_dir", "editor_lora", "reward", "image", "template")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        """No shell expands a `~` that is written in a file."""
        return path and path.expanduser()

    def replace(self, **changes: Any) -> "Settings":
        """A checked copy with some settings changed."""
        return Settings(**(dict(self) | {"config": None} | changes))

    def brief(self, topic: str) -> Brief:
        """A built-in theme is in the patch instead, so that a review can change it."""
        brand = None if self.theme in THEMES else self.theme
        template = str(self.template) if self.template else None
        return Brief(topic, self.style, brand, self.size, self.seed, series=self.series, template=template)

    @property
    def patch(self) -> Design:
        """All that is asked of the design. A setting wins over `design`."""
        named = {
            "headline": self.headline,
            "source": self.source,
            "theme": self.theme in THEMES and self.theme,
        }
        asked = self.design or Design()
        return asked.patched(Design.model_validate({key: text for key, text in named.items() if text}))

    @property
    def chosen_theme(self) -> Theme | None:
        """The theme that the user chose, by name or by file."""
        return theme_for(Design(), Brief(theme=self.theme)) if self.theme else None

    @property
    def painted_size(self) -> tuple[int, int]:
        from showtable.tools.diffusion import PAPER_SIZE

        return PAPER_SIZE if self.paper and self.size == "auto" else page_size(self.size)

    def fingerprint(self) -> object:
        """All that a picture depends on beside its table, as JSON data. Refuses a bad theme."""
        chosen = {name: name_of(value) for name, value in self if name not in _INCIDENTAL}
        changed = [
            file.stat().st_mtime_ns for path in self.local_files().values() for file in files_in(Path(path))
        ]
        return chosen, changed, repr(self.chosen_theme)

    def local_files(self) -> dict[str, str]:
        """The settings that name weights or a picture on this machine's disk, and each path as typed."""
        named = {
            name: getattr(self, name) for name in ("rewriter", "reward", "editor_lora", "image", "template")
        }
        for role in ("generator", "editor"):
            if str(spec := getattr(self, role)).startswith("diffusers"):
                from showtable.tools.diffusion.spec import split_spec

                named[role] = split_spec(spec, role)[1]
        return {name: str(path) for name, path in named.items() if path and Path(path).exists()}

    def roles_unused_by(self, engine: EngineName) -> dict[str, Any]:
        """The changes that let a drawing engine run with settings made for a fuller one."""
        unused: dict[str, Any] = {**dict.fromkeys(_UNUSED[engine]), "preset": None, "rewrite": True}
        return unused if self.reward else unused | {"candidates": 1}

    @property
    def first_engine(self) -> EngineName:
        """The engine that a run starts with: `auto` follows the roles that are named."""
        if self.engine != "auto":
            return self.engine
        if self.paper or self.editor or self.image:
            return "diffusion"
        return "hybrid" if self.generator else "vector"

    @property
    def fallback_engine(self) -> EngineName | None:
        """What `auto` delivers when no painted draft passes the audit."""
        if self.engine != "auto" or self.paper or self.first_engine != "diffusion":
            return None
        return "hybrid" if self.generator else "vector"

    @property
    def paper(self) -> bool:
        return self.preset == "paper"

    @property
    def uses_model(self) -> bool:
        return bool(self.model or self.generator or self.reward)

    def _fault(self) -> str | None:
        engine = self.first_engine
        if self.paper and engine != "diffusion":
            return f"--preset paper is the diffusion engine, not {engine}."
        if self.template and engine != "vector":
            return f"The {engine} engine would not use --template."
        for role in _UNUSED[engine]:
            if getattr(self, role):
                return f"The {engine} engine would not use --{role.replace('_', '-')}."
        if self.candidates > 1 and not self.reward and (engine != "diffusion" or self.paper):
            return "--candidates needs --reward, to choose among them."
        if engine == "diffusion":
            return self._diffusion_fault()
        if not self.rewrite:
            return f"--no-rewrite is for the diffusion engine, not {engine}."
        if engine == "hybrid" and not self.generator:
            return "The hybrid engine needs --generator, to paint its art."
        return None

    def _diffusion_fault(self) -> str | None:
        if self.design and (drawn := self.design.model_fields_set - _PAINTABLE):
            return f"The diffusion engine paints freely, and would not use this design's {min(drawn)}."
        if not self.model:
            return "The diffusion engine needs --model, to audit its pictures: openai:NAME or google:NAME."
        if not (self.generator or self.image or self.paper):
            return "The diffusion engine needs --generator, or --image to start from."
        if not (self.editor or self.paper):
            if self.editor_lora:
                return "--editor-lora needs --editor."
            if self.max_rounds or self.review:
                return "The diffusion engine needs --editor, or --max-rounds 0."
        if self.rewriter and not self.rewrite:
            return "--no-rewrite would not use --rewriter."
        if self.image and (
            self.rewriter or self.candidates > 1 or (self.generator and not self.fallback_engine)
        ):
            return (
                "--image is the first draft, so --generator, --rewriter and --candidates would not be used."
            )
        return None


_UNUSED = {
    "vector": ("generator", "editor", "editor_lora", "rewriter", "image"),
    "hybrid": ("editor", "editor_lora", "rewriter", "image"),
    "diffusion": (),
}
_INCIDENTAL = ("out_dir", "config", "timeout")
_PAINTABLE = {"version", "reading", "shape", "headline", "source"}
_VARIABLES = {f"SHOWTABLE_{name.upper()}": name for name in Settings.model_fields}


def name_of(setting: object) -> str:
    """A setting as text. A callable's `repr` could hold a key, and differs from run to run."""
    if callable(setting):
        return f"python:{getattr(setting, '__qualname__', type(setting).__qualname__)}"
    return setting.model_dump_json() if isinstance(setting, Design) else str(setting)


def _from_environment() -> dict[str, Any]:
    return {name: value for variable, name in _VARIABLES.items() if (value := os.environ.get(variable))}


def _from_file(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}.") from error
    if values.pop("version", 1) != 1:
        raise InputError(f"{path} is for a later version of ShowTable.")
    return {name.replace("-", "_"): value for name, value in values.items()}
