"""Which places a table names, and where they lie in an equal-area projection."""

import gzip
import json
import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from showtable.tools.tables.vocabulary.cldr import country_name, place_code
from showtable.tools.vector.scene import Box

Points = NDArray[np.complex128]
"""As x + yj. On the globe, degrees east and north."""
_REGIONAL = 105
"""Places within so many degrees are seen from straight above their middle."""


class Place(NamedTuple):
    code: str
    rings: list[Points]
    """The largest first."""
    heart: complex
    """Where a label or a circle stands."""
    clear: float
    """From the heart to the nearest edge."""


class View(NamedTuple):
    places: dict[str, Place]
    """Projected, with y running down."""
    bounds: Box
    """Round the places that have data."""


@lru_cache(8)
def locate(labels: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The atlas that knows most of the labels, and each one's code in it, or "". Nothing is guessed, and a
    place that is named twice is not placed at all."""
    world = _index("world")
    states = [_index("us").get(_plain(name), "") for name in labels]
    countries = [world.get(_plain(name)) or world.get(_plain(place_code(name)), "") for name in labels]
    atlas, codes = max(("us", states), ("world", countries), key=lambda each: sum(map(bool, each[1])))
    return atlas, tuple(code if codes.count(code) == 1 else "" for code in codes)


@lru_cache(4)
def view(atlas: str, codes: tuple[str, ...]) -> View:
    places = places_in(atlas)
    if atlas == "us":  # which comes projected
        return View(places, _box([ring for place in places.values() for ring in place.rings[:1]]))
    places = {code: _east_of_date_line(place) for code, place in places.items()}
    named = [places[code] for code in codes if code]
    hearts = np.array([place.heart for place in named])
    # A giant at the edge of a region, as Russia is of Europe, is shown only in part.
    giant = max(named, key=lambda place: place.clear)
    others = [place for place in named if place is not giant]
    if len(others) > 3 and np.ptp(giant.rings[0].real) > 1.5 * np.ptp([place.heart.real for place in others]):
        named, hearts = others, np.array([place.heart for place in others])
    middle = complex(hearts.real.min() + hearts.real.max(), hearts.imag.min() + hearts.imag.max()) / 2
    regional = max(np.ptp(hearts.real), np.ptp(hearts.imag)) < _REGIONAL
    project: Callable[[Points], Points] = partial(_azimuthal, middle) if regional else _equal_earth
    bounds = _box([project(ring) for place in named for ring in place.rings[: 1 if regional else 2]])
    spare = max(bounds.w, bounds.h, 0.2) * (0.04 if regional else 0.01)
    bounds, seen = bounds.inset(-spare, -spare), {}
    for code, place in places.items():
        rings = [project(r) for r in place.rings if not regional or _cos_distance(middle, r).min() > -0.7]
        if rings:
            heart = complex(project(np.array([place.heart]))[0])
            if code in codes and not bounds.overlaps(Box(heart.real, heart.imag, 0, 0)):
                heart = complex(rings[0][np.abs(rings[0] - complex(bounds.cx, bounds.cy)).argmin()])
            seen[code] = Place(code, rings, heart, np.radians(place.clear))
    return View(seen, bounds)


def _east_of_date_line(place: Place) -> Place:
    """Pacific islands stay with their neighbours, so that the world needs no empty ocean at its left."""
    if -125 < place.heart.real < 90:
        return place
    rings = [ring + 360 * (ring[0].real < -125) for ring in place.rings]
    return place._replace(rings=rings, heart=place.heart + 360 * (place.heart.real < -125))


def _box(rings: Sequence[Points]) -> Box:
    points = np.concatenate(rings)
    return Box(
        float(points.real.min()),
        float(points.imag.min()),
        float(np.ptp(points.real)),
        float(np.ptp(points.imag)),
    )


def _equal_earth(points: Points) -> Points:
    """The projection of Šavrič, Patterson and Jenny (2018), centred on 10° E."""
    t = np.arcsin(np.sqrt(3) / 2 * np.sin(np.radians(points.imag)))
    y = t * (1.340264 - 0.081106 * t**2 + 0.000893 * t**6 + 0.003796 * t**8)
    slope = 1.340264 - 0.243318 * t**2 + 0.006251 * t**6 + 0.034164 * t**8
    projected: Points = np.radians(points.real - 10) * np.cos(t) / (np.sqrt(3) / 2 * slope) - 1j * y
    return projected


def _cos_distance(centre: complex, points: Points) -> NDArray[np.float64]:
    north, east, middle = (
        np.radians(points.imag),
        np.radians(points.real - centre.real),
        np.radians(centre.imag),
    )
    cosines: NDArray[np.float64] = np.sin(middle) * np.sin(north) + np.cos(middle) * np.cos(north) * np.cos(
        east
    )
    return cosines


def _azimuthal(centre: complex, points: Points) -> Points:
    """Lambert's."""
    north, east, middle = (
        np.radians(points.imag),
        np.radians(points.real - centre.real),
        np.radians(centre.imag),
    )
    up = np.cos(middle) * np.sin(north) - np.sin(middle) * np.cos(north) * np.cos(east)
    projected: Points = np.sqrt(2 / (1 + _cos_distance(centre, points))) * (
        np.cos(north) * np.sin(east) - 1j * up
    )
    return projected


@cache
def _index(atlas: str) -> dict[str, str]:
    names = json.loads(Path(__file__).with_name("names.json").read_text("utf-8"))[atlas]
    aliases = tomllib.loads(Path(__file__).with_name("aliases.toml").read_text("utf-8"))[atlas]
    return {
        _plain(name): code
        for code, each in names.items()
        for name in (code, country_name(code) * (atlas == "world"), *each, *aliases.get(code, ()))
        if name
    }


def _plain(name: str) -> str:
    """Without case, accents, punctuation or small words."""
    words = re.findall(r"\w+", re.sub(r"[\u0300-\u036f.]", "", normalize("NFKD", name.casefold())))
    return " ".join(
        "st" if word == "saint" else word for word in words if word not in ("and", "the") or len(words) == 1
    )


@cache
def places_in(atlas: str) -> dict[str, Place]:
    places = {}
    for place in json.loads(gzip.decompress(Path(__file__).with_name("places.json.gz").read_bytes()))[atlas]:
        rings = [np.array(steps, float).view(complex).cumsum() / 100 for steps in place["rings"]]
        x, y, clear = (n / 100 for n in place["heart"])
        places[place["code"]] = Place(place["code"], rings, complex(x, y), clear)
    return places
