"""OpenAI, and servers that speak its protocols."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from showtable.tools.diffusion.roles import Painter
from showtable.tools.diffusion.spec import Role


def chat(guarded: Callable[[type], Any], **arguments: Any) -> Any:
    """LangChain chooses between Responses and Chat Completions, by the model's name."""
    from langchain_openai import ChatOpenAI

    class Chat(ChatOpenAI):
        def _get_request_payload(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
            """With nothing stored, reasoning can be replayed only if it came back with the reply."""
            payload = super()._get_request_payload(*args, **kwargs)
            return payload | {"include": ["reasoning.encrypted_content"]} if "input" in payload else payload

        def _create_chat_result(self, response: Any, *args: Any, **kwargs: Any) -> Any:
            """Some compatible servers send a call's arguments as an object, not as JSON text."""
            for choice in getattr(response, "choices", None) or ():
                for call in choice.message.tool_calls or ():
                    if isinstance(call.function.arguments, dict):
                        call.function.arguments = json.dumps(call.function.arguments)
            return super()._create_chat_result(response, *args, **kwargs)

    return guarded(Chat)(max_retries=0, store=False, **arguments)


def painter(model: str, role: Role, options: dict[str, str], lora: Path | None, timeout: float) -> Painter:
    from showtable.tools.diffusion.openai_images import OpenAIPainter

    return OpenAIPainter(model, options, timeout)
