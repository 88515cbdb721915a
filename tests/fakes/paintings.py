"""Synthetic paintings: landscapes and materials such as an image model might send."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

DAY = ("#bfdcec", "#fdf0d5", "#a9c4c0", "#1f4a3c")
DUSK = ("#171a45", "#b5566a", "#5a3a6e", "#120f2a")
LOUD = ("#1d6fb8", "#ffb347", "#c2522d", "#1c2b1c")


def noise(size, cells, rng, octaves=4):
    layers = (
        Image.fromarray(rng.standard_normal((cells[1] << n, cells[0] << n)).astype(np.float32))
        for n in range(octaves)
    )
    return sum(
        np.asarray(each.resize(size, Image.Resampling.BICUBIC)) * 0.55**n for n, each in enumerate(layers)
    )


def blend(first, second, share):
    return np.asarray(first) + np.clip(share, 0, 1)[..., None] * (np.asarray(second, float) - first)


def landscape(size, colors=DAY, horizon=0.75, clouds=0.1, seed=0):
    """Sky over wooded hills. A high horizon and thick clouds leave no quiet ground."""
    rng, (width, height) = np.random.default_rng(seed), size
    top, glow, far, near = (np.array(list(bytes.fromhex(color[1:]))) for color in colors)
    down = np.linspace(0, 1, height)[:, None] + np.zeros(width)
    pixels = blend(blend(top, glow, down / horizon), (255, 250, 240), clouds * noise(size, (4, 7), rng))
    trees = []
    for depth in np.linspace(0, 1, 4):
        ridge = horizon + (0.93 - horizon) * depth + 0.035 * noise((width, 1), (4, 1), rng, 6)[0]
        color = blend(far, near, np.array(depth))
        land = color * (1 + 0.09 * noise(size, (30, 40), rng, 3))[..., None]
        pixels = blend(pixels, land, (down - ridge) * height)
        trees += [
            (x, ridge[x] * height + 20, depth, color) for x in rng.integers(0, width, 26) if depth > 0.5
        ]
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    for x, y, depth, color in trees:
        tall = height * depth * rng.uniform(0.06, 0.14)
        for tier in (0.2, 0.5, 0.8):
            corners = [
                (x, y - tall * (1.2 - tier)),
                *((x + side * tall * (0.1 + tier / 4), y - tall * (0.8 - tier)) for side in (-1, 1)),
            ]
            ImageDraw.Draw(image).polygon(corners, tuple(int(c * 0.75) for c in color))
    return image.filter(ImageFilter.GaussianBlur(0.7))


def wood(size, seed=0):
    rng = np.random.default_rng(seed)
    rings = np.sin(np.arange(size[1])[:, None] / 3.5 + 5 * noise(size, (3, 9), rng, 3))
    pixels = blend((120, 72, 36), (208, 160, 104), 0.5 + 0.22 * rings + 0.16 * noise(size, (10, 200), rng, 2))
    return Image.fromarray(pixels.astype(np.uint8))


def stone(size, seed=0):
    share = 0.5 + 0.2 * noise(size, (40, 40), np.random.default_rng(seed))
    return Image.fromarray(blend((70, 66, 72), (215, 205, 190), share).astype(np.uint8))
