"""Chat models: loading one, and getting a typed reply from it or a failure of one clear line."""

import base64
import io
import json
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.outputs import ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from PIL import Image
from pydantic import BaseModel, ValidationError

from showtable.agent.usage import Usage
from showtable.tools.errors import InputError
from showtable.tools.services import (
    KEY_VARIABLES,
    TIMEOUT,
    ServiceError,
    api_key,
    call_service,
    redact,
    refusal,
)

DEFAULT_MODELS = {"openai": "gpt-6.2-sol", "google": "gemini-3.8-flash"}
SERVER_VARIABLES = {"openai": "OPENAI_BASE_URL", "google": "GOOGLE_GEMINI_BASE_URL"}

Reply = TypeVar("Reply", bound=BaseModel)


class BadReply(ServiceError):
    """A model answered, but not in the form asked for."""

    def __init__(self, message: str, nearest: BaseModel | str = "") -> None:
        super().__init__(redact(message))
        self.nearest = nearest
        """What it did send: a well-formed call that was at fault, or else its prose."""


def is_chat_model(spec: str) -> bool:
    return spec.partition(":")[0] in DEFAULT_MODELS


def chat_model(spec: str, timeout: float = TIMEOUT) -> BaseChatModel:
    """The model for `openai:NAME` or `google:NAME`. A provider alone means its default model."""
    if not is_chat_model(spec):
        raise InputError(f"{redact(spec)!r} is not a chat model. Use openai:NAME or google:NAME.")
    provider, _, name = spec.partition(":")
    if "," in name:  # or `,url=`, as an image model takes it, would send the table to the provider
        raise InputError(
            f"A chat model takes no options. For a server of your own, set {SERVER_VARIABLES[provider]}."
        )
    server = os.environ.get(SERVER_VARIABLES[provider]) or None
    keyless = server and not any(map(os.environ.get, KEY_VARIABLES[provider]))  # as local servers are
    key = "none" if keyless else api_key(provider)
    return _connect(provider, name or DEFAULT_MODELS[provider], server, key, timeout)


@lru_cache(maxsize=16)
def _connect(provider: str, name: str, server: str | None, key: str, timeout: float) -> BaseChatModel:
    # The SDKs' own retries are off, so that `call_service` is the only layer that retries.
    options: dict[str, Any] = {"max_retries": 1}
    if provider == "openai":
        compatible = server and not server.startswith("https://api.openai.com/")
        options = {"max_retries": 0, "use_responses_api": False if compatible else None}
    return _guarded_class(provider)(
        name=f"{provider}:{name}",
        model=name,
        base_url=server,
        api_key=key,
        timeout=timeout,
        disable_streaming=True,
        tags=["nostream"],  # keeps our replies out of a host graph's message stream
        **options,
    )


@cache
def _guarded_class(provider: str) -> Callable[..., BaseChatModel]:
    base: Any
    if provider == "openai":
        from langchain_openai import ChatOpenAI as base
    else:
        from langchain_google_genai import ChatGoogleGenerativeAI as base

    class Chat(base):  # type: ignore[misc]
        """Failures are handled here, under the callbacks, so that a quoted key never reaches a trace."""

        def _generate(self, *args: Any, **kwargs: Any) -> ChatResult:
            try:
                result: ChatResult = call_service(self.name, partial(super()._generate, *args, **kwargs))
            except (ValueError, TypeError, LookupError, AttributeError) as error:
                why = _problems(error) if isinstance(error, ValidationError) else error
                raise BadReply(f"{self.name} sent an unreadable reply: {why}") from None
            if not result.generations:
                raise BadReply(f"{self.name} sent an empty reply.")
            return result

        def _create_chat_result(self, response: Any, *args: Any, **kwargs: Any) -> Any:
            """Some OpenAI-compatible servers send a call's arguments as an object, not as JSON text."""
            for choice in getattr(response, "choices", None) or ():
                for call in choice.message.tool_calls or ():
                    if isinstance(call.function.arguments, dict):
                        call.function.arguments = json.dumps(call.function.arguments)
            return super()._create_chat_result(response, *args, **kwargs)

    return Chat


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
    return {"type": "function", "function": convert_to_openai_tool(schema)["function"] | {"name": name}}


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
    try:
        if reply.invalid_tool_calls:
            return f"The arguments were not valid JSON. {wanted}"
        if len(reply.tool_calls) == 1 and reply.tool_calls[0]["name"] in tools:
            return tools[reply.tool_calls[0]["name"]].model_validate(reply.tool_calls[0]["args"])
        text = reply.text
        if len(tools) == 1 and not reply.tool_calls and "{" in text:
            # A server without tool calling can still write the JSON, when there is no tool to choose.
            return next(iter(tools.values())).model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError as error:
        return _problems(error)
    return wanted


def _problems(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
