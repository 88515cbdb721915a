"""What `bench run` has written in its folder, so that it replaces nothing else."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from showtable.bench.items import pages_of, round_folders
from showtable.tools.errors import InputError
from showtable.tools.files import page_paths, write_atomic, write_together
from showtable.tools.jobs import file_stem, fingerprint

RECORD, LISTING = "bench-run.json", "tables.jsonl"


class Written(BaseModel):
    version: Literal[1] = 1
    engines: dict[str, str]
    """What made each picture, by id."""
    digests: dict[str, str] = {}
    """Of each file, by its path inside the folder."""

    @classmethod
    def read(cls, out: Path) -> "Written":
        if not (out / RECORD).is_file():
            return cls(engines={})
        try:
            return cls.model_validate_json((out / RECORD).read_bytes())
        except ValidationError as error:
            raise not_ours(out / RECORD) from error

    @classmethod
    def resume(cls, out: Path) -> "Written":
        """A record without digests vouches for the files of the ids that it names."""
        written = cls.read(out)
        if written.engines and "digests" not in written.model_fields_set:
            for folder in (out, *round_folders(out)):
                written.note(out, (page for name in written.engines for page in pages_of(folder, name)))
            written.note(out, out.glob(LISTING) if (out / ".baseline.jsonl").exists() else ())
        return written

    def note(self, out: Path, files: Iterable[Path]) -> None:
        self.digests |= {path.relative_to(out).as_posix(): fingerprint(path.read_bytes()) for path in files}

    def owns(self, out: Path, path: Path) -> bool:
        name = path.relative_to(out).as_posix()
        return not path.exists() or self.digests.get(name) == fingerprint(path.read_bytes())

    def place(self, out: Path, folder: Path, item_id: str, pages: Sequence[bytes]) -> list[Path]:
        """Write a picture's pages, and remove those of ours that it no longer has."""
        paths = page_paths(folder / f"{file_stem(item_id)}.png", len(pages)) if pages else []
        for path, page in zip(paths, pages, strict=True):
            if not self.owns(out, path) and path.read_bytes() != page:  # a killed run leaves its own unnoted
                raise not_ours(path)
        for stale in pages_of(folder, item_id)[len(pages) :]:
            if self.owns(out, stale):
                stale.unlink()
        write_together(dict(zip(paths, pages, strict=True)))
        return paths

    def save(self, out: Path) -> None:
        write_atomic(out / RECORD, self.model_dump_json().encode())


def not_ours(path: Path) -> InputError:
    return InputError(f"{path} is not from showtable bench, and would be overwritten. Name another --out.")
