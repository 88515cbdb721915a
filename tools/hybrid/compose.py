"""Putting paintings into a page. Every mark and value stays exactly where it was drawn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from showtable.tools.hybrid.material import Grain, coat, paintable
from showtable.tools.hybrid.pixels import wordless
from showtable.tools.hybrid.plates import inked, plates_for
from showtable.tools.hybrid.spread import Spread
from showtable.tools.vector.kits.format.part import picture
from showtable.tools.vector.scene import Box, Group, Mark, Picture, Scene, Shape, Text
from showtable.tools.vector.scene.thorvg import Pixels

_SHADOW, _DROP, _BLUR = 0.34, 5, 8  # fainter than any ink that counts as a mark
_COARSE = 4


def compose(spread: Spread, backdrop: Image.Image | None, grain: Grain | None) -> Scene:
    """Without a backdrop, the page keeps its drawn scenery."""
    scene = _on_backdrop(spread, backdrop) if backdrop else spread.plain
    if grain is None:
        return scene
    texts = [mark for mark in scene.marks if isinstance(mark, Text)]
    coats = {id(mark): coat(mark, grain, texts, spread.scenery) for mark in paintable(spread.data)}
    marks: list[Mark] = [each for mark in scene.marks for each in (mark, coats.get(id(mark))) if each]
    # A slide's own chart would move from under its material as soon as it was edited.
    return replace(scene, marks=marks, editable=[] if any(coats.values()) else scene.editable)


def _on_backdrop(spread: Spread, backdrop: Image.Image) -> Scene:
    size = spread.plain.width, spread.plain.height
    painting = np.asarray(ImageOps.fit(backdrop, size, Image.Resampling.BICUBIC).convert("RGBA"))
    plates = plates_for(spread, painting)
    raised: list[Shape | Group] = [plate.shape for plate in plates if plate.raised]
    if spread.illustrated:
        raised += [mark for mark in spread.data if isinstance(mark, Group)]
    over = [plate.shape for plate in plates if spread.lanes and not plate.low]
    under = [plate.shape for plate in plates if plate.low or not spread.lanes]
    scene = replace(
        spread.plain,
        backdrop=(Picture(_shadowed(painting, raised, spread.unit), spread.page), *under),
        marks=[*spread.lanes, *over, *spread.marks[len(spread.lanes) :]],
    )
    ground, exposed = wordless(scene), set(map(id, (*spread.title, *spread.exposed)))
    marks = [inked(m, ground) if isinstance(m, Text) and id(m) in exposed else m for m in scene.marks]
    return replace(scene, marks=marks)


def _shadowed(painting: Pixels, marks: Sequence[Shape | Group], unit: float) -> Pixels:
    height, width, _ = painting.shape
    cast = Image.fromarray(picture(marks, Box(0, -_DROP * unit, width, height), 1 / _COARSE)[..., 3])
    cast = cast.filter(ImageFilter.GaussianBlur(_BLUR * unit / _COARSE)).point(lambda level: level * _SHADOW)
    shade = cast.resize((width, height), Image.Resampling.BILINEAR)
    return np.asarray(
        Image.composite(Image.new("RGBA", shade.size, "black"), Image.fromarray(painting), shade)
    )
