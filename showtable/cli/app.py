"""`showtable app`: the editor in the browser."""

import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from showtable.cli import loading
from showtable.cli.options import settings_from
from showtable.cli.parser import Parser
from showtable.cli.terminal import say
from showtable.tools.errors import InputError, require

USUAL_PORT = 8163


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="showtable app",
        description="Open the editor in your browser. It listens on this machine only, and needs no network.",
    )
    add = parser.add_argument
    add(
        "--port",
        metavar="N",
        type=int,
        help=f"where to listen ({USUAL_PORT}, or a free port if that is taken)",
    )
    add("--no-browser", action="store_true", help="only print the address")
    add("--folder", metavar="PATH", type=Path, help="where work is kept (your user's data folder)")
    add = parser.add_argument_group("wishes in plain words").add_argument
    add("--model", metavar="SPEC", help="openai:NAME or google:NAME")
    add("--max-rounds", metavar="N", type=int, help="edits after the first draft (3)")
    add("--timeout", metavar="SECONDS", type=float, help="how long to wait for the model (300)")
    add("--config", metavar="FILE", help="these settings in TOML; flags and SHOWTABLE_* win over it")
    args = parser.parse_args(argv)

    with loading():
        for module in "starlette", "uvicorn":
            require(module, "app")
        folder = args.folder or require("platformdirs", "app").user_data_path("showtable", appauthor=False)
        from showtable.app.server import application, server_for
        from showtable.app.store import Store

        settings = settings_from(args)
        if settings.model:  # a wrong name or a missing key is told now; nothing is sent
            from showtable.agent.chat import chat_model

            chat_model(settings.model, settings.timeout)

    store = Store(folder)
    with _listener(args.port) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        server = server_for(application(store, settings, port))
        print(address := f"http://127.0.0.1:{port}/{store.token()}/", flush=True)
        say(f"The editor is running, and keeps your work in {store.folder}. Ctrl-C stops it.")
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])
    return 0


def _listener(port: int | None) -> socket.socket:
    """The usual port lets a tab that was left open find the editor again."""
    from showtable.app.server import listen

    try:
        return listen(USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0)
        raise InputError(f"Cannot listen on port {port}: {error}. --port 0 takes a free one.") from None
