"""Hugging Face's Hub at the edge of its real client. It serves one folder under any model's name."""

import hashlib
from contextlib import contextmanager

import huggingface_hub as hub
from huggingface_hub.utils import _http, httpx

COMMIT = "a" * 40


class Hub:
    def __init__(self, folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
        self.fetched = []
        """The weights that were asked for whole."""
        self.drops = False
        """Whether the connection drops while weights are sent."""

    def __call__(self, request):
        path = request.url.path
        if "/tree/" in path:
            entries = [
                {"type": "file", "path": name, "size": len(data), "oid": hashlib.sha1(data).hexdigest()}
                for name, data in self.files.items()
            ]
            return httpx.Response(200, json=entries)
        if path.startswith("/api/"):
            siblings = [{"rfilename": name, "size": len(data)} for name, data in self.files.items()]
            return httpx.Response(200, json={"id": "a/b", "sha": COMMIT, "siblings": siblings})
        name = path.partition("/resolve/")[2].partition("/")[2]
        if name not in self.files:
            return httpx.Response(404, headers={"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT})
        data = self.files[name]
        if name.endswith(".safetensors") and request.method == "GET" and "range" not in request.headers:
            self.fetched.append(name)
            if self.drops:
                raise httpx.RemoteProtocolError("peer closed connection without sending complete body")
        headers = {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha1(data).hexdigest()}
        return httpx.Response(200, headers=headers, content=data)


@contextmanager
def serving(folder, cache, monkeypatch):
    fake = Hub(folder)
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(cache))
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    hub.set_client_factory(lambda: httpx.Client(transport=httpx.MockTransport(fake)))
    try:
        yield fake
    finally:
        hub.set_client_factory(_http.default_client_factory)
