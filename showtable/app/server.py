"""The editor over HTTP, on this machine only."""

import mimetypes
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, get_type_hints

import uvicorn
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from showtable.agent.settings import Settings
from showtable.app import out, wishes
from showtable.app.editor import LARGEST_LOGO, Editor
from showtable.app.guard import Guard
from showtable.app.messages import plainly
from showtable.app.routes import QUESTIONS
from showtable.app.store import Store
from showtable.tools.errors import ShowTableError
from showtable.tools.tables.limits import MAX_BYTES
from showtable.tools.vector.scene.icons import icon_svg
from showtable.tools.vector.text.fonts import package_folder

PAGE = Path(__file__).parent / "page"
LIMITS = {"table": MAX_BYTES, "logo": LARGEST_LOGO, "work": 70 * 2**20, "question": 2 * 2**20}
"""Bytes. A work file holds its table in base 64, which takes a third more room."""
_FONTS = {"text": "inter", "display": "fraunces"}

mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise


def application(store: Store, settings: Settings, port: int) -> ASGIApp:
    editor = Editor(store)

    def asking(answer: Callable[[Editor, Any], Any]) -> Callable[[Request], Awaitable[Response]]:
        kind = list(get_type_hints(answer).values())[1]

        async def endpoint(request: Request) -> Response:
            asked = kind.model_validate_json(await _body(request, "question"))
            reply = await run_in_threadpool(answer, editor, asked)
            return reply if isinstance(reply, Response) else _json(reply)

        return endpoint

    async def hello(_: Request) -> Response:
        return _json({"limits": LIMITS, "suffix": out.SUFFIX, "model": wishes.destination(settings)})

    async def upload(request: Request) -> Response:
        takers: dict[str, Callable[[bytes], object]] = {
            "table": lambda data: editor.take_table(request.query_params.get("name", ""), data),
            "logo": editor.take_logo,
            "work": lambda data: out.opened(editor, data),
        }
        if (kind := request.path_params["kind"]) not in takers:
            raise HTTPException(404)
        return _json({kind: await run_in_threadpool(takers[kind], await _body(request, kind))})

    async def wish(request: Request) -> Response:
        asked = wishes.Wish.model_validate_json(await _body(request, "question"))
        return StreamingResponse(wishes.rounds(editor, settings, asked), media_type="application/x-ndjson")

    routes = [
        *(Route(f"/api/{answer.__name__}", asking(answer), methods=["POST"]) for answer in QUESTIONS),
        Route("/api/hello", hello, methods=["POST"]),
        Route("/api/upload/{kind}", upload, methods=["POST"]),
        Route("/api/wish", wish, methods=["POST"]),
        Route("/fonts/{name}.ttf", _font),
        Route("/icons/{name}.svg", _icon),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((ShowTableError, ValidationError, ClientDisconnect), _refusal)
    token = store.token()
    return Guard(
        Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers), port, token
    )


def server_for(app: ASGIApp) -> uvicorn.Server:
    """It keeps no log of requests, whose paths hold the token."""
    options: dict[str, Any] = {"ws": "none", "lifespan": "off", "proxy_headers": False}
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1, **options))


def listen(port: int) -> socket.socket:
    listener = socket.create_server(("127.0.0.1", port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer may wait 40 ms
    return listener


async def _body(request: Request, kind: str) -> bytes:
    """Refused by its stated length before any is read, or else as soon as it passes the limit."""
    too_large = HTTPException(413, f"The limit is {LIMITS[kind] >> 20} MB.")
    if int(request.headers.get("content-length", 0)) > LIMITS[kind]:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        if len(body) + len(chunk) > LIMITS[kind]:
            raise too_large
        body += chunk
    return bytes(body)


def _json(answer: object) -> Response:
    return Response(to_json(answer), media_type="application/json")


async def _refusal(_: Request, error: Exception) -> Response:
    """An ordinary answer, for the page to show beside the control."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "request")
        return _json({"error": f"{field.capitalize()}: {first['msg']}."})
    return _json({"error": plainly(str(error))})


def _font(request: Request) -> Response:
    if not (family := _FONTS.get(request.path_params["name"])):
        raise HTTPException(404)
    files = (package_folder(f"fontpkg_{family}") / "files").glob("*.ttf")
    return FileResponse(next(file for file in files if "Italic" not in file.name))


def _icon(request: Request) -> Response:
    if not (svg := icon_svg(f"lucide:{request.path_params['name']}")):
        raise HTTPException(404)
    return Response(svg, media_type="image/svg+xml")
