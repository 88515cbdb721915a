"""Writing files so that a reader never sees half of one."""

import itertools
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from showtable.tools.errors import ShowTableError

if TYPE_CHECKING:
    import jinja2

Data = bytes | Iterable[bytes]


def write_atomic(path: Path, data: Data) -> None:
    """Replace `path` with `data`, or leave it as it was."""
    write_together({path: data})


def write_together(files: Mapping[Path, Data]) -> None:
    """Replace several files. None is touched until all are on the disk."""
    for path in files:
        with writing_to(path):
            if path.exists() and not path.is_file():
                raise ShowTableError(f"Cannot write {path}: it is a folder, pipe or device.")
    with ExitStack() as stack:
        staged = {path: stack.enter_context(_staged(path, data)) for path, data in files.items()}
        for path, source in staged.items():
            with writing_to(path):
                if not _link(source, path):
                    _replace(source, path)


def write_fresh(path: Path, pages: Sequence[Data]) -> list[Path]:
    """Write pages under the first free name of `t.png`, `t-2.png`..., even with other writers about."""
    with ExitStack() as stack:
        staged = [stack.enter_context(_staged(path, page)) for page in pages]
        stack.enter_context(writing_to(path))
        for number in itertools.count(1):
            first = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
            paths = page_paths(first, len(pages))
            if not any(map(os.path.lexists, paths)) and _claim(staged[0], first):
                break
        for source, later in zip(staged[1:], paths[1:], strict=True):
            _replace(source, later)
    return paths


def files_in(path: Path) -> list[Path]:
    return sorted(file for file in (path, *path.rglob("*")) if file.is_file())


@cache
def html_template(path: Path) -> "jinja2.Template":
    """A page to fill, in which users' text stays text."""
    import jinja2

    pages = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return pages.from_string(path.read_text(encoding="utf-8"))


def page_paths(first: Path, count: int) -> list[Path]:
    """`x.png`, `x.p2.png`, `x.p3.png`..."""
    return [first, *(first.with_stem(f"{first.stem}.p{page}") for page in range(2, count + 1))]


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the disk's complaints into one line."""
    try:
        yield
    except OSError as error:
        raise ShowTableError(f"Cannot write {path}: {error.strerror}.") from error


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(8)}.part")


@contextmanager
def _staged(path: Path, data: Data) -> Iterator[int | Path]:
    """Put the data on `path`'s disk: in a nameless file, which a kill leaves no trace of, or a hidden one."""
    with ExitStack() as stack:
        with writing_to(path):
            if not path.parent.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
            source: int | Path
            try:
                source = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
                stack.callback(os.close, source)
            except (AttributeError, OSError):  # only Linux has nameless files, and not on every disk
                source = _hidden_beside(path)
                source.touch()
                stack.callback(source.unlink, missing_ok=True)
            with open(source, "wb", closefd=isinstance(source, Path)) as file:
                file.writelines([data] if isinstance(data, bytes) else data)
        yield source


def _link(source: int | Path, path: Path) -> bool:
    """Give a nameless file the name `path`, if that is free."""
    if isinstance(source, int):
        with suppress(FileExistsError):
            # The descriptor is ignored beside an absolute path, but makes Python follow the link.
            os.link(f"/proc/self/fd/{source}", path, src_dir_fd=source)
            return True
    return False


def _claim(source: int | Path, path: Path) -> bool:
    """Publish the file as `path`, unless another writer has just taken that name."""
    if isinstance(source, int):
        return _link(source, path)
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    source.replace(path)
    return True


def _replace(source: int | Path, path: Path) -> None:
    hidden = source if isinstance(source, Path) else _hidden_beside(path)
    try:
        _link(source, hidden)
        with suppress(FileNotFoundError):
            shutil.copymode(path, hidden)  # a private file stays private
        hidden.replace(path)
    finally:
        hidden.unlink(missing_ok=True)
