import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest

from showtable.agent.settings import Settings
from showtable.app.server import application, listen, server_for
from showtable.app.store import Store

FRUIT = "Fruit\tCrates\nApples\t120\nPears\t85\nPlums\t40\nFigs\t12\n"


class Running:
    """The editor on a free port, and the questions that its page asks."""

    def __init__(self, store, port):
        self.store, self.port = store, port
        self.url = f"http://127.0.0.1:{port}/{store.token()}/"
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def ask(self, path, **question):
        return self.http.post(f"api/{path}", json=question).raise_for_status().json()

    def upload(self, data, name="fruit.tsv", kind="table"):
        return self.http.post(f"api/upload/{kind}", params={"name": name}, content=data).json()

    def work(self, table=FRUIT, name="fruit.tsv", **fields):
        return self.upload(table, name) | fields

    def changed(self, work, /, **change):
        return self.ask("change", work=work, change=change)

    def download(self, work, format):
        return self.http.post("api/download", json={"work": work, "format": format}).content


@pytest.fixture
def serving(tmp_path):
    @contextmanager
    def serve(port=0, **settings):
        store = Store(tmp_path / "kept")
        with listen(port) as listener:
            running = Running(store, listener.getsockname()[1])
            server = server_for(application(store, Settings(**settings), running.port))
            (thread := threading.Thread(target=server.run, args=([listener],))).start()
            try:
                with running.http:
                    yield running
            finally:
                server.should_exit = True
                thread.join()

    return serve


@pytest.fixture
def app(serving):
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    from showtable.bench.speed.editor import chromium

    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright, chromium(playwright) as launched:
        yield launched


@pytest.fixture
def tab(browser):
    """Opens a tab. The test fails if any tab logs an error or asks for anything but the editor."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, permissions=["clipboard-read", "clipboard-write"]
    )
    complaints = []

    def open(app):
        page = context.new_page()
        page.on("console", lambda said: said.type in ("error", "warning") and complaints.append(said.text))
        page.on("pageerror", complaints.append)
        own = app.url, "data:", "blob:"
        page.on("request", lambda asked: asked.url.startswith(own) or complaints.append(asked.url))
        page.goto(app.url)
        return page

    yield open
    context.close()
    assert not complaints
