"""Gemini's image models."""

import math
import re

from google import genai
from google.genai import types
from PIL.Image import Image
from pydantic import ValidationError

from showtable.tools.diffusion import hosted
from showtable.tools.diffusion.pictures import Size, png_bytes
from showtable.tools.diffusion.roles import Request
from showtable.tools.errors import ShowTableError
from showtable.tools.services import Repeat, api_key, call_service, refusal

# The shapes that every Gemini image model takes.
_SHAPES = ((1, 1), (2, 3), (3, 2), (3, 4), (4, 3), (4, 5), (5, 4), (9, 16), (16, 9), (21, 9))
_ONLY_1K = re.compile(r"-lite\b|gemini-2\.")  # The Lite tier, and the generation before sizes were offered.
_BLOCKS = ("SAFETY", "PROHIBITED", "BLOCKLIST", "RECITATION", "SPII")


class GeminiPainter:
    most_at_once = 1

    def __init__(self, model: str, timeout: float) -> None:
        self.name = f"google:{model}"
        self._model = model
        http = types.HttpOptions(timeout=math.ceil(timeout * 1000))  # Without retry_options it tries once.
        self._client = genai.Client(api_key=api_key("google"), http_options=http)

    def prompt_overflow(self, prompt: str) -> None:
        return None  # The service refuses a prompt past its context; it does not cut it.

    def paint(self, request: Request) -> list[Image]:
        parts = [types.Part.from_text(text=request.prompt)]
        if request.source is not None:
            parts.insert(0, types.Part.from_bytes(data=png_bytes(request.source), mime_type="image/png"))
        large = request.size[0] * request.size[1] > 1024**2 and not _ONLY_1K.search(self._model)
        config = types.GenerateContentConfig(
            response_modalities=["TEXT", "IMAGE"],
            image_config=types.ImageConfig(
                aspect_ratio=_shape(request.size),
                image_size="2K" if large else None,  # Every model's default is 1K.
            ),
            seed=request.seed % hosted.SEEDS,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )

        def send() -> types.GenerateContentResponse:
            content = types.Content(role="user", parts=parts)
            try:
                return self._client.models.generate_content(
                    model=self._model, contents=content, config=config
                )
            except ValidationError as error:
                raise hosted.no_picture(self.name, "a malformed reply") from error

        reply = call_service(self.name, send, repeat=Repeat.FAILED)
        # A thinking model also returns the sketches that it made on the way.
        pictures = [
            part.inline_data.data
            for part in reply.parts or []
            if part.inline_data and part.inline_data.data and not part.thought
        ]
        if not pictures:
            raise self._why_empty(reply)
        images = [hosted.open_picture(self.name, pictures[-1])]
        usage = reply.usage_metadata or types.GenerateContentResponseUsageMetadata()
        model = reply.model_version or self._model
        hosted.credit(images, model, usage.prompt_token_count, usage.candidates_token_count)
        return images

    def _why_empty(self, reply: types.GenerateContentResponse) -> ShowTableError:
        if reply.prompt_feedback and reply.prompt_feedback.block_reason:
            return refusal(self.name, reply.prompt_feedback.block_reason.value)
        finish = reply.candidates[0].finish_reason if reply.candidates else None
        if finish is None:
            return hosted.no_picture(self.name)
        if any(word in finish.value for word in _BLOCKS):
            return refusal(self.name, finish.value)
        return hosted.no_picture(self.name, f"it stopped with {finish.value}")


def _shape(size: Size) -> str:
    across, down = min(_SHAPES, key=lambda shape: abs(math.log(shape[0] * size[1] / (shape[1] * size[0]))))
    return f"{across}:{down}"
