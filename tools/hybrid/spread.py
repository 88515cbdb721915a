"""A page as a painter needs it: where the words and marks are, on what ground, and what room is left."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from showtable.tools.hybrid.pixels import carries_data, samples, tones, window, wordless
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import SCENERY, Box, Group, Scene, Text
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.thorvg import Pixels
from showtable.tools.vector.scene.transform import box_of, moved

_GRID = 24


class Spread:
    def __init__(self, scene: Scene, height: int, illustrated: bool) -> None:
        """`height` may be more than the scene's, which leaves room under it for the painting."""
        self.illustrated, self.unit = illustrated, min(scene.width / 1600, height / 900) ** 0.5
        self.drawn = Box(0, 0, scene.width, scene.height)
        self.page = Box(0, 0, scene.width, height)
        panels = [] if illustrated else [box for _, box in scene.panels]
        title = [mark for mark in scene.marks if isinstance(mark, Text) and _is_title(mark, panels)]
        words = union([box_of(mark) for mark in title])
        self.beside = bool(panels) and all(box.x > words.right or box.right < words.x for box in panels)
        """The title has a column to itself, and goes to its top so that the painting has the rest."""
        lift = max(words.y - min(box.y for box in panels), 0) if self.beside else 0
        lifted = {id(mark): moved(mark, dy=-lift) for mark in title}
        self.title = list(lifted.values())
        self.plain = replace(scene, height=height, marks=[lifted.get(id(m), m) for m in scene.marks])
        self.marks = [mark for mark in self.plain.marks if mark.id != SCENERY]
        """All that the painting must leave as it is."""
        titles = set(map(id, self.title))
        self.body = [mark for mark in self.marks if id(mark) not in titles]
        self.data = list(filter(carries_data, self.marks))
        first = self.marks[0]
        self.lanes = [first] if illustrated and isinstance(first, Group) and not carries_data(first) else []
        """What a kit draws under its marks: roads, shelves or a vessel."""
        self.title_box = words._replace(y=words.y - lift)

    @cached_property
    def scenery(self) -> Pixels:
        """The page with nothing on it."""
        return rasterise(replace(self.plain, marks=[m for m in self.plain.marks if m.id == SCENERY]))

    def ground(self, box: Box) -> str:
        """The colour that the inks in a box were chosen for."""
        return tones(box, self.scenery)[1]

    @cached_property
    def exposed(self) -> list[Text]:
        """The words, other than the title, that stand on the backdrop and not on a mark."""
        bare = replace(self.plain, backdrop=(), marks=self.marks)
        dark, light = (wordless(replace(bare, ground=ground)) for ground in ("#000000", "#ffffff"))

        def shows_through(box: Box) -> bool:
            return bool((samples(box, light).astype(np.int16) - samples(box, dark) > 100).mean() > 0.1)

        return [mark for mark in self.body if isinstance(mark, Text) and shows_through(box_of(mark))]

    @cached_property
    def marks_box(self) -> Box:
        if self.illustrated:
            return union([box_of(mark) for mark in self.data])
        return union([*(box for _, box in self.plain.panels), *map(box_of, self.body)])

    @cached_property
    def floor(self) -> float | None:
        """The level on which a kit's marks stand, if they do."""
        if not self.illustrated:
            return None
        if (zero := self.zero("y")) is not None:
            return zero
        boxes = [box_of(mark) for mark in self.data]
        feet, side_by_side = [box.bottom for box in boxes], not boxes[0].overlaps(boxes[-1])
        return max(feet) if side_by_side and np.ptp(feet) < 3 else None

    def zero(self, axis: str) -> float | None:
        return next((scale.range[0] for scale in self.plain.scales.values() if scale.axis == axis), None)

    @cached_property
    def room(self) -> Box | None:
        """The largest place that no mark or word takes, if anything could be painted there."""
        taken = np.zeros((_GRID, _GRID, 1), np.uint8)
        across, down = self.page.w / _GRID, self.page.h / _GRID
        words = [mark for mark in self.body if isinstance(mark, Text)]
        boxes = [*map(box_of, (*self.data, *words))] if self.illustrated else [self.marks_box]
        if self.floor:
            boxes.append(self.page.below(self.floor))
        for x, y, w, h in (self.title_box, *boxes):
            taken[window(Box(x / across, y / down, w / across, h / down), taken)] = 1
        best = Box(0, 0, 0, 0)
        for top in range(_GRID):
            for bottom in range(top + 4, _GRID + 1):
                edges = np.flatnonzero([1, *taken[top:bottom].any(axis=0).ravel(), 1])
                widest = int(np.diff(edges).argmax())
                left, width = int(edges[widest]), int(edges[widest + 1] - edges[widest]) - 1
                box = Box(left * across, top * down, width * across, (bottom - top) * down)
                if width >= 4 and box.w * box.h > best.w * best.h:
                    best = box
        return best if best.w else None


def _is_title(mark: Text, panels: list[Box]) -> bool:
    opens = mark.role in ("headline", "topic", "hero", "caption") or mark.id == "kit-key"
    return opens and not any(box.overlaps(box_of(mark)) for box in panels)
