"""Chat replies on disk, so that a run that carries on does not pay for them again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from langchain_core.caches import BaseCache
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import message_to_dict, messages_from_dict
from langchain_core.outputs import ChatGeneration, Generation

from showtable.tools.errors import ShowTableError
from showtable.tools.files import write_atomic
from showtable.tools.jobs import fingerprint


@contextmanager
def saving_replies(model: BaseChatModel, folder: Path | None) -> Iterator[BaseChatModel]:
    """The model for one question. If its replies come to nothing they are dropped, to be asked afresh."""
    if folder is None:
        yield model
        return
    saved = _SavedReplies(folder)
    try:
        yield model.model_copy(update={"cache": saved})
    except ShowTableError:
        saved.clear()
        raise


class _SavedReplies(BaseCache):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[Path] = set()

    def lookup(self, prompt: str, llm_string: str) -> list[Generation] | None:
        path = self._path(prompt, llm_string)
        if not path.exists():
            return None
        return [ChatGeneration(message=reply) for reply in messages_from_dict(json.loads(path.read_bytes()))]

    def update(self, prompt: str, llm_string: str, return_val: Sequence[Generation]) -> None:
        replies = [
            message_to_dict(reply.message) for reply in return_val if isinstance(reply, ChatGeneration)
        ]
        write_atomic(self._path(prompt, llm_string), json.dumps(replies, default=str).encode())

    def clear(self, **kwargs: Any) -> None:
        for path in self._used:
            path.unlink(missing_ok=True)

    def _path(self, prompt: str, llm_string: str) -> Path:
        path = self._folder / f"{fingerprint(prompt.encode(), llm_string)}.json"
        self._used.add(path)
        return path
