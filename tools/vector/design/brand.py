"""A theme made from a brand file: colours, fonts and a logo."""

import tomllib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from showtable.tools.errors import InputError
from showtable.tools.vector.design.logo import read_logo
from showtable.tools.vector.design.themes import THEMES, Theme
from showtable.tools.vector.scene import Font
from showtable.tools.vector.scene.colors import is_dark, legible, mix
from showtable.tools.vector.text.measure import cap_height


def css_color(color: str) -> str:
    from coloraide import Color

    return str(Color(color).convert("srgb").set("alpha", 1).to_string(hex=True))


_Color = Annotated[str, AfterValidator(css_color)]


class Brand(BaseModel, extra="forbid"):
    """A brand file. Whatever it leaves out comes from the `base` theme."""

    version: Literal[1] = 1
    base: str | None = None
    ground: _Color | None = None
    ink: _Color | None = None
    band: _Color | None = None
    palette: list[_Color] = Field([], max_length=12)
    display_font: str | None = None
    text_font: str | None = None
    logo: str | None = None


@lru_cache(8)
def branded(path: Path, content: bytes) -> Theme:
    brand = _parse(path, content)
    dark = brand.ground is not None and is_dark(brand.ground)
    base = THEMES.get(brand.base or ("hearth" if dark else "coast"))
    if base is None:
        raise InputError(f"{path}: base {brand.base!r} is not one of {', '.join(THEMES)}.")
    ground = brand.ground or base.ground
    second = brand.palette[:2][-1] if brand.palette else None
    if second and len(brand.palette) == 1:
        second = mix(second, ground, 0.35)
    own = list(dict.fromkeys((*brand.palette, *[second] * bool(second))))
    palette = tuple(dict.fromkeys((*filter(None, own), *base.palette[len(own) :], *base.palette)))[
        : max(len(own), 6)
    ]
    ink = legible(brand.ink or base.ink, ground, 9)
    band = mix(ground, "#000000", 0.35) if dark else legible(second or ink, "#ffffff", 10)
    return replace(
        base,
        name=path.stem,
        ground=ground,
        ink=ink,
        band=brand.band or (band if brand.ground or second else base.band),
        palette=palette,
        display=_font(path, brand.display_font, 700) if brand.display_font else base.display,
        text=_font(path, brand.text_font, 400).family if brand.text_font else base.text,
        logo=read_logo(path.parent / brand.logo) if brand.logo else None,
    )


def _parse(path: Path, content: bytes) -> Brand:
    try:
        text = content.decode("utf-8-sig")
        if path.suffix.lower() == ".json":
            return Brand.model_validate_json(text)
        return Brand.model_validate(tomllib.loads(text))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    except ValueError as error:
        raise InputError(f"{path} is not a TOML or JSON brand file: {error}.") from error


def _font(path: Path, name: str, weight: int) -> Font:
    beside = path.parent / name
    font = Font(str(beside.resolve()) if beside.is_file() else name, weight)
    cap_height(font)  # refuses a bad font now, before anything is drawn
    return font
