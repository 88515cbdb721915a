"""The built-in looks. Each palette stays distinct under the three kinds of colour blindness."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from showtable.tools.errors import InputError
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.scene import Font
from showtable.tools.vector.scene.colors import is_dark

if TYPE_CHECKING:
    from showtable.tools.vector.design import Design

Texture = Literal["halo", "rings", "grid", "rays", "hills", "waves", "orbs", "arches", "dots", "beams"]
Finish = Literal["flat", "gradient", "gloss", "outline"]


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    mood: str
    """How it feels, in words that an art director or an image model can use."""
    ground: str
    ink: str
    band: str
    """The solid colour of the base band, and of the plate behind a story."""
    palette: tuple[str, ...]
    """The accent, then the colours of further series."""
    ramp: tuple[str, str]
    """The marks that the story does not name run from one to the other."""
    display: Font
    text: str
    texture: Texture
    finish: Finish
    radius: float
    scenery: Literal["foliage", "skyline", "orbits"]
    """What stands behind the motif."""
    caps: bool = False
    haze: str | None = None
    """The colour of the texture, where it is not the ramp's pale end."""
    logo: bytes | None = None

    @property
    def tint(self) -> str:
        return self.haze or self.ramp[1]

    @property
    def dark(self) -> bool:
        return is_dark(self.ground)


# fmt: off
THEMES = {theme.name: theme for theme in (
    Theme("harvest", "warm, hand-made, cream paper and market colours",
          "#fdecd3", "#3a1f22", "#4a2230", ("#d9432a", "#7a2f45", "#f2a922", "#3f8f86", "#caaa8c", "#4a5c94"),
          ("#e0802a", "#f5c071"), Font("Fraunces", 800), "Inter", "arches", "gradient", 12,
          "foliage"),
    Theme("hearth", "calm and homely, deep teal with coral and honey",
          "#12292f", "#fff3e0", "#0a1a1f", ("#ff7a5c", "#ffcf5c", "#72cfc0", "#3583b8", "#fffdfa", "#a05b87"),
          ("#7bd3c2", "#2c7f88"), Font("Fraunces", 800), "Inter", "halo", "gradient", 10,
          "foliage"),
    Theme("signal", "electric night, indigo with apricot and violet light",
          "#1c1d52", "#ffffff", "#131340", ("#ff9d76", "#8f8cff", "#5fd6e6", "#eb64a1", "#fbfbff", "#748c42"),
          ("#b9a4ff", "#6a5fe0"), Font("Barlow Condensed", 700), "Inter", "rings", "gradient", 14,
          "orbits", caps=True),
    Theme("ledger", "financial weekend paper, salmon stock with claret and navy",
          "#fdeee0", "#22283a", "#23304f", ("#d2493a", "#27406b", "#eeab6a", "#5b9fb5", "#b9c9e6", "#8b6bb1"),
          ("#27406b", "#8fb2d4"), Font("Playfair Display", 900), "DM Sans", "arches", "gradient", 8,
          "skyline", haze="#e9b49a"),
    Theme("meadow", "fresh open country, soft greens under a low sun",
          "#f1f3dc", "#183329", "#1b4032", ("#d4581f", "#1f6b57", "#ecc03f", "#7db8d8", "#2e3b63", "#a9c796"),
          ("#1f6b57", "#9cc36b"), Font("Bitter", 800), "DM Sans", "hills", "gradient", 14,
          "foliage"),
    Theme("neon", "lively after dark, plum with hot pink and tangerine",
          "#33144a", "#fff4f8", "#240d37", ("#ffc98a", "#ff6f9c", "#a98bf7", "#5fd0d8", "#ffffff", "#b8502a"),
          ("#ff6f9c", "#8a6cf5"), Font("Bricolage Grotesque", 800), "DM Sans", "orbs", "gloss", 22,
          "orbits"),
    Theme("clinic", "clean and kind, sea glass with a coral pulse",
          "#e4f5f2", "#10343f", "#0f4450", ("#f0665a", "#14808c", "#7fd0c6", "#f6bd4b", "#2a3568", "#a681c9"),
          ("#12798a", "#6fcbc4"), Font("Nunito", 900), "Nunito", "orbs", "gloss", 26,
          "foliage"),
    Theme("blueprint", "an engineer's drawing, Prussian blue with safety orange",
          "#15304f", "#fdf8ec", "#0c1f36", ("#ffb03b", "#7fd4ff", "#f4f7ff", "#e8635a", "#4f8be8", "#a9488f"),
          ("#86d3ea", "#3f86b8"), Font("Space Grotesk", 700), "Space Grotesk", "grid", "flat", 2,
          "skyline"),
    Theme("sorbet", "a playful shop window, peach with berry and ink outlines",
          "#ffe6dc", "#32183f", "#3b1c4d", ("#e63e62", "#5b4bb5", "#ffc145", "#6ccfc6", "#3b2a45", "#b98cf0"),
          ("#6f5bd0", "#ff9a82"), Font("Outfit", 800), "Outfit", "dots", "outline", 14,
          "foliage"),
    Theme("vault", "old money, bottle green and engraved gold",
          "#143d35", "#fbf3dc", "#0d2c26", ("#f3c969", "#7ccfb4", "#fef2d3", "#e58a68", "#5c9fd0", "#8a5c8f"),
          ("#86d4b4", "#2f8570"), Font("DM Serif Display", 400), "DM Sans", "arches", "gradient", 12,
          "foliage"),
    Theme("gazette", "a bold civic poster, newsprint with red and blue ink",
          "#f8ebe4", "#171c2b", "#27244f", ("#dc3f45", "#33357f", "#f0a68f", "#8fa3dc", "#26262e", "#4f8f7b"),
          ("#33357f", "#b0a8e0"), Font("Barlow Condensed", 800), "Inter", "rings", "flat", 4,
          "skyline", caps=True),
    Theme("coast", "a bright travel poster, sky and sea with a sunset accent",
          "#e4f0fb", "#0f2a4a", "#103a63", ("#ee5a5a", "#2463b8", "#f9c54a", "#6cc6dd", "#1c2a52", "#ac8ef3"),
          ("#2463b8", "#8ccbee"), Font("Outfit", 700), "DM Sans", "waves", "gradient", 18,
          "foliage"),
    Theme("lilac", "a calm, bright studio, lavender with violet and raspberry",
          "#eeeafb", "#221a4a", "#2b2163", ("#e2456f", "#5546c4", "#f6bb45", "#5cc6cf", "#272247", "#b78ee5"),
          ("#5546c4", "#bfa0f0"), Font("Bricolage Grotesque", 800), "DM Sans", "rings", "gradient", 16,
          "foliage"),
    Theme("terrace", "a sunny wall, blush plaster with teal and coral",
          "#fdebe0", "#14313a", "#143c44", ("#ee6448", "#1f7c80", "#f6be55", "#8fd0c6", "#24304f", "#b07fb0"),
          ("#1f7c80", "#86c6bd"), Font("Fraunces", 800), "DM Sans", "halo", "gradient", 12,
          "foliage", haze="#f4b79a"),
    Theme("drafting", "a draughtsman's sheet, pale steel blue with signal orange",
          "#e6eef6", "#12263f", "#173556", ("#e8702a", "#24578c", "#79b9dc", "#f3c24f", "#1c2438", "#9a7bc0"),
          ("#24578c", "#8fc3e2"), Font("Space Grotesk", 700), "Space Grotesk", "grid", "gradient", 8,
          "skyline"),
)}
# fmt: on


def theme_for(design: "Design", brief: Brief) -> Theme:
    """Only the brief, which the user wrote, may name a brand file. A design may come from anyone."""
    name = brief.theme or design.theme
    if theme := THEMES.get(name.lower()):
        return theme
    if not (brief.theme and Path(name).is_file()):
        raise InputError(f"Theme {name!r} is neither a brand file nor one of {', '.join(THEMES)}.")
    from showtable.tools.vector.design.brand import branded

    return branded(Path(name), Path(name).read_bytes())
