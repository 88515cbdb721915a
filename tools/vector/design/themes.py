"""The built-in looks. Each palette stays distinct under the three kinds of colour blindness."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from showtable.tools.errors import InputError
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.scene import Font
from showtable.tools.vector.scene.colors import is_dark, mix

if TYPE_CHECKING:
    from showtable.tools.vector.design import Design


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    mood: str
    """How it feels, in words that an art director or an image model can use."""
    ground: str
    ink: str
    band: str
    """The colour of the plate behind the words, in the compositions that have one."""
    palette: tuple[str, ...]
    """The accent, then the colours of further series."""
    display: Font
    text: str
    radius: float
    caps: bool = False
    sober: bool = False
    """Nothing decorative: no plate, icon or illustration, and grey for all that is not the subject."""
    logo: bytes | None = None

    @property
    def dark(self) -> bool:
        return is_dark(self.ground)

    @property
    def accent(self) -> str:
        return self.palette[0]

    @property
    def second(self) -> str:
        return self.palette[1]

    @property
    def grey(self) -> str:
        return mix(mix(self.ground, self.ink, 0.3), "#6c7783" if self.dark else "#bcc4cc", 0.6)

    @property
    def branded(self) -> bool:
        """Its palette is someone's own, so its colours are used as given wherever they can be."""
        return all(self.palette != theme.palette for theme in THEMES.values())

    @property
    def slate(self) -> str:
        """The second colour, dulled so that it never competes with the accent."""
        return mix(self.second, "#8f99a5" if self.dark else "#566478", 0 if self.branded else 0.3)

    @property
    def context(self) -> str:
        """For the marks round the subject's."""
        return self.grey if self.sober else mix(self.ground, self.slate, 0.55 if self.dark else 0.37)


# fmt: off
THEMES = {theme.name: theme for theme in (
    Theme("plain", "sober, near-white paper with rust and slate",
          "#fcfbf9", "#1b2029", "#1b2029", ("#b5441c", "#32566c", "#e0a030", "#6fb0c8", "#7d5a96", "#3d8f76"),
          Font("Bitter", 600), "Inter", 0, sober=True),
    Theme("plain-dark", "sober, charcoal with ember and steel blue",
          "#15191f", "#f2f1ed", "#0d1014", ("#f0865a", "#7db4d6", "#f3d27a", "#3f8f86", "#f4f1ea", "#9a72b8"),
          Font("Bitter", 600), "Inter", 0, sober=True),
    Theme("harvest", "warm, hand-made, cream paper and market colours",
          "#fdf9f1", "#3a1f22", "#4a2230", ("#c4472a", "#5f2a44", "#f2a922", "#3f8f86", "#caaa8c", "#4a5c94"),
          Font("Fraunces", 800), "Inter", 3),
    Theme("hearth", "calm and homely, deep teal with coral and honey",
          "#12292f", "#fff3e0", "#0a1a1f", ("#ff7a5c", "#ffcf5c", "#72cfc0", "#3583b8", "#fffdfa", "#a05b87"),
          Font("Fraunces", 800), "Inter", 3),
    Theme("signal", "electric night, indigo with apricot and violet light",
          "#1c1d52", "#ffffff", "#131340", ("#ff9d76", "#8f8cff", "#5fd6e6", "#eb64a1", "#fbfbff", "#748c42"),
          Font("Barlow Condensed", 700), "Inter", 3, caps=True),
    Theme("ledger", "financial weekend paper, salmon stock with claret and navy",
          "#fdf8f2", "#22283a", "#23304f", ("#c04434", "#27406b", "#eeab6a", "#5b9fb5", "#b9c9e6", "#8b6bb1"),
          Font("DM Serif Display", 400), "DM Sans", 3),
    Theme("meadow", "fresh open country, soft greens under a low sun",
          "#fafbf5", "#183329", "#1b4032", ("#bd521d", "#1f6352", "#ecc03f", "#7db8d8", "#2e3b63", "#a9c796"),
          Font("Bitter", 800), "DM Sans", 3),
    Theme("neon", "lively after dark, plum with hot pink and tangerine",
          "#33144a", "#fff4f8", "#240d37", ("#ffc98a", "#ff6f9c", "#a98bf7", "#5fd0d8", "#ffffff", "#b8502a"),
          Font("Bricolage Grotesque", 800), "DM Sans", 3),
    Theme("clinic", "clean and kind, sea glass with a coral pulse",
          "#f7fbfa", "#10343f", "#0f4450", ("#c94a3c", "#14636f", "#7fd0c6", "#f6bd4b", "#2a3568", "#a681c9"),
          Font("Nunito", 900), "Nunito", 3),
    Theme("blueprint", "an engineer's drawing, Prussian blue with safety orange",
          "#15304f", "#fdf8ec", "#0c1f36", ("#ffb03b", "#7fd4ff", "#f4f7ff", "#e8635a", "#4f8be8", "#a9488f"),
          Font("Space Grotesk", 700), "Space Grotesk", 2),
    Theme("sorbet", "a playful shop window, peach with berry and ink outlines",
          "#fefaf7", "#32183f", "#3b1c4d", ("#cb3560", "#4a3d8f", "#ffc145", "#6ccfc6", "#3b2a45", "#b98cf0"),
          Font("Outfit", 800), "Outfit", 3),
    Theme("vault", "old money, bottle green and engraved gold",
          "#143d35", "#fbf3dc", "#0d2c26", ("#f3c969", "#7ccfb4", "#fef2d3", "#e58a68", "#5c9fd0", "#8a5c8f"),
          Font("DM Serif Display", 400), "DM Sans", 3),
    Theme("gazette", "a bold civic poster, newsprint with red and blue ink",
          "#fbf8f4", "#171c2b", "#27244f", ("#c53a36", "#2f3468", "#f0a68f", "#8fa3dc", "#26262e", "#4f8f7b"),
          Font("Barlow Condensed", 800), "Inter", 3, caps=True),
    Theme("coast", "a bright travel poster, sky and sea with a sunset accent",
          "#f8fafc", "#0f2a4a", "#103a63", ("#c84b31", "#1f4f86", "#f9c54a", "#6cc6dd", "#1c2a52", "#ac8ef3"),
          Font("Outfit", 700), "DM Sans", 3),
    Theme("lilac", "a calm, bright studio, lavender with violet and raspberry",
          "#faf9fc", "#221a4a", "#2b2163", ("#c93a66", "#453a96", "#f6bb45", "#5cc6cf", "#272247", "#b78ee5"),
          Font("Bricolage Grotesque", 800), "DM Sans", 3),
    Theme("terrace", "a sunny wall, blush plaster with teal and coral",
          "#fdf9f5", "#14313a", "#143c44", ("#c64c30", "#1b5f66", "#f6be55", "#8fd0c6", "#24304f", "#b07fb0"),
          Font("Fraunces", 800), "DM Sans", 3),
    Theme("drafting", "a draughtsman's sheet, pale steel blue with signal orange",
          "#f7f9fb", "#12263f", "#173556", ("#bd5518", "#24507f", "#79b9dc", "#f3c24f", "#1c2438", "#9a7bc0"),
          Font("Space Grotesk", 700), "Space Grotesk", 3),
)}
# fmt: on


def theme_for(design: "Design", brief: Brief) -> Theme:
    """Only the brief, which the user wrote, may name a brand file. A design may come from anyone."""
    name = brief.theme or design.theme or "plain"
    if theme := THEMES.get(name.lower()):
        return theme
    if not (brief.theme and Path(name).is_file()):
        raise InputError(f"Theme {name!r} is neither a brand file nor one of {', '.join(THEMES)}.")
    from showtable.tools.vector.design.brand import branded

    return branded(Path(name), Path(name).read_bytes())
