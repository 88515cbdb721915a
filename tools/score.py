"""`score_image`, which asks a trained reward model."""

import math
from collections.abc import Sequence
from pathlib import Path

from showtable.tools import reward
from showtable.tools.audit.images import open_image
from showtable.tools.call import Call
from showtable.tools.errors import ShowTableError


class Score(Call):
    """Rate a draft from 0 to 9."""

    tool = "score_image"

    draft: int


def score_pages(model: Path, pages: Sequence[bytes], table: str) -> float:
    scores = reward.load_reward(model).score([open_image(page) for page in pages], table)
    if not all(map(math.isfinite, scores)):
        raise ShowTableError("The reward model gave no score.")
    return sum(scores) / len(scores)
