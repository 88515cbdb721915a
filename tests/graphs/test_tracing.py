"""The real LangSmith client, sending to a loopback server."""

import email
import email.policy
import json
import os
import subprocess
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.fakes.chat_server import KEY, Status
from tests.graphs.samples import DESCRIBE, edit

TRACING_KEY = "lsv2-tracing-secret-0123456789"
TRACED = """
import sys
from pathlib import Path
from langchain_core.tracers.langchain import wait_for_all_tracers
from showtable.agent.settings import Settings
from showtable.graphs.run import run
from tests.graphs.samples import DOCUMENT, TOPIC, Painter
run(DOCUMENT, TOPIC, Settings(out_dir=Path(sys.argv[1]), **Painter().settings()))
wait_for_all_tracers()
"""


class _Collector(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.bodies.append(b"")
        self._answer({})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.bodies.append(body)
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        for part in email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts():
            _, run, *field = part.get_param("name", header="content-disposition").split(".")
            value = json.loads(part.get_payload(decode=True))
            self.server.runs[run] |= {field[0]: value} if field else value
        self._answer({})

    def _answer(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def traced(chat, tmp_path):
    """Runs the paper's loop in a new process, as tracing is set up once in each."""
    chat.script = [DESCRIBE, edit(), Status(401)]
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Collector)
    server.bodies, server.runs = [], defaultdict(dict)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def start(**variables):
        variables |= {
            "LANGSMITH_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "LANGSMITH_API_KEY": TRACING_KEY,
        }
        command = [sys.executable, "-c", TRACED, tmp_path]
        subprocess.run(
            command, env=os.environ | variables, cwd=Path(__file__).parents[2], check=True, timeout=120
        )
        return server

    yield start
    server.shutdown()
    server.server_close()


@pytest.mark.slow
def test_the_trace_has_the_expected_tree_and_no_key(traced):
    server = traced(LANGSMITH_TRACING="true")
    runs = sorted(server.runs.values(), key=lambda run: run["dotted_order"])
    tree = [
        "  " * run["dotted_order"].count(".") + run["name"] for run in runs if run["name"] != "after_reflect"
    ]
    assert tree == [
        "showtable",
        "  read",
        "  rewrite", "    openai:m",
        "  generate", "    generate_image", "      python:generate",
        "  reflect", "    openai:m",
        "  refine", "    edit_image", "      python:edit",
        "  reflect", "    openai:m",
        "  deliver",
    ]  # fmt: skip
    audits = [run["extra"]["metadata"] for run in runs if run["name"] == "reflect"]
    assert [(a["round"], a["engine"], a["findings"]) for a in audits] == [
        (0, "diffusion", ["Fault 0."]),
        (1, "diffusion", []),
    ]
    assert audits[0]["usage"]["input_tokens"] == 100
    assert all("data:image/jpeg" in json.dumps(run["outputs"]) for run in runs if run["run_type"] == "tool")
    assert runs[0]["outputs"]["figure"]["status"] == "unchecked"
    assert any("rejected the key" in (run.get("error") or "") for run in runs)
    assert not any(key.encode() in body for body in server.bodies for key in (KEY, TRACING_KEY))


@pytest.mark.slow
def test_nothing_is_sent_unless_tracing_is_on(traced):
    assert traced().bodies == []
