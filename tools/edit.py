"""`edit_image`, as each engine takes it."""

from pydantic import Field

from showtable.tools.call import Call
from showtable.tools.vector.design import Design


class Edit(Call):
    tool = "edit_image"

    faults: list[str] = Field([], description="Each thing that is wrong, in a sentence.")


class Repaint(Edit, json_schema_extra={"required": ["faults", "instruction"]}):
    """Have an image editor correct the picture."""

    instruction: str = Field(min_length=1, description="Where to look, what is there and what must be.")


class Redraw(Edit):
    """Draw the table again. The design is a patch, which holds only what should change."""

    design: Design


class RedrawOnArt(Redraw):
    """Draw the table again, with the same art or new. The design holds only what should change."""

    art: str = Field("", description="A new scene behind the marks. Empty keeps the present one.")
    material: str = Field("", description="A new material for the marks. Empty keeps the present one.")
