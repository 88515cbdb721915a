"""Mixing hex colours, and their WCAG contrast. Kept here because colour libraries take 100 ms to import."""

from functools import lru_cache


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:7])


@lru_cache(4096)
def mix(color: str, other: str, share: float) -> str:
    """`color` moved `share` of the way to `other`."""
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@lru_cache(4096)
def fade(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(opacity * 255):02x}"


def over(color: str, ground: str) -> str:
    """What a possibly translucent colour looks like on `ground`."""
    return color if len(color) == 7 else mix(ground, color, int(color[7:], 16) / 255)


@lru_cache(4096)
def luminance(color: str) -> float:
    red, green, blue = (
        c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in _channels(color)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(color: str, other: str) -> float:
    a, b = luminance(color) + 0.05, luminance(other) + 0.05
    return a / b if a > b else b / a


def is_dark(color: str) -> bool:
    return luminance(color) < 0.179  # below this, white contrasts more than black


@lru_cache(4096)
def legible(color: str, ground: str, ratio: float = 5.5) -> str:
    """`color`, lightened or darkened just enough to be read on `ground`."""
    extreme = "#ffffff" if is_dark(ground) else "#000000"
    if extreme == "#ffffff" and contrast(color, ground) < ratio and (top := max(_channels(color))):
        color = (
            "#" + bytes(int(c * min(255 / top, 1.35)) for c in _channels(color)).hex()
        )  # brighter before paler
    steps = (mix(color, extreme, step / 20) for step in range(20))
    return next((candidate for candidate in steps if contrast(candidate, ground) >= ratio), extreme)
