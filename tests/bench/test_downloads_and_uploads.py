"""Downloads and LangSmith, against loopback servers; AQ, on a tiny encoder."""

import hashlib
import json
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from showtable.bench import aesthetic, download
from showtable.cli import main


@contextmanager
def serving(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = answer(self.command, self.path, body)
            data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            self.send_response(404 if reply is None else 200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        do_POST = do_PATCH = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_download_saves_the_tables_and_refuses_a_changed_head(tmp_path, monkeypatch, capsys):
    hub = pytest.importorskip("huggingface_hub")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    encoders = []
    monkeypatch.setattr(hub, "snapshot_download", lambda name, **_: encoders.append(name))
    with serving(lambda _, path, __: path.encode()) as url:
        monkeypatch.setattr(download, "TABLES_URL", f"{url}/tables")
        monkeypatch.setattr(download, "HEAD_URL", f"{url}/head")
        assert main(["bench", "download"]) == 1
        assert "checksum differs" in capsys.readouterr().err
        assert [path.read_text() for path in (tmp_path / "showtable").iterdir()] == ["/tables"]

        monkeypatch.setattr(download, "HEAD_SHA256", hashlib.sha256(b"/head").hexdigest())
        assert main(["bench", "download", "--only", "aesthetic"]) == 0
    assert (download.head_path().read_text(), encoders) == ("/head", [aesthetic.ENCODER])


class LangSmith:
    def __init__(self):
        self.dataset, self.examples, self.posts = None, [], []

    def __call__(self, method, url, body):
        path = urlsplit(url).path
        stamps = {
            "id": str(uuid.uuid4()),
            "created_at": "2027-01-01T00:00:00",
            "tenant_id": str(uuid.uuid4()),
        }
        if method == "GET":
            lists = {
                "/datasets": [self.dataset] if self.dataset else [],
                "/examples": self.examples,
                "/sessions": [],
            }
            return lists.get(path, {"version": "0.1"} if path == "/info" else None)
        self.posts.append((path, body))
        if path == "/datasets":
            self.dataset = stamps | json.loads(body)
            return self.dataset
        if path == "/examples/bulk":
            self.examples += [stamps | example for example in json.loads(body)]
            return self.examples
        if path.startswith("/sessions"):
            return stamps | {"reference_dataset_id": self.dataset["id"]} | json.loads(body)
        return {}


def test_scores_become_a_langsmith_experiment_on_one_shared_dataset(bench, blanks, monkeypatch):
    with serving(service := LangSmith()) as url:
        monkeypatch.setenv("LANGSMITH_ENDPOINT", url)
        monkeypatch.setenv("LANGSMITH_API_KEY", "test")
        pytest.importorskip("langsmith.utils").get_env_var.cache_clear()
        bench("score", "--images", blanks, "--judge", "ocr")
        assert not service.posts
        for _ in range(2):
            status, result, err = bench(
                "score", "--images", blanks, "--judge", "ocr", "--langsmith", "blank", "--json"
            )
    assert (status, result["DA"]) == (0, 0)
    assert "LangSmith experiment: blank-" in err
    assert sorted(example["inputs"]["topic"] for example in service.examples) == [
        "Fruit sold",
        "Ways to work",
    ]
    sent = b"".join(body for _, body in service.posts)
    assert b"data:image/jpeg" in sent
    feedback = [json.loads(body) for path, body in service.posts if path == "/feedback"]
    assert sorted((item["key"], item["score"]) for item in feedback) == [("DA", 0)] * 6 + [("TR", 0)] * 6


def test_aq_is_only_computed_when_asked_for_and_never_downloads(bench, blanks, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    status, _, err = bench("score", "--images", blanks, "--aq")
    assert status == 2
    assert "showtable bench download" in err


@pytest.mark.torch
def test_aq_is_the_heads_output_on_the_unit_embedding_averaged_over_pages(
    bench, blanks, tmp_path, monkeypatch
):
    import torch
    from transformers import SiglipVisionConfig, SiglipVisionModel

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    encoder = SiglipVisionModel(SiglipVisionConfig(image_size=384, patch_size=96, **sizes))
    encoder.to(torch.bfloat16).eval().save_pretrained(tmp_path / "encoder")
    monkeypatch.setattr(aesthetic, "ENCODER", str(tmp_path / "encoder"))
    white = (
        encoder(pixel_values=torch.ones(1, 3, 384, 384, dtype=torch.bfloat16)).pooler_output.float().detach()
    )
    # This head gives 1, plus 4 times the cosine with a white page.
    torch.save({"weight": 4 * white / white.norm(), "bias": torch.ones(1)}, tmp_path / "head.pth")
    (blanks / "1.png").unlink()
    (blanks / "2.p2.png").write_bytes((blanks / "2.png").read_bytes())
    _, result, _ = bench("score", "--images", blanks, "--aq", tmp_path / "head.pth", "--json")
    assert (result["AQ"], result["DA"]) == (pytest.approx(5 / 2, abs=0.02), None)
