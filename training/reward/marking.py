"""Where a pair goes wrong, token by token. One label for a whole picture teaches too slowly on a CPU."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

import torch
from PIL import ImageChops
from torch import Tensor
from torchvision.transforms.functional import pil_to_tensor

from showtable.tools.audit.images import open_image
from showtable.tools.errors import ShowTableError
from showtable.tools.tables.model import Cell, Table
from showtable.tools.tables.read import read_table
from showtable.tools.tables.write import to_markdown
from showtable.tools.vector.faults import with_wrong_digit

_FALSE_CELLS, _SWAPPED_SERIES = 0.3, 0.5
"""The chance that a value gets a wrong digit, and that a table's series trade names."""
_VISIBLE = 16
"""A pixel has changed if a channel moves by more than this, of 255."""
_SOME_PIXELS = 0.003


def falsify(markdown: str, rng: Random) -> str | None:
    """The table with some digits changed or two series swapped, so that its own picture no longer fits it."""
    document = read_table(markdown)
    tables = tuple(_falsified(table, rng) for table in document.tables)
    false = to_markdown(document.model_copy(update={"tables": tables}))
    return None if false == to_markdown(document) else false


def _falsified(table: Table, rng: Random) -> Table:
    columns, values = list(table.columns), table.value_columns
    if len(values) > 1 and rng.random() < _SWAPPED_SERIES:
        a, b = rng.sample(values, 2)
        columns[a], columns[b] = columns[b], columns[a]
    cells = [list(row.cells) for row in table.rows]
    numbers = [(line, at) for line in cells for at in values if re.search("[0-9]", line[at].text)]
    count = sum(rng.random() < _FALSE_CELLS for _ in numbers) or min(len(numbers), 1)
    for line, at in rng.sample(numbers, count):
        line[at] = Cell(text=with_wrong_digit(line[at].text, rng))
    rows = (replace(row, cells=tuple(line)) for row, line in zip(table.rows, cells, strict=True))
    return table.model_copy(update={"columns": tuple(columns), "rows": tuple(rows)})


def changed_tokens(true: list[int], false: list[int]) -> Tensor:
    """Which of the false tokens differ, or come straight after a difference."""
    changed = torch.zeros(len(false), dtype=torch.bool)
    for edit, _, _, start, end in SequenceMatcher(None, true, false, autojunk=False).get_opcodes():
        if edit != "equal":
            changed[start : end + 1] = True
    return changed


def changed_patches(winner: Path, loser: Path, grid: tuple[int, int]) -> Tensor:
    """For each of the picture's tokens, in reading order, whether the loser differs there."""
    pictures = [open_image(path).convert("RGB") for path in (winner, loser)]
    changed = pil_to_tensor(ImageChops.difference(*pictures)).amax(dim=0, keepdim=True) > _VISIBLE
    return torch.nn.functional.adaptive_avg_pool2d(changed.float(), grid).flatten() > _SOME_PIXELS


def grid_of(inputs: Mapping[str, Tensor], image_token: int) -> tuple[int, int]:
    """The rows and columns of a picture's tokens."""
    places = (inputs["input_ids"][0] == image_token).nonzero().flatten()
    if places[-1] - places[0] >= len(places):
        raise ShowTableError(
            "rating_layer needs the picture in one piece. Set processor.do_image_splitting=false."
        )
    height, width = inputs["image_grid_thw"][0, 1:].tolist() if "image_grid_thw" in inputs else (1, 1)
    rows = round(math.sqrt(len(places) * height / width))
    return rows, len(places) // rows
