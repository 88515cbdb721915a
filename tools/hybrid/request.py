"""What the image model is told: a subject and the page's layout, and never a label or a value."""

import colorsys
from collections.abc import Callable, Iterator

from showtable.prompts import prompt
from showtable.tools.hybrid.art import Art, Layer
from showtable.tools.hybrid.spread import Spread
from showtable.tools.vector.scene import Box
from showtable.tools.vector.scene.geometry import rgba

_HUES = {
    **{15: "red", 45: "orange", 68: "yellow", 160: "green", 195: "teal"},
    **{240: "blue", 262: "indigo", 300: "violet", 340: "magenta", 361: "red"},
}
_LEVELS = ("a tenth", "a fifth", "a third", "two fifths", "half")


def art_prompt(layer: Layer, art: Art, spread: Spread, style: str, overflows: Callable[[str], object]) -> str:
    """For a model that reads only short prompts, the layout is cut from its end."""
    wordless = prompt("art_wordless_again" if layer.attempt else "art_wordless")
    if layer.role == "texture":
        return prompt("art_texture", material=art.material, wordless=wordless)
    opening = prompt("art_backdrop", subject=art.subject.strip().rstrip("."))
    sentences = [*([f"The style is {style.strip().rstrip('.')}."] if style.strip() else []), *_layout(spread)]
    while overflows(whole := " ".join([opening, *sentences, wordless])) and sentences:
        sentences.pop()
    return whole


def _layout(spread: Spread) -> Iterator[str]:
    page = spread.page
    if spread.room:
        yield prompt("art_focus", place=place_of(spread.room, page))
    marks, title = (
        {"place": place_of(box, page), "color": color_name(spread.ground(box))}
        for box in (spread.marks_box, spread.title_box)
    )
    yield prompt("art_quiet", **marks)
    if title["place"] != marks["place"] or title["color"] != marks["color"]:
        yield prompt("art_quiet_too", **title)
    if spread.floor:
        level = min(max(round(10 * (1 - spread.floor / page.h)), 1), len(_LEVELS))
        yield prompt("art_floor", level=_LEVELS[level - 1])


def place_of(box: Box, page: Box) -> str:
    """Coarse, so that a small change of design asks for the same painting."""
    wide, tall = box.w > 0.7 * page.w, box.h > 0.6 * page.h
    row = 1 if tall else 0 if box.cy < 0.4 * page.h else 2 if box.cy > 0.6 * page.h else 1
    column = 1 if wide else 0 if box.cx < 0.42 * page.w else 2 if box.cx > 0.58 * page.w else 1
    side = ("left", "", "right")[column]
    if row != 1:
        return f"the {('upper', '', 'lower')[row]} {side}" if side else ("the top", "", "the bottom")[row]
    if side:
        return f"the {side} {'two thirds' if box.w > 0.55 * page.w else 'side'}"
    return "the broad middle" if wide else "the centre"


def color_name(color: str) -> str:
    red, green, blue = (channel / 255 for channel in rgba(color)[:3])
    hue, light, _ = colorsys.rgb_to_hls(red, green, blue)
    name = next(name for end, name in _HUES.items() if hue * 360 < end)
    if max(red, green, blue) - min(red, green, blue) < 0.05:
        return "off-white" if light > 0.85 else "charcoal" if light < 0.3 else "grey"
    if name in ("orange", "yellow") and not 0.4 < light < 0.8:
        return "cream" if light > 0.5 else "brown"
    return f"{'pale' if light > 0.72 else 'deep' if light < 0.35 else 'soft'} {name}"
