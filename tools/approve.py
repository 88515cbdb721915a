"""`approve_image`, which ends the loop."""

from pydantic import Field

from showtable.tools.call import Call


class Approve(Call):
    """Accept the picture as it is."""

    tool = "approve_image"

    reason: str = Field("", description="What you checked.")
