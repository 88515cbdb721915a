"""Chat models: loading one, and getting a typed reply from it or a failure of one clear line."""

import base64
import io
import json
import math
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.outputs import ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from PIL import Image
from pydantic import BaseModel, ValidationError

from showtable.agent.usage import Usage
from showtable.tools.errors import InputError
from showtable.tools.providers import PROVIDERS, module_of
from showtable.tools.services import TIMEOUT, ServiceError, SetupError, api_key, call_service, redact, refusal

CHAT_PROVIDERS = {name: provider for name, provider in PROVIDERS.items() if provider.chat}
SMALLEST_CONTEXT = 2000

Reply = TypeVar("Reply", bound=BaseModel)


class BadReply(ServiceError):
    """A model answered, but not in the form asked for."""

    def __init__(self, message: str, nearest: BaseModel | str = "") -> None:
        super().__init__(redact(message))
        self.nearest = nearest
        """What it did send: a well-formed call that was at fault, or else its prose."""


def is_chat_model(spec: str) -> bool:
    return spec.partition(":")[0] in CHAT_PROVIDERS


def chat_model(spec: str, timeout: float = TIMEOUT) -> BaseChatModel:
    """The model for `openai:NAME` or `google:NAME`. A provider alone means its default model."""
    if not is_chat_model(spec):
        choices = " or ".join(f"{name}:NAME" for name in CHAT_PROVIDERS)
        raise InputError(f"{redact(spec)!r} is not a chat model. Use {choices}.")
    name, _, model = spec.partition(":")
    provider = PROVIDERS[name]
    if "," in model:  # or `,url=`, as an image model takes it, would send the table to the provider
        raise InputError(f"A chat model takes no options. For a server of your own, set {provider.server}.")
    server = os.environ.get(provider.server) or None
    keyless = server and not any(map(os.environ.get, provider.keys))  # as local servers are
    return _connect(name, model or provider.chat, server, "none" if keyless else api_key(name), timeout)


@lru_cache(maxsize=16)
def _connect(provider: str, model: str, server: str | None, key: str, timeout: float) -> BaseChatModel:
    """The SDK's own retries are off, so that `call_service` is the only layer that retries."""

    def guarded(base: Any) -> type:
        class Chat(base):  # type: ignore[misc]
            """Failures are handled here, under the callbacks, so that a quoted key never reaches a trace."""

            def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
                request = partial(super()._generate, messages, *args, **kwargs)
                try:
                    result: ChatResult = call_service(self.name, request)
                except (ValueError, TypeError, LookupError, AttributeError) as error:
                    why = problems(error) if isinstance(error, ValidationError) else error
                    raise BadReply(f"{self.name} sent an unreadable reply: {why}") from None
                if not result.generations:
                    raise BadReply(f"{self.name} sent an empty reply.")
                if server:
                    _refuse_if_cut(self.name, messages, kwargs.get("tools"), result.generations[0].message)
                return result

        return Chat

    connected: BaseChatModel = module_of(provider).chat(
        guarded,
        name=f"{provider}:{model}",
        model=model,
        base_url=server,
        api_key=key,
        timeout=timeout,
        disable_streaming=True,
        tags=["nostream"],  # keeps our replies out of a host graph's message stream
    )
    return connected


def _refuse_if_cut(name: str, messages: list[BaseMessage], tools: object, reply: BaseMessage) -> None:
    """Ollama drops what does not fit its context, and shows it only in its count of the tokens read."""
    read = (getattr(reply, "usage_metadata", None) or {}).get("input_tokens", 0)
    if read < SMALLEST_CONTEXT:
        return
    sent = count_tokens_approximately(messages) + len(str(tools)) // 5
    filled_a_context = abs(read - 2 ** round(math.log2(read))) <= 4
    if sent > (read if filled_a_context else 2 * read):
        raise SetupError(
            f"{name} read only {read:,} of about {sent:,} tokens, as its context is too short. "
            f"For Ollama, start it with OLLAMA_CONTEXT_LENGTH={max(16384, 2 ** (2 * sent).bit_length())}."
        )


def user_message(text: str, images: Sequence[bytes] = ()) -> HumanMessage:
    """Text followed by pictures, each the bytes of a PNG, JPEG or WebP file."""
    if not images:
        return HumanMessage(text)
    return HumanMessage([{"type": "text", "text": text}, *map(image_block, images)])


def image_block(image: bytes) -> dict[str, Any]:
    return {"type": "image_url", "image_url": {"url": image_url(image)}}


def image_url(image: bytes) -> str:
    media_type = Image.open(io.BytesIO(image)).get_format_mimetype()
    return f"data:{media_type};base64,{base64.b64encode(image).decode()}"


def ask(
    model: BaseChatModel,
    schema: type[Reply],
    text: str,
    images: Sequence[bytes] = (),
    *,
    system: str = "",
    usage: Usage | None = None,
) -> Reply:
    """A typed reply. What it cost is added to `usage`, whether or not it succeeds."""
    messages = [*([SystemMessage(system)] if system else []), user_message(text, images)]
    return call_tool(model, {schema.__name__: schema}, messages, usage or Usage())


def call_tool(
    model: BaseChatModel,
    tools: Mapping[str, type[Reply]],
    messages: Sequence[BaseMessage],
    usage: Usage,
    fault: Callable[[Reply], str | None] = lambda _: None,
) -> Reply:
    """One valid call to one of `tools`. An unusable reply goes back once, with the reason."""
    bound = model.bind_tools([_describe(*tool) for tool in tools.items()], tool_choice="any")
    conversation = list(messages)
    nearest: BaseModel | str = ""
    for _ in range(2):
        usage.calls += 1
        reply = bound.invoke(conversation)
        usage.add(reply.response_metadata.get("model_name"), reply.usage_metadata or {})
        if blocked := _blocked(reply):
            raise refusal(str(model.name), blocked)
        arguments = _arguments(reply, tools)
        if isinstance(arguments, str):
            reason, nearest = arguments, nearest or reply.text.strip()
        elif found := fault(arguments):
            reason, nearest = found, arguments
        else:
            return arguments
        if reply.tool_calls and all(c["id"] for c in reply.tool_calls) and not reply.invalid_tool_calls:
            answers = [ToolMessage(reason, tool_call_id=c["id"], status="error") for c in reply.tool_calls]
            conversation += [reply, *answers]
        else:  # a server would reject a broken or empty message in the history
            conversation = [*messages[:-1], _with_text(messages[-1], f"Your last reply failed: {reason}")]
    raise BadReply(f"{model.name} gave no usable reply: {reason}", nearest)


@cache
def _describe(name: str, schema: type[BaseModel]) -> dict[str, Any]:
    function = convert_to_openai_tool(schema)["function"] | {"name": name}
    return {"type": "function", "function": _said_once(function, set())}


def _said_once(schema: Any, said: set[str]) -> Any:
    """A type is written out wherever it is used, but its descriptions need not be, nor what says nothing."""
    if isinstance(schema, list):
        return [_said_once(each, said) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if isinstance(schema.get("type"), str) or "anyOf" in schema:  # and so not a list of properties
        idle = {"title", *["default"] * (schema.get("default") in (None, "", [], {}))}
        schema = {key: value for key, value in schema.items() if key not in idle}
    if isinstance(words := schema.get("description"), str):
        schema = {key: value for key, value in schema.items() if key != "description" or words not in said}
        said.add(words)
    return {key: _said_once(value, said) for key, value in schema.items()}


def _with_text(message: BaseMessage, text: str) -> HumanMessage:
    if isinstance(message.content, str):
        return HumanMessage(f"{message.content}\n\n{text}")
    return HumanMessage([*message.content, {"type": "text", "text": text}])


def _blocked(reply: AIMessage) -> str | None:
    """Neither provider raises on a refusal: each returns a message that says so."""
    metadata = reply.response_metadata
    if reason := (metadata.get("prompt_feedback") or {}).get("block_reason"):
        return str(getattr(reason, "value", reason))
    if metadata.get("normalized_finish_reason") in ("content_filter", "refusal"):
        return str(metadata.get("finish_reason", "content filter"))
    return next((str(b.get("refusal")) for b in reply.content_blocks if b["type"] == "refusal"), None)


def _arguments(reply: AIMessage, tools: Mapping[str, type[Reply]]) -> Reply | str:
    """The call's typed arguments, or what is wrong with the reply."""
    wanted = f"Make exactly one call, to {' or '.join(tools)}."
    if reply.invalid_tool_calls:
        return f"The arguments were not valid JSON. {wanted}"
    calls = [(call["name"], call["args"]) for call in reply.tool_calls] or _written_calls(reply.text, tools)
    if len(calls) != 1 or calls[0][0] not in tools:
        return wanted
    try:
        return tools[calls[0][0]].model_validate(calls[0][1])
    except ValidationError as error:
        return problems(error)


def _written_calls(text: str, tools: Mapping[str, type[Reply]]) -> list[tuple[str, Any]]:
    """The calls that JSON in a reply's text could be. Some servers ignore `tool_choice`, or have no tools."""
    start, end = text.find("{"), text.rfind("}") + 1
    try:
        written = json.loads(text[start:end])
        if (arguments := written.get("arguments", written.get("parameters"))) is not None:
            return [
                (str(written["name"]), json.loads(arguments) if isinstance(arguments, str) else arguments)
            ]
    except (ValueError, KeyError, RecursionError):
        return []
    named = [name for name in tools if name in text[:start] + text[end:]] or tools
    return [
        (name, written)
        for name in named
        if len(tools) == 1 or (written and written.keys() <= tools[name].model_fields.keys())
    ]


def problems(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
