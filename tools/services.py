"""Calling hosted models: the one layer that retries, and that turns a failure into one line."""

import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import TypeVar

from showtable.tools.errors import ShowTableError
from showtable.tools.providers import PROVIDERS

T = TypeVar("T")

ATTEMPTS = 4
FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0
TIMEOUT = 300.0
"""Seconds to wait for one reply."""

_SDK_ERRORS = (
    ("openai", "OpenAIError"),
    ("google.genai.errors", "APIError"),
    ("google.genai.errors", "UnknownApiResponseError"),
    ("dashscope.errors", "DashScopeError"),
    ("langchain_core.exceptions", "ModelError"),
    ("langchain_google_genai._common", "GoogleGenerativeAIError"),
    ("httpx", "HTTPError"),
    ("httpx2", "HTTPError"),
    ("huggingface_hub.errors", "XetDownloadError"),
    ("json", "JSONDecodeError"),
)
_REFUSED = "refused this content. Reword the topic or style, or name another model."
_KEY_SHAPES = re.compile(r"\b(?:sk-|AIza)[\w*.-]{8,}|(?<=://)[^/\s@]+(?=@)")
_BLOCKED = re.compile(r"moderation_blocked|content_policy|content_filter|DataInspectionFailed")
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key not valid|InvalidApiKey")
_RETIRED = re.compile(r"model_not_found|ModelNotExist|Model not exist", re.IGNORECASE)
_UNPAID = re.compile(r"insufficient_quota|billing_hard_limit|Arrearage")
# Gemini answers 429, with a wait of seconds, even where no such wait helps. The body says which quota.
_NO_QUOTA = re.compile(r"\blimit: 0\b")
_DAILY_QUOTA = re.compile(r"quotaId\W+\w*PerDay")
_RETRY_DELAY = re.compile(r"retryDelay\W+(\d+(?:\.\d+)?)s")


class ServiceError(ShowTableError):
    """A hosted model gave no usable answer."""


class SetupError(ServiceError):
    """The key, the account or the model's name is wrong: no retry or stand-in helps."""


class AccountError(SetupError):
    """The key is rejected, or its credit or quota is spent. Nothing more should be bought in this run."""


class Repeat(IntEnum):
    """After which failures a request may be sent again. Each level includes those before it."""

    UNSTARTED = 1
    """It was turned away or never arrived."""
    FAILED = 2
    """The service says that it failed, so it is not billed."""
    UNKNOWN = 3
    """The reply was lost: the work may have been done, and billed."""


def call_service(
    name: str,
    request: Callable[[], T],
    *,
    repeat: Repeat = Repeat.UNKNOWN,
    attempts: int = ATTEMPTS,
    key_variable: str = "",
) -> T:
    """Send `request` to the model `name` (PROVIDER:MODEL), with the SDK's own retries turned off."""
    attempt = 0
    while True:
        attempt += 1
        try:
            return request()
        except _sdk_errors() as error:
            mistake = _setup_mistake(error, key_variable or _key_variable(name))
            advice, level = _diagnose(error)
            detail, asked_wait = _detail(error), _retry_after(error)
        # Raised out here so that the SDK's exception, which may quote a key, is not chained into a trace.
        if mistake:
            kind, advice = mistake
            raise kind(f"{name} {advice} ({detail})")
        if level is None or level > repeat or attempt == attempts:
            if level and level > repeat:
                advice += " It was not sent again, as it may have been billed."
            tries = f", {attempt} attempts" if attempt > 1 else ""
            raise ServiceError(f"{name} {advice} ({detail}{tries})")
        backoff = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(1, 1.25)
        time.sleep(min(max(backoff, asked_wait), LONGEST_WAIT))


def download_errors(*others: type[Exception]) -> tuple[type[Exception], ...]:
    """What Hugging Face's libraries raise when a download fails. Their Xet client raises RuntimeError."""
    return OSError, RuntimeError, *_sdk_errors(), *others


def api_key(provider: str) -> str:
    """The provider's key, from the environment."""
    variables = PROVIDERS[provider].keys
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            return key
    raise AccountError(f"There is no key for {provider}. Set {variables[0]}.")


def refusal(name: str, reason: str) -> ServiceError:
    """The failure for a block that arrives as an ordinary reply."""
    return ServiceError(f"{name} {_REFUSED} ({redact(reason)})")


def redact(error: object) -> str:
    """Another program's words as one short line with no key in it: servers quote a rejected key back."""
    text = str(error)
    for variable, value in os.environ.items():
        if variable.endswith(("_KEY", "_TOKEN")) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), "[key]")
    return " ".join(_KEY_SHAPES.sub("[key]", text).split())[:300]


def _key_variable(name: str) -> str:
    provider = PROVIDERS.get(name.partition(":")[0])
    return provider.keys[0] if provider and provider.keys else "the key"


def _setup_mistake(error: BaseException, key_variable: str) -> tuple[type[SetupError], str] | None:
    text, status = _words(error), _status(error)
    if _BLOCKED.search(text):  # Some servers answer a refusal with 403.
        return None
    if status == 402 or _UNPAID.search(text):
        return AccountError, "has no credit left on this account. Check its billing."
    if status == 429 and _NO_QUOTA.search(text):
        return AccountError, "needs a paid plan: this key has no quota for it."
    if status == 429 and _DAILY_QUOTA.search(text):
        return AccountError, "has used up today's quota. Try again tomorrow, or raise the plan's limit."
    if status == 401 or _BAD_KEY.search(text):
        return AccountError, f"rejected the key. Check {key_variable}."
    if status == 403:
        return AccountError, "is not open to this key. Check the account's access and region."
    if status in (404, 410) or _RETIRED.search(text):
        return SetupError, "was not found; it may be retired. Name a current model."
    return None


def _diagnose(error: BaseException) -> tuple[str, Repeat | None]:
    """What to tell the user, and the level of `Repeat` at which another attempt is allowed."""
    kinds = " ".join(type(cause).__name__ for cause in _causes(error))
    status = _status(error)
    if _BLOCKED.search(_words(error)) or "Refusal" in kinds:
        return _REFUSED, None
    if "ContextOverflow" in kinds:
        return "cannot read so long a table. Use --top N or --columns.", None
    if status == 429:
        return "is rate limited. Wait, or run fewer at once.", Repeat.UNSTARTED
    if status in (408, 502, 504):
        return "did not answer. Try again later.", Repeat.UNKNOWN
    if status and status >= 500:
        return "is failing. Try again later.", Repeat.FAILED
    if status:
        return "rejected the request.", None
    if re.search(r"ConnectError|ConnectTimeout|PoolTimeout", kinds):
        return "cannot be reached. Check the network and the server's address.", Repeat.UNSTARTED
    if re.search(r"Timeout|Connection|ReadError|WriteError|RemoteProtocolError|IncompleteStream", kinds):
        return "did not answer. Try again later, or raise --timeout.", Repeat.UNKNOWN
    return "gave no usable reply. Check the model's name and the server's address.", None


def _sdk_errors() -> tuple[type[Exception], ...]:
    # Only an SDK that is already imported can have raised.
    found = (getattr(sys.modules.get(module), name, None) for module, name in _SDK_ERRORS)
    return tuple(error for error in found if error is not None)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _words(error: BaseException) -> str:
    return " ".join(f"{cause} {getattr(cause, 'code', '')}" for cause in _causes(error))


def _status(error: BaseException) -> int | None:
    for cause in _causes(error):
        response = getattr(cause, "response", None)
        for holder, field in ((cause, "status_code"), (cause, "code"), (response, "status_code")):
            status = getattr(holder, field, None)
            if isinstance(status, int) and status >= 400:
                return status
    return None


def _retry_after(error: BaseException) -> float:
    for cause in _causes(error):
        headers = getattr(getattr(cause, "response", cause), "headers", None) or {}
        if re.fullmatch(r"\d+(\.\d+)?", seconds := headers.get("retry-after", "")):
            return float(seconds)
    in_body = _RETRY_DELAY.search(_words(error))
    return float(in_body[1]) + 1 if in_body else 0.0  # Gemini rounds its wait down.


def _detail(error: BaseException) -> str:
    body = getattr(error, "body", None)
    said = body.get("message") if isinstance(body, dict) else None
    message = redact(said or getattr(error, "message", None) or error) or type(error).__name__
    status = _status(error)
    return f"HTTP {status}: {message}" if status else message
