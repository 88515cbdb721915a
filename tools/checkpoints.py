"""What the trained rewriter and reward model share: the card in their folder, and safe prompt text."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from showtable.tools.errors import InputError, require
from showtable.tools.files import write_atomic
from showtable.tools.services import download_errors, redact

CARD = "showtable.json"

Model = TypeVar("Model")
turn = threading.Lock()
"""Held while a model loads or runs: graph runs in several threads share one copy."""
_loaded: dict[str, tuple[tuple[Path, int], Any]] = {}


class Card(BaseModel, frozen=True):
    """Written after the weights, so a folder that has one is complete."""

    version: Literal[1] = 1
    kind: Literal["rewriter", "reward"]
    max_tokens: int
    """The longest sequence that the model is given."""
    every_token: bool = False
    """A reward model that gives a digit at every token, and not only after the last."""

    def save(self, folder: Path) -> None:
        write_atomic(folder / CARD, self.model_dump_json(indent=2).encode())


def read_card(folder: Path, kind: str) -> Card:
    advice = f"Name the --out folder of a finished `showtable train {kind}`."
    try:
        card = Card.model_validate_json((folder / CARD).read_bytes())
    except OSError as error:
        raise InputError(f"{folder} has no {CARD}. {advice}") from error
    except ValidationError as error:
        raise InputError(f"{folder / CARD} is damaged or from another version of ShowTable.") from error
    if card.kind != kind:
        raise InputError(f"{folder} holds a {card.kind} model. {advice}")
    return card


def load_once(path: str | Path, kind: str, load: Callable[[Path, Card], Model]) -> Model:
    """Keep the latest model of each kind, until another is named or this one is trained again."""
    folder = Path(path).expanduser()
    card = read_card(folder, kind)
    identity = folder.resolve(), (folder / CARD).stat().st_mtime_ns
    with turn:
        if kind not in _loaded or _loaded[kind][0] != identity:
            _loaded[kind] = identity, load(folder, card)
        model: Model = _loaded[kind][1]
    return model


def pretrained(auto_class: str, source: str | Path, **options: Any) -> Any:
    """`from_pretrained`, with a missing or damaged model as an InputError."""
    loader = getattr(require("transformers", "train"), auto_class)
    try:
        return loader.from_pretrained(source, **options)
    except download_errors(ValueError, require("safetensors", "train").SafetensorError) as error:
        raise InputError(f"Cannot load {source}: {redact(error)}") from error


def load_weights(auto_class: str, source: str | Path, bf16: bool = False) -> Any:
    """A model ready for inference: bfloat16 on a GPU or on request. Many CPUs are very slow at it."""
    torch = require("torch", "train")
    on_gpu = torch.cuda.is_available()
    options = {"dtype": torch.bfloat16 if on_gpu or bf16 else torch.float32}
    if bf16 and not on_gpu:
        from showtable.tools.attention import NAME

        options["attn_implementation"] = NAME
    model = pretrained(auto_class, source, **options)
    return model.to("cuda" if on_gpu else "cpu").eval()


def as_text(text: str, tokenizer: Any) -> str:
    """Break up control tokens such as `<image>`, so that a cell which spells one is read as text."""
    for token in tokenizer.get_added_vocab():
        if len(token) > 1 and token in text:
            text = text.replace(token, f"{token[0]} {token[1:]}")
    return text
