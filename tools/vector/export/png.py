"""A scene as pixels, and as a PNG file."""

import struct
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from queue import LifoQueue
from typing import NamedTuple

import numpy as np
from isal import isal_zlib

from showtable.tools.vector.export.drawings import drawings_of
from showtable.tools.vector.export.halves import by_halves
from showtable.tools.vector.export.runs import Runs
from showtable.tools.vector.scene import Blend, Gradient, Group, Mark, Picture, Rect, Scene
from showtable.tools.vector.scene.geometry import rgba
from showtable.tools.vector.scene.thorvg import Pixels, Placed, Prepared, paint
from showtable.tools.vector.text.shaping import printable

_KEPT_BACKDROPS, _MOST_RUNS = 256, 6_000_000  # halves of pages, and their runs in all
_SCRATCH_BYTES = 1600 * 3200 * 4  # only the part in use takes memory
_PAGES_AT_ONCE, _ROWS_AT_ONCE = 4, 64
_NO_FILTER, _UP_FILTER = 0, 2
_COLOR_TYPES = {3: 2, 4: 6}  # by channels
_ZLIB_HEADER, _LAST_BLOCK, _ADLER = b"\x78\x01", b"\x03\x00", 65521


class _Deflated(NamedTuple):
    blocks: bytes
    """None is marked as the last, so more may follow."""
    length: int
    checksum: int


# Pages are painted in a few buffers that are reused, so memory does not grow with threads.
_buffers: LifoQueue[Pixels] = LifoQueue()
for _ in range(_PAGES_AT_ONCE):
    _buffers.put(np.empty(0, np.uint8))
_KEEPING = threading.Lock()
_backdrops: OrderedDict[Hashable, tuple[tuple[Mark, ...], Runs]] = OrderedDict()


@contextmanager
def borrowed_pixels(scene: Scene) -> Iterator[Pixels]:
    """The page as rows of opaque RGBA pixels, good until the block ends. Draw no other page inside it."""
    marks, size = Prepared(drawings_of(scene.marks)), scene.height * scene.width * 4

    def paint_rows(top: int, bottom: int) -> None:
        _lay_backdrop(pixels[top:bottom], scene, top)
        _paint_from(top, pixels[top:bottom], marks)

    buffer = _buffers.get()
    try:
        if len(buffer) < size or len(buffer) > max(size, _SCRATCH_BYTES):
            buffer = np.empty(max(size, _SCRATCH_BYTES), np.uint8)
        pixels = buffer[:size].reshape(scene.height, scene.width, 4)
        by_halves(paint_rows, scene.height)
        yield pixels
    finally:
        _buffers.put(buffer)


def _paint_from(top: int, rows: Pixels, page: Prepared) -> None:
    paint(rows, [Placed(page, (1, 0, 0, 1, 0, -top))])


def rasterise(scene: Scene) -> Pixels:
    """The page as rows of opaque RGBA pixels."""
    with borrowed_pixels(scene) as pixels:
        return pixels.copy()


def to_png(scene: Scene) -> bytes:
    painted = Picture in {*map(type, scene.backdrop), *map(type, scene.marks)}
    with borrowed_pixels(scene) as pixels:
        return _file(pixels, scene.alt_text, painted)


def encode_pixels(pixels: Pixels, description: str = "") -> bytes:
    """A painted picture's RGB or RGBA rows as a PNG file."""
    return _file(pixels, description, painted=True)


def _file(pixels: Pixels, description: str, painted: bool) -> bytes:
    height, width, channels = pixels.shape
    rows = pixels.reshape(height, -1)
    halves = by_halves(lambda top, bottom: _deflate(_scanlines(rows, top, bottom, painted)), height)
    return b"".join(
        (
            b"\x89PNG\r\n\x1a\n",
            *_chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, _COLOR_TYPES[channels])),
            *_chunk(b"iTXt", b"Description\0\0\0\0\0" + printable(description).encode()),
            *_chunk(b"IDAT", _zlib_stream(halves)),
            *_chunk(b"IEND", b""),
        )
    )


def _scanlines(rows: Pixels, top: int, bottom: int, painted: bool) -> Iterator[memoryview]:
    """The rows, each after its filter's byte, a few at a time so that they stay in the CPU's cache."""
    buffer = np.empty((_ROWS_AT_ONCE, rows.shape[1] + 1), np.uint8)
    # Flat colour packs best as it is, and painted art as differences from the row above.
    buffer[:, 0] = _UP_FILTER if painted else _NO_FILTER
    for start in range(top, bottom, _ROWS_AT_ONCE):
        some = rows[start : min(start + _ROWS_AT_ONCE, bottom)]
        lines = buffer[: len(some)]
        if painted:
            lines[0, 1:] = some[0] - rows[start - 1] if start else some[0]
            np.subtract(some[1:], some[:-1], out=lines[1:, 1:])
        else:
            lines[:, 1:] = some
        yield lines.ravel().data


def _deflate(pieces: Iterator[memoryview]) -> _Deflated:
    # When a long input opens a stream, ISA-L's output depends on a memory address, once in some
    # thousands of runs. A few bytes flushed first keep it off that path.
    stream, first = isal_zlib.compressobj(1), next(pieces)
    opening = stream.compress(first[:8]) + stream.flush(isal_zlib.Z_SYNC_FLUSH)
    blocks, length = [opening[len(_ZLIB_HEADER) :], stream.compress(first[8:])], len(first)
    for piece in pieces:
        blocks.append(stream.compress(piece))
        length += len(piece)
    blocks.append(stream.flush(isal_zlib.Z_SYNC_FLUSH))
    return _Deflated(b"".join(blocks), length, int.from_bytes(stream.flush()[-4:]))


def _zlib_stream(parts: list[_Deflated]) -> bytes:
    """Joins the blocks, and their Adler-32 checksums as zlib's `adler32_combine` does."""
    low, high = 1, 0
    for part in parts:
        own_high, own_low = divmod(part.checksum, 1 << 16)
        low, high = (low + own_low - 1) % _ADLER, (high + own_high + part.length * (low - 1)) % _ADLER
    return b"".join(
        (_ZLIB_HEADER, *(part.blocks for part in parts), _LAST_BLOCK, struct.pack(">HH", high, low))
    )


def _chunk(tag: bytes, data: bytes) -> tuple[bytes, ...]:
    return len(data).to_bytes(4), tag, data, isal_zlib.crc32(data, isal_zlib.crc32(tag)).to_bytes(4)


def _lay_backdrop(pixels: Pixels, scene: Scene, top: int) -> None:
    """A theme's backdrop has the same marks from page to page, so its pixels are kept, as runs of colour."""
    match scene.backdrop:
        case [Picture(np.ndarray() as art, _, 1, None)] if art.shape[:2] == (scene.height, scene.width):
            if _is_opaque(rows := art[top : top + len(pixels)]):
                pixels[:] = rows
                return
    key = (*map(_identity, scene.backdrop), scene.ground, scene.width, scene.height, top)
    with _KEEPING:
        if kept := _backdrops.get(key):
            _backdrops.move_to_end(key)
    if kept:
        kept[1].pixels(onto=pixels)
        return
    # Gradients are slow to paint, so a wash down the page is painted one pixel wide and then stretched.
    washes = list(takewhile(partial(_is_wash, scene.width), scene.backdrop))
    column = np.full((len(pixels), 1, 4), tuple(rgba(scene.ground[:7])), np.uint8)
    _paint_from(top, column, Prepared(drawings_of(washes)))
    pixels.view(np.uint32)[:] = column.view(np.uint32)
    _paint_from(top, pixels, Prepared(drawings_of(scene.backdrop[len(washes) :])))
    if Picture in map(type, scene.backdrop):
        return  # painted for this page alone
    runs = Runs(pixels)
    with _KEEPING:
        _backdrops[key] = scene.backdrop, runs  # holding the marks keeps their ids from being given to others
        while len(_backdrops) > _KEPT_BACKDROPS or _runs_kept() > _MOST_RUNS:
            _backdrops.popitem(last=False)


def _runs_kept() -> int:
    return sum(runs.count for _, runs in _backdrops.values())


def _identity(mark: Mark) -> Hashable:
    """A group is known by its art and its place, since each page makes its own."""
    if isinstance(mark, Group):
        return id(mark.marks), mark.matrix, mark.opacity, mark.clip and id(mark.clip)
    return id(mark)


def _is_wash(width: int, mark: Mark) -> bool:
    """Whether a mark is the same all the way across the page."""
    if not isinstance(mark, Rect) or mark.stroke or any(mark.radii):
        return False
    sideways = isinstance(mark.fill, Blend) or (isinstance(mark.fill, Gradient) and mark.fill.horizontal)
    return mark.x <= 0 and mark.x + mark.w >= width - 0.01 and not sideways


def _is_opaque(pixels: Pixels) -> bool:
    return bool(pixels.view("<u4").min() >> 24 == 255)
