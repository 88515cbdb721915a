"""A brand's logo: reading its file, and setting it where it can be seen."""

import io
from functools import lru_cache
from pathlib import Path

from showtable.tools.errors import InputError
from showtable.tools.vector.scene import Box, Mark, Picture, Rect
from showtable.tools.vector.scene.colors import contrast

_BOUNDS = (480, 160)
_MOST_STRETCHED = 40
_PLATES = ("#ffffff", "#1b1f24")
_VISIBLE = 1.8  # contrast
_MOST_LOST = 0.15  # of the logo's edge


def read_logo(path: Path) -> bytes:
    """A small PNG, without the file's empty margins."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"The logo {path} is not a readable PNG or JPEG.") from error
    if not (drawn := image.getbbox()):
        raise InputError(f"The logo {path} is wholly transparent.")
    image = image.crop(drawn)
    if max(image.size) > _MOST_STRETCHED * min(image.size):
        raise InputError(
            f"The logo {path} is {image.width} x {image.height} pixels, too thin to be seen. "
            f"One side may be at most {_MOST_STRETCHED} times the other."
        )
    image.thumbnail(_BOUNDS)
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def logo_marks(logo: bytes, room: Box, ground: str) -> list[Mark]:
    """The logo at the right of `room`, on a plate if it would be lost on `ground`."""
    from PIL import Image

    plate = plate_for(logo, ground)
    margin = room.h * 0.16 if plate else 0
    inner = room.inset(margin, margin)
    width, height = Image.open(io.BytesIO(logo)).size
    scale = min(inner.w / width, inner.h / height)
    box = Box(inner.right - width * scale, inner.cy - height * scale / 2, width * scale, height * scale)
    under = [Rect(*box.inset(-margin, -margin), (margin,) * 4, fill=plate)] if plate else []
    return [*under, Picture(logo, box, id="logo")]


@lru_cache(32)
def plate_for(logo: bytes, ground: str) -> str | None:
    """The colour to put under a logo whose edges do not stand out from `ground`."""
    import numpy as np
    from PIL import Image

    pixels = np.asarray(Image.open(io.BytesIO(logo)).convert("RGBA"))
    if pixels[..., 3].min() == 255 and np.ptp(pixels, axis=(0, 1)).max() > 96:
        return None  # it brings its own ground
    solid = np.pad(pixels[..., 3] >= pixels[..., 3].max() / 2, 1)
    inside = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    edge = pixels[solid[1:-1, 1:-1] & ~inside]
    colors = ["#" + pixel[:3].tobytes().hex() for pixel in edge[:: len(edge) // 300 + 1]]

    def lost(under: str) -> float:
        return sum(contrast(color, under) < _VISIBLE for color in colors) / len(colors)

    best = min(_PLATES, key=lost)
    return best if lost(ground) > max(_MOST_LOST, lost(best)) else None
