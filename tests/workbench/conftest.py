"""A real WordPress on this computer's own address, made from Debian's packages, and a stand-in that misbehaves."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import keyring
import pytest
from keyring.backend import KeyringBackend

from tests.workbench.wordpress.server import NEEDS, is_installed, running_blog
from workbench.operations.keywords.wordpress.connecting import PASSWORD_VARIABLE


@pytest.fixture(scope="session")
def installed_blog():
    if not is_installed():
        pytest.skip(NEEDS)
    with running_blog() as blog:
        yield blog


@pytest.fixture
def blog(installed_blog, monkeypatch):
    """An empty site, with its editor's password in the environment."""
    installed_blog.clear()
    monkeypatch.setenv(PASSWORD_VARIABLE, installed_blog.passwords["editor"])
    return installed_blog


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password

    def delete_password(self, service, username):
        self.passwords.pop((service, username), None)


@pytest.fixture(autouse=True)
def kept_passwords(monkeypatch):
    """No test reads or changes the keyring of whoever runs it."""
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend := MemoryKeyring())
    return backend.passwords


@pytest.fixture
def stand_in():
    """A server that gives its `replies` in turn, and then repeats the last. None is no answer at all."""
    is_over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.passwords_seen += "Authorization" in self.headers
            reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
            if reply is None:
                is_over.wait()
                return
            status, body, headers = reply
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address, server.passwords_seen = f"http://127.0.0.1:{server.server_port}", 0
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        is_over.set()
        server.shutdown()
