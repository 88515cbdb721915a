"""Other programs' renderings of our files, and how far they are from our own."""

import io
import os
import struct
import subprocess
import zipfile

import numpy as np
from PIL import Image, ImageFilter

from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.text.fonts import package_folder


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, timeout=200, **options).stdout


def with_fonts(folder, *font_folders):
    """An environment in which programs find these fonts too."""
    folders = "".join(f"<dir>{path}</dir>" for path in font_folders)
    config = folder / "fonts.conf"
    system = "<include>/etc/fonts/fonts.conf</include>"
    config.write_text(f"<fontconfig><cachedir>{folder / 'cache'}</cachedir>{folders}{system}</fontconfig>")
    return {**os.environ, "FONTCONFIG_FILE": str(config)}


def chromium(svg, scene, folder):
    (folder / "page.svg").write_bytes(svg)
    shot = folder / "shot.png"
    run(
        *(
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--hide-scrollbars",
            "--disable-lcd-text",
        ),
        "--disable-background-networking",
        f"--user-data-dir={folder / 'profile'}",
        f"--window-size={scene.width},{scene.height + 200}",
        f"--screenshot={shot}",
        (folder / "page.svg").as_uri(),
    )
    return Image.open(shot).convert("RGB").crop((0, 0, scene.width, scene.height))


def poppler(pdf, page=1):
    # At twice the size, since Poppler moves text and thin lines to whole pixels.
    shot = run("pdftoppm", "-r", "240", "-f", str(page), "-l", str(page), "-", input=pdf)
    return Image.open(io.BytesIO(shot)).convert("RGB").reduce(2)


def embedded_fonts(pptx):
    with zipfile.ZipFile(io.BytesIO(pptx)) as archive:
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".fntdata")]
    return [part[-struct.unpack_from("<I", part, 4)[0] :] for part in parts]


def libreoffice(pptx, folder, fonts=()):
    """The deck as a PDF. LibreOffice 7 skips embedded fonts, so those to use are installed for it."""
    (folder / "fonts").mkdir(exist_ok=True)
    for number, font in enumerate(fonts):
        (folder / "fonts" / f"{number}.ttf").write_bytes(font)
    (folder / "deck.pptx").write_bytes(pptx)
    profile = f"-env:UserInstallation={(folder / 'office').as_uri()}"
    environment = with_fonts(folder, folder / "fonts", package_folder("noto_cjk_sans_jp_regular"))
    run("soffice", profile, "--headless", "--convert-to", "pdf", "deck.pptx", cwd=folder, env=environment)
    return (folder / "deck.pdf").read_bytes()


def mismatch(scene, image):
    """The worst 32-pixel tile's mean difference from our PNG, 0 to 255, once edges are softened."""
    ours = Image.fromarray(rasterise(scene)).convert("RGB")
    blur = ImageFilter.GaussianBlur(1.5)
    first, second = (np.asarray(each.crop((0, 0, *ours.size)).filter(blur), int) for each in (ours, image))
    gap = Image.fromarray(np.abs(first - second).max(axis=2).astype(np.uint8))
    return int(np.asarray(gap.reduce(32)).max())
