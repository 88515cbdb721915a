"""The folder that keeps tables, logos and work between runs. A browser knows its files only by digest."""

import hashlib
import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import ValidationError

from showtable.app.work import Digest, Message, Work
from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic, writing_to

_KEPT_FOR_UNDO = 7 * 24 * 3600


class Place(Message):
    """Where a tab saves its work, and what it last saved there."""

    id: Digest
    revision: Digest


class Saved(Message):
    version: Literal[1] = 1
    title: str
    work: Work


def digest_of(*parts: bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.hexdigest()[:24]


def safe_name(name: str) -> str:
    """The last part of a name, in characters that any file system and shell can take."""
    path = PurePosixPath(re.sub(r"[^\w. -]", "_", re.split(r"[/\\]", name)[-1]).strip(". -") or "table")
    return path.stem[:50] + path.suffix[:10]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._saving = folder.expanduser().resolve(), threading.Lock()
        self._files, self._works = self.folder / "files", self.folder / "work"
        self.commands = self.folder / "commands"
        with writing_to(folder):
            for each in self.folder, self._files, self._works, self.commands:
                each.mkdir(0o700, parents=True, exist_ok=True)
        week_ago = time.time() - _KEPT_FOR_UNDO
        ours = self._files.glob("[0-9a-f]" * 24)  # the folder may be one that its owner uses too
        self.drop_unused(each.name for each in ours if each.stat().st_mtime < week_ago)

    def token(self) -> str:
        """The secret in the editor's address. It is kept, so that an open tab outlives a restart."""
        if not (path := self._works / "token").exists():
            write_atomic(path, secrets.token_hex(16).encode())
        return path.read_text()

    def put(self, name: str, data: bytes) -> str:
        name = safe_name(name)
        digest = digest_of(name.encode(), data)
        if not (path := self._files / digest / name).exists():
            write_atomic(path, data)
        return digest

    def path(self, digest: str) -> Path:
        for path in (self._files / digest).glob("[!.]*"):
            return path
        raise InputError("That file is no longer kept. Open it again.")

    def save(self, saved: Saved, place: Place | None) -> Place:
        """If another tab has saved there meanwhile, this one's work gets a place of its own."""
        data = saved.model_dump_json().encode()
        revision = digest_of(data)
        with self._saving:
            held = place and self._read(place.id)
            found = digest_of(held) if held else None
            id = place.id if place and found in (place.revision, revision) else secrets.token_hex(12)
            if found != revision:
                write_atomic(self._works / f"{id}.json", data)
        return Place(id=id, revision=revision)

    def recent(self) -> list[tuple[Place, Saved, float]]:
        """All saved work, with when it was last changed, the newest first."""
        found = []
        for path in self._works.glob("*.json"):
            with suppress(OSError, ValidationError):
                data = path.read_bytes()
                place = Place(id=path.stem, revision=digest_of(data))
                found.append((place, Saved.model_validate_json(data), path.stat().st_mtime))
        return sorted(found, key=lambda each: -each[2])

    def forget(self, id: str) -> None:
        files = [file for place, saved, _ in self.recent() if place.id == id for file in saved.work.files]
        (self._works / f"{id}.json").unlink(missing_ok=True)
        self.drop_unused(files)

    def _read(self, id: str) -> bytes | None:
        path = self._works / f"{id}.json"
        return path.read_bytes() if path.exists() else None

    def drop_unused(self, digests: Iterable[str]) -> None:
        """Work is searched as text, so that what another version saved keeps its files too."""
        works = "".join(path.read_text("utf-8", "replace") for path in self._works.glob("*.json"))
        for digest in list(digests):
            if digest not in works:
                shutil.rmtree(self._files / digest, ignore_errors=True)
