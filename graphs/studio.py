"""The graph that `langgraph dev` serves. Its callers are strangers, so they choose only how it looks."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired

from langgraph.channels import EphemeralValue
from pydantic import BaseModel, Field, ValidationError
from typing_extensions import TypedDict

from showtable.agent.settings import MOST_ROUNDS, Settings
from showtable.graphs.jobs import Jobs
from showtable.graphs.main import wire
from showtable.tools.errors import InputError
from showtable.tools.vector.design.themes import THEMES

if TYPE_CHECKING:
    ThemeName = str
else:
    ThemeName = Literal[tuple(THEMES)]


class Form(TypedDict):
    """A table to draw as an infographic."""

    table: Annotated[str, Field(description="The table as Markdown, CSV, HTML or JSON text."), EphemeralValue]
    topic: NotRequired[Annotated[str, Field(description="What the table is about."), EphemeralValue]]


class Options(BaseModel):
    """What a caller may set. Models, files and addresses are the operator's, through `SHOWTABLE_*`."""

    engine: Literal["auto", "vector", "diffusion", "hybrid"] | None = None
    theme: ThemeName | None = None
    size: str | None = Field(None, description="auto, slide, square, story or WxH.")
    max_rounds: int | None = Field(None, ge=0, le=MOST_ROUNDS, description="Edits after the first draft.")
    style: str | None = Field(None, max_length=500, description="The look, in a few words.")
    seed: int | None = Field(None, ge=0)
    review: bool | None = Field(None, description="Pause after a draft, to approve it or type a change.")


def with_options(settings: Settings, options: dict[str, Any]) -> Settings:
    try:
        chosen = Options.model_validate(options).model_dump(exclude_none=True)
    except ValidationError as error:
        raise InputError(f"Option {error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None
    if chosen.get("engine") in ("vector", "hybrid"):
        chosen |= settings.roles_unused_by(chosen["engine"])
    return settings.replace(**chosen) if chosen else settings


def _operator_settings() -> Settings:
    settings = Settings()
    return settings if "out_dir" in settings.model_fields_set else settings.replace(out_dir="out")


graph = wire(Jobs(_operator_settings(), with_options), Form, Options).compile(name="showtable")
