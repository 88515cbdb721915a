"""The reward model's settings."""

from typing import Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from showtable.tools.vector.faults import Kind
from showtable.training.recipes import SupervisedRecipe


class RewardRecipe(SupervisedRecipe):
    """A batch counts winners. Each is scored once for all the pictures that it beats."""

    processor: dict[str, Any] = Field(default_factory=dict)
    """Options for the model's processor, such as the size of picture it sees. They are saved with it."""
    cache_features: bool = False
    """Run the vision encoder once a picture, and not once an epoch."""
    rating_layer: PositiveInt | None = None
    """Cut the language model after this layer, and teach it to rate every token. See `rating_layer`."""
    false_tables: NonNegativeInt = 0
    """Show each winner this many times an epoch, each time also with a false table, which must lose."""
    synth_faults: tuple[Kind, ...] = ()
    """Invented tables to train on get one loser with all these faults, and not one for each kind."""

    @property
    def frozen(self) -> bool:
        return super().frozen or self.rating_layer is not None

    @model_validator(mode="after")
    def _vision_is_frozen(self) -> Self:
        if self.rating_layer and self.lora:
            raise ValueError("rating_layer trains that layer alone, so it takes no [lora]")
        if self.cache_features and not self.frozen:
            raise ValueError(
                "cache_features needs [lora] or rating_layer, or the vision encoder is trained too"
            )
        return self
