import http.client
import socket
import subprocess
import sys
import threading

import httpx
import pytest

from showtable.app import routes, server


def test_the_page_may_load_nothing_from_elsewhere(app):
    reply = app.http.get("")
    assert "ShowTable" in reply.text
    assert reply.headers["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(app, headers):
    assert app.http.post("api/hello", headers={"Origin": f"http://127.0.0.1:{app.port}"}).status_code == 200
    assert app.http.post("api/hello", headers=headers).status_code == 403
    assert app.http.get("", headers=headers).status_code == 403


def test_nothing_is_served_without_the_token_and_there_is_no_socket(app):
    for path in "/", "/api/hello", "/é/", f"/{'0' * 32}/":
        assert app.http.get(f"http://127.0.0.1:{app.port}{path}").status_code == 403
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    assert (
        app.http.get("api/hello", headers=upgrade | {"Sec-WebSocket-Key": "a" * 22 + "=="}).status_code == 404
    )


def test_a_browser_cannot_name_a_file_or_a_model(app, tmp_path):
    (secret := tmp_path / "brand.toml").write_text('ground = "#000000"')
    work = app.work()
    for fields in (
        {"table": str(secret)},
        {"design": {"theme": str(secret)}},
        {"design": {"kit": str(secret)}},
        {"brand": {"logo": str(secret)}},
        {"brand": {"text_font": str(secret)}},
        {"model": "openai:any"},
        {"template": str(secret)},
    ):
        assert "error" in app.changed(work | fields)
        assert "error" in app.changed(work, work=fields)
    assert "No model" in app.ask("wish", work=work, text="darker")["error"]


def test_an_upload_stays_in_the_store_whatever_its_name(app):
    work = app.work(name="../../-$(x) it's.tsv")
    path = app.store.path(work["table"])
    assert (path.name, path.parents[2]) == ("__x_ it_s.tsv", app.store.folder)


def test_a_large_upload_is_refused_before_it_is_sent(app):
    connection = http.client.HTTPConnection("127.0.0.1", app.port, timeout=20)
    connection.putrequest("POST", f"/{app.store.token()}/api/upload/table")
    connection.putheader("Content-Length", str(51 * 2**20))
    connection.endheaders()
    reply = connection.getresponse()
    assert (reply.status, reply.read()) == (413, b"The limit is 50 MB.")
    connection.close()


def test_an_upload_of_no_stated_length_is_cut_off(app, monkeypatch):
    monkeypatch.setitem(server.LIMITS, "table", 100)
    assert app.http.post("api/upload/table", content=iter([b"a,b\n", b"x,1\n" * 50])).status_code == 413


def test_a_bad_file_is_named_and_not_kept(app):
    assert app.upload(b"%PDF-1.7", "report.pdf") == {"error": "report.pdf: This is a PDF, not a table."}
    assert "PNG or a JPEG" in app.upload(b"<svg/>", kind="logo")["error"]
    assert "damaged" in app.upload(b"{}", kind="work")["error"]
    assert not list((app.store.folder / "files").iterdir())


def test_a_slow_picture_blocks_no_other(app, monkeypatch):
    started, finish, view = threading.Event(), threading.Event(), routes.view.view

    def slowly(table, *rest):
        if table.name == "slow.tsv":
            started.set()
            assert finish.wait(60)
        return view(table, *rest)

    monkeypatch.setattr(routes.view, "view", slowly)
    (slow := threading.Thread(target=app.changed, args=(app.work(name="slow.tsv"),))).start()
    assert started.wait(60)
    assert "Apples" in app.changed(app.work())["view"]["alt"]
    assert slow.is_alive()
    finish.set()
    slow.join()


def test_the_command_prints_an_address_on_loopback(tmp_path):
    command = [sys.executable, "-m", "showtable", "app", "--port", "0", "--no-browser", "--folder", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert httpx.URL(address).host == "127.0.0.1"
            assert httpx.get(address, timeout=60, trust_env=False).status_code == 200
        finally:
            process.terminate()


def test_a_taken_port_and_a_missing_key_are_told_at_the_start(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = "app", "--no-browser", "--folder", tmp_path, "--port", taken.getsockname()[1]
        assert "--port 0 takes a free one" in command(*flags).err
        assert "OPENAI_API_KEY" in command(*flags, "--model", "openai:any").err
