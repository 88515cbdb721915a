"""Recipes: every setting of a training run, in a TOML file that is checked before a model loads."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from showtable.tools.errors import InputError
from showtable.training.rows import first_fault

NAMES = ("paper", "cpu", "smoke")
TINY = "tiny"
"""As a recipe's `model`: random weights in a shrunken copy of the paper's architecture."""

Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Lora(Strict):
    rank: PositiveInt
    alpha: PositiveInt
    targets: list[str] | str
    """The ends of module names, or one regular expression for the whole name."""


class Recipe(Strict):
    """What all three trainers take. Each adds its own fields."""

    version: Literal[1] = 1
    model: str = Field(min_length=1)
    data: Path | None = None
    """A data set made by `showtable data`."""
    synth: PositiveInt | None = None
    """Without `data`: how many tables to invent and draw."""
    synth_size: str = "auto"
    synth_most_rows: int = Field(14, ge=3)
    held_out: Path | None = None
    held_out_tables: PositiveInt = 8
    """Without `held_out`: how many of the data's tables to set aside."""
    seed: int = Field(0, ge=0, lt=2**32)
    learning_rate: Positive
    bf16: bool = False
    save_steps: PositiveInt = 100
    report_to: list[Literal["tensorboard", "wandb", "mlflow", "trackio"]] = []

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if self.data is None and self.synth is None:
            raise ValueError("it names no data: pass --data with a folder made by `showtable data`")
        return self


class SupervisedRecipe(Recipe):
    """What the rewriter and the reward model add."""

    epochs: Positive
    batch_size: PositiveInt
    """For one optimiser step, over all processes. So a recipe gives the same model on any number of them."""
    micro_batch: PositiveInt = 1
    """What one process holds at once."""
    schedule: Literal["cosine", "linear", "constant_with_warmup"] = "cosine"
    warmup: float = Field(0.03, ge=0, lt=1)
    """A share of the steps."""
    max_tokens: PositiveInt
    """A longer row is refused, never cut."""
    lora: Lora | None = None
    """Without it, every weight is trained."""
    activation_checkpointing: bool = False

    @property
    def frozen(self) -> bool:
        """Whether the pretrained weights stay as they are."""
        return self.lora is not None

    @model_validator(mode="after")
    def _divides(self) -> Self:
        processes = int(os.environ.get("WORLD_SIZE", 1))
        if self.batch_size % (self.micro_batch * processes):
            raise ValueError(
                f"batch_size {self.batch_size} is not a multiple of micro_batch {self.micro_batch} "
                f"times {processes} process{'es' * (processes > 1)}"
            )
        return self


T = TypeVar("T", bound=Recipe)


def load_recipe(
    recipe_type: type[T], trainer: str, source: str, overrides: Mapping[str, Any] | None = None
) -> T:
    """Read `training/<trainer>/<source>.toml`, or the file `source`. Overrides may be dotted: `lora.rank`."""
    path = Path(__file__).parent / trainer / f"{source}.toml" if source in NAMES else Path(source)
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"The recipe {source} is not a file or one of {', '.join(NAMES)}.") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The recipe {source} is not TOML: {error}.") from error
    for key, value in (overrides or {}).items():
        *sections, name = key.split(".")
        table = fields
        for section in sections:
            table = table.setdefault(section, {})
            if not isinstance(table, dict):
                raise InputError(f"Cannot set {key}: {section} has no parts.")
        table[name] = value
    try:
        return recipe_type.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"The recipe {source} cannot be used: {first_fault(error)}.") from error
