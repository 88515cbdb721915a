"""A loopback server that speaks the image protocols of OpenAI, Gemini and DashScope.

    with ImageServer() as server:
        server.script(429, "blocked")            # the next two submissions; later ones succeed
        generator = load_generator(server.spec("openai"))

A step is an HTTP status, "hang", "drop", "blocked", "empty", "garbage", "html", a JSON body, a pair of
status and body, a PIL image to return or None to succeed.
`server.paint` makes the other pictures.
"""

import base64
import email
import email.policy
import json
import os
import threading
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from unittest import mock

from PIL import Image

KEY = "image-secret-0123456789"
_WAN_CODES = {401: "InvalidApiKey", 404: "ModelNotExist", 429: "Throttling.RateQuota", 500: "InternalError"}


@dataclass
class Submission:
    provider: str
    path: str
    headers: dict
    body: dict
    prompt: str
    size: tuple[int, int]
    count: int
    source: Image.Image | None


class ImageServer:
    def __init__(self, paint=None):
        self.paint = paint or (lambda request: Image.new("RGB", request.size, "steelblue"))
        self.requests: list[Submission] = []
        self.polls = deque()
        """Steps for DashScope's task polls; also "running"."""
        self.downloads = deque()
        self.retry_after = None
        self.links_only = False
        """Answer the OpenAI protocol with links, as SGLang does by default."""
        self._steps = deque()
        self._files = {}
        self._tasks = {}
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.fake = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self._environment = mock.patch.dict(
            os.environ,
            DASHSCOPE_BASE_URL=f"{self.url}/api/v1",
            DASHSCOPE_API_KEY=KEY,
            IMAGE_SERVER_API_KEY=KEY,
        )

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        self._environment.start()
        return self

    def __exit__(self, *exception):
        self._environment.stop()
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *steps):
        self._steps.extend(steps)

    def spec(self, provider="openai", model=""):
        """The setting that names this server."""
        if provider == "google":
            os.environ.update(GOOGLE_GEMINI_BASE_URL=self.url, GOOGLE_API_KEY=KEY)
        return f"{provider}:{model}" + (f",url={self.url}/v1" if provider == "openai" else "")

    def _link(self, data):
        path = f"/files/{len(self._files)}.png"
        self._files[path] = data
        return path


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_POST(self):
        fake = self.server.fake
        request = self._submission(self.rfile.read(int(self.headers["Content-Length"])))
        fake.requests.append(request)
        step = _next(fake._steps)
        if self._failed(step, request.provider):
            return
        if step in ("blocked", "empty"):
            pictures = []
        elif step == "garbage":
            pictures = [b"not a picture"]
        else:
            pictures = [_png(step or fake.paint(request)) for _ in range(request.count)]
        getattr(self, f"_answer_{request.provider}")(request, pictures, step == "blocked")

    def do_GET(self):
        fake = self.server.fake
        if self.path in fake._files:
            if not self._failed(_next(fake.downloads), "wan"):
                self._send(200, fake._files[self.path], "image/png")
            return
        task = self.path.rpartition("/")[2]
        step = _next(fake.polls)
        if self._failed(step, "wan"):
            return
        output = {"task_status": "SUCCEEDED", "results": [{"url": url} for url in fake._tasks[task]]}
        if step == "running":
            output = {"task_status": "RUNNING"}
        elif step == "blocked":
            output = {
                "task_status": "FAILED",
                "code": "DataInspectionFailed",
                "message": "Output is unsuitable.",
            }
        self._json(200, {"request_id": "r", "output": {"task_id": task, **output}})

    def _submission(self, raw):
        headers = {name.lower(): value for name, value in self.headers.items()}
        source = None
        if headers["content-type"].startswith("multipart/"):
            head = f"Content-Type: {headers['content-type']}\r\n\r\n".encode()
            parts = email.message_from_bytes(head + raw, policy=email.policy.HTTP).iter_parts()
            fields = {
                p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in parts
            }
            source = fields.pop("image")
            body = {name: value.decode() for name, value in fields.items()}
        else:
            body = json.loads(raw)
        if "/images/" in self.path:
            provider, prompt, count = "openai", body["prompt"], int(body.get("n", 1))
            size = body["size"].split("x")
        elif ":generateContent" in self.path:
            parts = body["contents"][0]["parts"]
            provider, prompt, count = "google", parts[-1]["text"], 1
            wanted = body["generationConfig"].get("imageConfig", {})
            across, down = map(int, wanted.get("aspectRatio", "1:1").split(":"))
            size = (1024 * across // down, 1024)
            source = base64.urlsafe_b64decode(parts[0]["inlineData"]["data"]) if len(parts) > 1 else None
        else:
            provider, prompt, count = "wan", body["input"]["prompt"], body["parameters"].get("n", 4)
            size = body["parameters"]["size"].split("*")
            if "images" in body["input"]:
                source = base64.b64decode(body["input"]["images"][0].partition(",")[2])
        picture = source and Image.open(BytesIO(source))
        return Submission(provider, self.path, headers, body, prompt, tuple(map(int, size)), count, picture)

    def _answer_openai(self, request, pictures, blocked):
        if blocked:
            return self._json(
                400, {"error": {"code": "moderation_blocked", "message": "Rejected for safety."}}
            )
        if self.server.fake.links_only:
            data = [{"url": self.server.fake._link(picture)} for picture in pictures]
        else:
            data = [{"b64_json": base64.b64encode(picture).decode()} for picture in pictures]
        return self._json(
            200, {"created": 1, "data": data, "usage": {"input_tokens": 7, "output_tokens": 90}}
        )

    def _answer_google(self, request, pictures, blocked):
        if blocked:
            return self._json(200, {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})
        sketch = {**_inline(_png(Image.new("RGB", (8, 8), "magenta"))), "thought": True}
        parts = [{"text": "Here it is."}, *map(_inline, pictures), sketch]
        candidate = {
            "content": {"role": "model", "parts": parts},
            "finishReason": "STOP" if pictures else "NO_IMAGE",
        }
        usage = {"promptTokenCount": 7, "candidatesTokenCount": 90}
        return self._json(
            200, {"candidates": [candidate], "modelVersion": "routed-model", "usageMetadata": usage}
        )

    def _answer_wan(self, request, pictures, blocked):
        fake = self.server.fake
        if request.headers.get("x-dashscope-async") != "enable":
            return self._json(
                403, {"code": "AccessDenied", "message": "Synchronous calls are not supported."}
            )
        if blocked:
            return self._json(400, {"code": "DataInspectionFailed", "message": "Input is unsuitable."})
        task = f"task-{len(fake._tasks)}"
        fake._tasks[task] = [fake.url + fake._link(picture) for picture in pictures]
        return self._json(200, {"request_id": "r", "output": {"task_id": task, "task_status": "PENDING"}})

    def _failed(self, step, provider):
        if step == "hang":
            self.server.fake._closing.wait(60)
        elif step == "html":
            self._send(200, b"<html>Sign in</html>", "text/html")
        elif isinstance(step, tuple):
            self._json(*step)
        elif isinstance(step, dict | list):
            self._json(200, step)
        elif isinstance(step, int):
            message = f"Status {step}\nfor the key {KEY}"  # Real servers quote keys back.
            if provider == "wan":
                self._json(step, {"code": _WAN_CODES.get(step, "Error"), "message": message})
            else:
                self._json(
                    step, {"error": {"code": step if provider == "google" else None, "message": message}}
                )
        else:
            return step == "drop"
        return True

    def _json(self, status, body):
        self._send(status, json.dumps(body).encode(), "application/json")

    def _send(self, status, data, kind):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        if status == 429 and self.server.fake.retry_after:
            self.send_header("Retry-After", self.server.fake.retry_after)
        self.end_headers()
        self.wfile.write(data)


def _next(steps):
    return steps.popleft() if steps else None


def _inline(data):
    return {"inlineData": {"mimeType": "image/png", "data": base64.b64encode(data).decode()}}


def _png(image):
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()
