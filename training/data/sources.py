"""Where `collect` finds pictures: a folder, or a data set streamed from the Hugging Face Hub."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from showtable.tools.errors import InputError, ShowTableError, require
from showtable.tools.jobs import Job
from showtable.tools.services import download_errors, redact

_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff"}


def open_source(source: str, split: str) -> tuple[Iterator[Job], int | None]:
    """One job a picture, with its bytes as payload, and their number where it is known."""
    if source.startswith("hub:"):
        return _from_hub(source.removeprefix("hub:"), split), None
    folder = Path(source)
    if not folder.is_dir():
        raise InputError(f"{source} is not a folder. For a data set on the Hub, write hub:OWNER/NAME.")
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)
    names = sorted(name.as_posix() for name in found if not any(part[0] == "." for part in name.parts))
    if not names:
        raise InputError(f"{source} holds no pictures.")
    return (_job(name, {"path": str(folder / name)}, open) for name in names), len(names)


def _from_hub(name: str, split: str) -> Iterator[Job]:
    datasets = require("datasets", "train")
    repository, _, subset = name.partition(",")
    try:
        rows = datasets.load_dataset(repository, subset or None, split=split, streaming=True)
    except download_errors(ValueError) as error:
        raise InputError(f"Cannot open the data set {name}: {redact(error)}") from error
    if "Image(" not in repr(rows.features):
        raise InputError(f"The data set {name} has no column of images. Download them to a folder first.")
    return _streamed(name, rows.decode(False), datasets.utils.file_utils.xopen)


def _streamed(name: str, rows: Any, opener: Any) -> Iterator[Job]:
    try:
        for number, row in enumerate(rows):
            yield from (_job(f"{number}{column}", picture, opener) for column, picture in _pictures(row, ""))
    except download_errors() as error:
        raise ShowTableError(
            f"Cannot read on in {name}: {redact(error)}. Run this again to resume."
        ) from error


def _pictures(value: Any, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every undecoded image in a row. SlideVQA, for one, has a column for each of twenty slides."""
    if isinstance(value, dict) and value.keys() == {"bytes", "path"}:
        yield name, value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _pictures(part, f"{name}-{key}")


def _job(name: str, picture: dict[str, Any], opener: Any) -> Job:
    if picture.get("bytes") is not None:
        return Job(name, picture["bytes"])
    try:
        with opener(picture["path"], "rb") as file:
            return Job(name, file.read())
    except download_errors() as error:
        return Job(name, error=f"Cannot read {picture['path']}: {getattr(error, 'strerror', None) or error}.")
