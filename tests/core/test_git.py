"""Fetching from a static host, and from one that never responds, on loopback."""

import shutil
import socket
import ssl
import subprocess
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from drill.core import git
from drill.core.errors import DrillError

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("git") and shutil.which("openssl")), reason="needs git and openssl"
    ),
]


@pytest.fixture(autouse=True)
def disable_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_a_static_host_is_cloned_in_full(tmp_path, monkeypatch):
    Path("course").mkdir()
    Path("course/b.yaml").write_text("bank: b")
    for command in (
        "git -C course init",
        "git -C course add .",
        "git -C course -c user.name=t -c user.email=t@example.org commit -m First",
        "git clone --bare course course.git",
        "git -C course.git update-server-info",
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
        " -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1",
    ):
        subprocess.run(command.split(), check=True, capture_output=True)
    monkeypatch.setenv("GIT_SSL_CAINFO", str(tmp_path / "cert.pem"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            url = f"https://127.0.0.1:{server.server_port}/course.git"
            git.fetch_repository(url, tmp_path / "files", tmp_path / "scratch")
        finally:
            server.shutdown()
    assert [file.name for file in Path("files").iterdir()] == ["b.yaml"]


def test_an_unresponsive_host_times_out(tmp_path, monkeypatch):
    monkeypatch.setattr(git, "IDLE_TIMEOUT_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"https://127.0.0.1:{server.getsockname()[1]}/course.git"
        with pytest.raises(DrillError, match="received nothing for 1 seconds"):
            git.fetch_repository(url, tmp_path / "files", tmp_path / "scratch")
