"""Scenes that use everything a format has to draw."""

import io

from PIL import Image, ImageDraw

from showtable.tools.vector.scene import (
    Blend,
    Box,
    Circle,
    Font,
    Gradient,
    Group,
    Icon,
    Path,
    Picture,
    Poly,
    Rect,
    Scene,
    Span,
    Text,
    Wedge,
)
from showtable.tools.vector.scene.geometry import turn
from showtable.tools.vector.scene.thorvg import parse_path
from showtable.tools.vector.text.fonts import FAMILIES

INK, ACCENT, BLUE = "#1c2a39", "#c8380f", "#0b6fb8"
INTER = Font("Inter", 500)
SCRIPTS = [
    "Zażółć gęślą · Việt Nam · Ελλάδα",
    "Выручка за 2024 год",
    "中国各省经济增长，东京とソウル 서울",
    "نمو المبيعات في عام 2024 (بالمليون)",
    "מכירות iPhone (Pro) בשנת 2024",
    "भारत की जनसंख्या वृद्धि",
    "ประชากรกรุงเทพมหานคร",
    "→ ↑ ≥ ± ✓ ★ ₹ ₿ ½ m² №",
    "Pizza 🍕 team 👩🏽‍💻 🇧🇷 ❤️ done",
]


def logo(format="PNG"):
    image = Image.new("RGBA", (120, 80), (0, 0, 0, 0))
    ImageDraw.Draw(image).ellipse((0, 0, 119, 79), fill="#7b3fe4")
    ImageDraw.Draw(image).rectangle((10, 30, 60, 50), fill="#ffd23f")
    out = io.BytesIO()
    (image if format == "PNG" else image.convert("RGB")).save(out, format)
    return out.getvalue()


def shapes():
    backdrop = (
        Rect(0, 0, 1600, 900, fill=Gradient("#fdf0d8", "#f6d9ae")),
        Circle(1400, 120, 420, fill="#ffffff55"),
        *(Circle(40 + 78 * (n % 20), 40 + 90 * (n // 20), 2, fill="#1c2a3922") for n in range(200)),
    )
    headline = ("Rye outsells wheat", "by 41% in 2024")
    marks = [
        Text(("BAKERY SALES",), 80, 70, Font("Inter", 700), 18, INK, tracking=0.08),
        Text(
            headline,
            80,
            160,
            Font("Fraunces", 800),
            76,
            INK,
            leading=1.05,
            spans=(Span(1, 3, 6, ACCENT),),
            role="headline",
        ),
        Wedge(1300, 230, 90, 160, 0, 250, fill=BLUE, stroke="#ffffff", stroke_width=3),
        Wedge(1300, 230, 0, 160, 250, 110, fill=Gradient(ACCENT, "#ffb000", True)),
        Wedge(1000, 130, 40, 70, 0, 360, fill="#1c2a3980"),
        Poly(
            [(860, 640), (980, 520), (1100, 580), (1100, 700), (860, 700)], fill=Gradient(BLUE, BLUE + "00")
        ),
        Poly([(860, 640), (980, 520), (1100, 580)], closed=False, stroke=BLUE, stroke_width=6),
        Poly([(80, 760), (1520, 760)], closed=False, stroke=INK, stroke_width=2, dash=8),
        Icon("emoji:🥐", 1220, 440, 300, INK),
        Picture(logo(), Box(860, 260, 180, 120)),
        Picture(logo("JPEG"), Box(860, 390, 180, 120), 0.6, Circle(950, 450, 55)),
        Icon("emoji:🍞", 1100, 780, 90, INK, clip=Box(1100, 780, 50, 90)),
        Icon("lucide:user", 1220, 780, 90, ACCENT, clip=Box(1220, 815, 90, 55)),
        Icon("brand:github", 1340, 780, 90, INK),
    ]
    names = ["wheat", "car", "house", "tag", "heart", "coffee", "bike", "globe"]
    for row, name in enumerate(names):
        y, width = 300 + 55 * row, 470 - 50 * row
        fill = Gradient(BLUE, "#53b1f0", True) if row % 2 else BLUE
        marks += [
            Icon(f"lucide:{name}", 80, y + 2, 34, INK),
            Text((f"Sourdough loaf {row + 1}",), 290, y + 26, INTER, 18, INK, "right"),
            Rect(305, y, 480, 38, (8, 8, 8, 8), fill="#1c2a3914"),
            Rect(305, y, width, 38, (0, 19, 19, 0), fill=fill),
            Text((f"{width * 3.7:,.1f}",), 315 + width, y + 28, Font("Fraunces", 700), 24, INK),
            Circle(120 + 120 * row, 800, 14, fill=ACCENT, stroke=INK, stroke_width=2),
            Text((f"Week {row + 1}", "of baking"), 120 + 120 * row, 845, INTER, 16, INK, "center"),
        ]
    return Scene(1600, 900, "#fdf0d8", backdrop, marks, alt_text="Rye outsells wheat. A bar chart of loaves.")


def typefaces():
    marks = [
        Text((f"{family} office 1,234.50%",), 60, 80 + 74 * row, Font(family, 700), 40, "#ffffff")
        for row, family in enumerate(FAMILIES)
    ]
    marks += [
        Text((words,), 1540, 80 + 90 * row, Font("Outfit", 400 + 300 * (row % 2)), 34, "#ffd23f", "right")
        for row, words in enumerate(SCRIPTS)
    ]
    return Scene(1600, 900, "#14163a", marks=marks, alt_text="Typefaces and scripts.")


TREE = (
    Rect(-3, -14, 6, 14, fill="#7a4a21"),
    Path(parse_path("M0 -50 q22 18 16 36 h-32 q-6 -18 16 -36z"), fill=Gradient("#58b368", "#14602e")),
    Circle(4, -28, 3, fill=ACCENT, stroke="#ffffff", stroke_width=1),
)
RING = parse_path("M0 0h200v200h-200z M100 40a60 60 0 1 1 0 120a60 60 0 1 1 0 -120z")


def art():
    sunset = ((0, "#27348b"), (0.4, "#e5446d"), (1, "#ffd23f"))
    glow = Blend(
        ((0, "#ffffff"), (0.5, "#ffd23f"), (1, "#ffd23f00")), (0, 0), (0, 0), 1, (200, 0, 0, 90, 700, 130)
    )
    wave = parse_path("M60 330 c80 -120 160 120 240 0 s160 -60 240 0")
    pair = (Circle(0, 0, 60, fill=BLUE), Circle(125, 0, 60, fill=ACCENT))
    turned = Group(
        (Path(RING, True, fill=Blend(sunset, (0, 0), (200, 0)), stroke=INK, stroke_width=6),), turn(30, 0, 0)
    )
    marks = [
        Rect(60, 40, 380, 180, fill=Blend(sunset, (100, 40), (400, 220))),
        Rect(480, 30, 440, 200, fill=glow),
        Path(RING.placed(960, 30, 1), True, fill=BLUE, id="holed"),
        Path(RING.placed(1200, 30, 1), fill=BLUE, id="solid"),
        Path(wave, round_ends=False, stroke=INK, stroke_width=24),
        Path(wave.placed(0, 70, 1), stroke=ACCENT, stroke_width=24),
        Group(pair, (1, 0, 0, 1, 660, 350), opacity=0.5),
        Group((turned,), (-0.9, 0, 0, 0.9, 1050, 260), clip=Circle(1020, 380, 110), id="nested"),
        Text(("Turned upright",), 1250, 500, INTER, 30, INK, angle=-90),
        Text(("On a slope", "in two lines"), 1420, 380, INTER, 30, INK, "center", angle=30),
        *(Group(TREE, (1, 0, 0, 1, 80 + 36.3 * (n % 30), 620 + 55.1 * (n // 30))) for n in range(150)),
        Group(TREE, (6, 0, 0, 6, 1380, 860), clip=Rect(1200, 500, 190, 400)),
    ]
    backdrop = (Group((Rect(0, 0, 16, 9, fill=Gradient("#dceefb", "#fdf0d8")),), (100, 0, 0, 100, 0, 0)),)
    return Scene(1600, 900, "#ffffff", backdrop, marks, alt_text="Art.")
