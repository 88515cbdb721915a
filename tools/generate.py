"""`generate_image`, as each engine takes it."""

from pydantic import Field

from showtable.tools.call import Call
from showtable.tools.vector.design import Design


class Generate(Call):
    tool = "generate_image"

    reasoning: str = Field("", description="Your thinking, before you decide. No image model sees it.")


class Paint(Generate, json_schema_extra={"required": ["reasoning", "prompt"]}):
    """Paint an infographic from a description."""

    prompt: str = Field(min_length=1, description="The finished picture in words, with each label and value.")


class Draw(Generate):
    """Draw the table exactly. The design is a patch: rules decide whatever it leaves out."""

    design: Design


class DrawOnArt(Draw):
    """Draw the table exactly, over painted art. Rules decide whatever the design leaves out."""

    art: str = Field(min_length=1, description="The scene behind the marks, as a short noun phrase.")
    material: str = Field("", description="What the marks are made of, such as: weathered oak.")
