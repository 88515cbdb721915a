"""Fetching the benchmark's tables and the aesthetic model from their authors. Nothing else downloads."""

import hashlib
import os
import urllib.request
from http.client import HTTPException
from pathlib import Path

from showtable.bench.aesthetic import ENCODER
from showtable.tools.errors import ShowTableError, require
from showtable.tools.files import write_atomic
from showtable.tools.services import download_errors, redact

TABLES_URL = "https://huggingface.co/datasets/lntzm/TableVisBench/resolve/main/eval_data.jsonl"
HEAD_URL = (
    "https://github.com/discus0434/aesthetic-predictor-v2-5/raw/main/models/aesthetic_predictor_v2_5.pth"
)
HEAD_SHA256 = "a6caf256b3dc434273c98dcb12f6bf17c5d4fc647d8df11f038386923dd06220"


def download_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "showtable"


def head_path() -> Path:
    return download_folder() / "aesthetic_predictor_v2_5.pth"


def download_tables() -> Path:
    return _fetch(TABLES_URL, download_folder() / "eval_data.jsonl")


def download_aesthetic() -> Path:
    """The head, and its 3.5 GB encoder into Hugging Face's cache."""
    hub = require("huggingface_hub", "diffusion")
    head = _fetch(HEAD_URL, head_path(), HEAD_SHA256)
    try:
        hub.snapshot_download(ENCODER, allow_patterns=["config.json", "model.safetensors"])
    except download_errors() as error:
        raise ShowTableError(f"Cannot download {ENCODER}: {redact(error)}") from error
    return head


def _fetch(url: str, path: Path, sha256: str | None = None) -> Path:
    if path.exists():
        return path
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            data = response.read()
    except (OSError, HTTPException) as error:
        raise ShowTableError(f"Cannot download {url}: {error}") from error
    if sha256 and hashlib.sha256(data).hexdigest() != sha256:
        raise ShowTableError(f"{url} is not the file that the published scores used: its checksum differs.")
    write_atomic(path, data)
    return path
