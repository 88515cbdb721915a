"""`langgraph dev` on loopback, for as long as it is being timed."""

import http.client
import json
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from showtable.bench.speed.clock import finish, start
from showtable.tools.errors import ShowTableError

STARTING_SECONDS = 120


@dataclass
class Server:
    port: int
    peak: float = 0
    """Known once it has stopped."""

    def draw(self, table: str, topic: str) -> None:
        body = json.dumps({"assistant_id": "showtable", "input": {"table": table, "topic": topic}})
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.request("POST", "/runs/wait", body, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            opening = reply.read(200)
            while reply.read(65536):  # a piece at a time, to keep this process small
                pass
        if not opening.lstrip().startswith(b'{"figure":{'):  # blank lines keep a long wait alive
            raise ShowTableError(f"The server drew nothing: {opening!r}")


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    config = {"dependencies": ["."], "graphs": {"showtable": "showtable.graphs.studio:graph"}}
    (folder / "langgraph.json").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server(probe.getsockname()[1])
    options = "--no-browser", "--no-reload", "--host", "127.0.0.1", "--port", str(server.port)
    process = start([sys.executable, "-m", "langgraph_cli", "dev", *options], folder)
    try:
        deadline = time.monotonic() + STARTING_SECONDS
        while not _listening(server.port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise ShowTableError(
                    f"langgraph dev did not start: {(folder / 'output.log').read_text()[-300:]}"
                )
            time.sleep(0.2)
        yield server
    finally:
        if process.returncode is None:
            process.terminate()
            server.peak = finish(process)


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
