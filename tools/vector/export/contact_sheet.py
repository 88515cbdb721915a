"""Several pictures on one, for choosing among them."""

import io
from collections.abc import Sequence
from math import ceil, sqrt

from PIL import Image, ImageOps

GAP = 16


def contact_sheet(pngs: Sequence[bytes], width: int = 2400) -> bytes:
    across = ceil(sqrt(len(pngs)))
    w = (width - GAP) // across - GAP
    h = int(w * min(image.height / image.width for image in (Image.open(io.BytesIO(png)) for png in pngs)))
    sheet = Image.new("RGB", (width, ceil(len(pngs) / across) * (h + GAP) + GAP), "#808080")
    for number, png in enumerate(pngs):
        small = ImageOps.contain(Image.open(io.BytesIO(png)).convert("RGB"), (w, h), Image.Resampling.LANCZOS)
        row, column = divmod(number, across)
        sheet.paste(small, (GAP + column * (w + GAP) + (w - small.width) // 2, GAP + row * (h + GAP)))
    sheet.save(buffer := io.BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()
