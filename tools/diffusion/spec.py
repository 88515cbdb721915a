"""How an image model is named: `PROVIDER:MODEL,option,option=value`."""

import re
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from showtable.tools.errors import InputError
from showtable.tools.providers import PROVIDERS
from showtable.tools.services import redact

Role = Literal["generator", "editor"]
OptionsT = TypeVar("OptionsT", bound=BaseModel)

QWEN_IMAGE = PROVIDERS["diffusers"].generator
QWEN_IMAGE_EDIT = PROVIDERS["diffusers"].editor

PAPER_GENERATOR = f"diffusers:{QWEN_IMAGE}"
PAPER_EDITOR = f"diffusers:{QWEN_IMAGE_EDIT}"
PAPER_SIZE = (1024, 1024)

_LAST_OPTION = re.compile(r"(.*),([a-z0-9]+)(?:=([^,]*))?")


def split_spec(spec: str, role: Role) -> tuple[str, str, dict[str, str]]:
    """The provider, the model and the options. A provider alone means its default model."""
    rest = spec
    options: dict[str, str] = {}
    while match := _LAST_OPTION.fullmatch(rest):
        rest = match[1]
        options.setdefault(match[2], "on" if match[3] is None else match[3])
    provider, _, model = rest.partition(":")
    if default := getattr(PROVIDERS.get(provider), role, None):
        return provider, model or default, options
    if provider == "python" and ":" in model:
        return provider, model, options
    raise InputError(
        f"{redact(spec)!r} does not name an image {role}. "
        "Use diffusers:ID_OR_PATH, openai:NAME, google:NAME, wan:NAME or python:MODULE:FUNCTION."
    )


def read_options(kind: type[OptionsT], name: str, options: dict[str, object]) -> OptionsT:
    """Check a spec's options against those that its provider has."""
    if unknown := sorted(options.keys() - kind.model_fields.keys()):
        known = ", ".join(kind.model_fields)
        raise InputError(f"{name} has no option {unknown[0]!r}. Its options: {known}.")
    try:
        return kind.model_validate(options)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{name}, option {first['loc'][0]}: {first['msg']}.") from None
