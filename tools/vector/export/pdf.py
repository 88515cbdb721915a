"""Scenes as one tagged PDF. Typst draws each page's shapes from SVG and sets its text on top.

Text inside the SVG would be selectable too, but Typst then misplaces the letters of Indic scripts.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from showtable.tools.errors import require
from showtable.tools.vector.export.embed import characters_by_face, font_file, plain_name, subset
from showtable.tools.vector.export.markup import title_of
from showtable.tools.vector.export.svg import page
from showtable.tools.vector.scene import POINTS_PER_PIXEL, Mark, Scene, Text
from showtable.tools.vector.scene.geometry import Layer, turn
from showtable.tools.vector.text.fonts import Face
from showtable.tools.vector.text.glyphs import colored_pieces, reading_order, run_layers
from showtable.tools.vector.text.shaping import language, printable

_COMPILES_REMEMBERED = 11

# The words arrive as JSON, so none of them is ever read as Typst code.
_PROGRAM = b"""
#let (title, alt, pixel, pages) = json("document.json")
#let px = pixel * 1pt
#set document(title: title, description: alt, date: none)
#set text(top-edge: "baseline", bottom-edge: "baseline", overhang: false, cjk-latin-spacing: none)
#let inked(font, size, lang, tracking, thicken, color) = text.with(
  font: font, size: size * px, lang: lang, tracking: tracking * 1em, fill: rgb(color),
  stroke: if thicken > 0 { rgb(color) + thicken * size * px },
)
#let unseen(words, style, width, backward) = context {
  let plain = (ccmp: 0, curs: 0, mark: 0, mkmk: 0, abvm: 0, blwm: 0)
  let body = inked(..style, "#00000000")(words, features: plain, dir: if backward { rtl } else { ltr })
  let natural = calc.max(measure(body).width, 1pt)
  scale(x: width * px / natural * 100%, origin: left, block(width: natural, body))
}
#for number in range(pages) {
  let (width, height, alt, styles, runs) = json(str(number) + ".json")
  page(width: width * px, height: height * px, margin: 0pt, {
    place(image(str(number) + ".svg", width: 100%, height: 100%, alt: alt))
    for (x, y, angle, style, words, ..rest) in runs {
      let line = if rest.len() > 0 {
        unseen(words, styles.at(style), ..rest)
      } else {
        for (piece, color) in words { inked(..styles.at(style), color)(piece) }
      }
      if angle != 0 { line = rotate(angle * 1deg, origin: top + left, line) }
      place(top + left, dx: x * px, dy: y * px, line)
    }
  })
}
"""


def to_pdf(scenes: Sequence[Scene]) -> bytes:
    typst = require("typst", "pdf")
    with TemporaryDirectory() as folder:
        main = _write_project(scenes, Path(folder))
        fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
        pdf = bytes(typst.compile(str(main), root=folder, font_paths=fonts))
        # Typst holds on to its work for its last few documents. Empty ones push a large one out.
        for _ in range(_COMPILES_REMEMBERED if len(scenes) > 1 else 0):
            typst.compile(b"", root=folder, font_paths=fonts)
    return pdf


def _write_project(scenes: Sequence[Scene], folder: Path) -> Path:
    fonts = {}
    for number, (face, characters) in enumerate(characters_by_face(scenes).items()):
        fonts[face] = f"{plain_name(face)} F{number}"
        (folder / f"{number}.ttf").write_bytes(font_file(subset(face, characters, fonts[face])))
    for number, scene in enumerate(scenes):
        drawing, text = _parted(scene, fonts)
        (folder / f"{number}.svg").write_bytes(drawing)
        (folder / f"{number}.json").write_text(text)
    about = {"title": title_of(scenes[0]), "alt": printable(scenes[0].alt_text)}
    (folder / "document.json").write_text(
        json.dumps(about | {"pixel": POINTS_PER_PIXEL, "pages": len(scenes)})
    )
    (main := folder / "main.typ").write_bytes(_PROGRAM)
    return main


def _is_drawn(mark: Mark) -> bool:
    return not isinstance(mark, Text)


def _parted(scene: Scene, fonts: dict[Face, str]) -> tuple[bytes, str]:
    """The SVG of what is drawn, and the JSON of what is set as text."""
    outlines: list[Layer] = []
    styles: dict[tuple[object, ...], int] = {}
    runs: list[tuple[object, ...]] = []
    for text in (mark for mark in (*scene.backdrop, *scene.marks) if isinstance(mark, Text)):
        for placed in (placed for line in reading_order(text) for placed in line):
            run, _, x, y = placed
            # Typst repeats a letter for each dot or accent that it raises. Such a run is drawn as
            # outlines instead, under its own words in invisible type.
            drawn = run.rtl or any(rise for _, _, rise in run.offsets)
            if drawn:
                outlines += run_layers(placed, text)
            tracking = text.tracking if run.gaps else 0
            style = fonts[run.face], text.size, language(run.text)[:2], tracking, run.face.thicken
            width = (run.width + run.gaps * tracking) * text.size
            words = (run.text, width, run.rtl) if drawn else (colored_pieces(placed, text),)
            a, b, c, d, e, f = turn(text.angle, text.x, text.y)
            runs.append(
                (
                    a * x + c * y + e,
                    b * x + d * y + f,
                    text.angle,
                    styles.setdefault(style, len(styles)),
                    *words,
                )
            )
    shapes = replace(
        scene, backdrop=tuple(filter(_is_drawn, scene.backdrop)), marks=list(filter(_is_drawn, scene.marks))
    )
    return page(shapes, on_top=outlines), json.dumps(
        [scene.width, scene.height, printable(scene.alt_text), list(styles), runs]
    )
