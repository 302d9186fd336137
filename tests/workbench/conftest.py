"""A real WordPress on this computer's own address, made from Debian's packages, and a stand-in that misbehaves."""

import getpass
import html
import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2
import keyring
import pytest
from keyring.backend import KeyringBackend

from workbench.operations.keywords.wordpress.connecting import PASSWORD_VARIABLE

SCRIPT = Path(__file__).parent / "wordpress" / "site.php"
NEEDS = "needs Debian's wordpress, mariadb-server, php-cli, php-mysql, php-mbstring and php-xml"


class Blog:
    """What a person does in the site's dashboard."""

    def __init__(self, address, passwords, folder):
        self.address, self.passwords, self.folder = address, passwords, folder
        self.client = httpx2.Client(timeout=120, trust_env=False)

    def call(self, method, route, body=None, user="editor", **query):
        parameters = {"rest_route": f"/wp/v2/{route}", **query}
        reply = self.client.request(
            method, self.address, params=parameters, json=body, auth=(user, self.passwords[user])
        )
        return reply.raise_for_status().json()

    def tags(self):
        return {html.unescape(tag["name"]): tag for tag in self.call("GET", "tags", per_page=100)}

    def ids(self, names):
        known = self.tags()
        return [(known.get(name) or self.call("POST", "tags", {"name": name}))["id"] for name in names]

    def write(self, title, tags=(), content=None, user="editor", **fields):
        content = content or f"The council of the town has spoken about this again: {title}."
        body = {"title": title, "content": content, "tags": self.ids(tags), "status": "publish", **fields}
        return self.call("POST", "posts", body, user, unfiltered=1)

    def edit(self, post, tags=None, **fields):
        self.call("POST", f"posts/{post['id']}", fields if tags is None else {"tags": self.ids(tags), **fields})

    def posts(self):
        return self.call("GET", "posts", status="any", context="edit", per_page=100)

    def tagged(self):
        names = {tag["id"]: name for name, tag in self.tags().items()}
        return {post["title"]["raw"]: {names[id_] for id_ in post["tags"]} for post in self.posts()}

    def texts(self):
        fields = ("title", "content", "excerpt")
        return {post["id"]: [post["status"], *(post[field]["raw"] for field in fields)] for post in self.posts()}

    def clear(self):
        (self.folder / "rewriting").unlink(missing_ok=True)
        for kind, query in (("posts", {"status": "any,trash"}), ("tags", {})):
            for item in self.call("GET", kind, per_page=100, _fields="id", **query):
                self.call("DELETE", f"{kind}/{item['id']}", force="true")


@pytest.fixture(scope="session")
def installed_blog():
    php, database = (shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") for name in ("php", "mariadbd"))
    has_modules = "exit(function_exists('mysqli_connect') && function_exists('utf8_encode') ? 0 : 1);"
    if not (php and database and Path("/usr/share/wordpress").is_dir()) or subprocess.call([php, "-r", has_modules]):
        pytest.skip(NEEDS)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # a socket's path has to be short
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        environment = os.environ | {"SITE_FOLDER": str(folder), "SITE_ADDRESS": f"http://127.0.0.1:{port}"}

        def launch(ready, *command):
            """Each server says in its log when it is ready."""
            log = folder / f"{Path(command[0]).name}.log"
            output = stack.enter_context(log.open("w"))
            server = stack.enter_context(subprocess.Popen(command, env=environment, stdout=output, stderr=output))
            stack.callback(server.kill)
            for _ in range(1_200):
                if ready in log.read_text() or server.poll() is not None:
                    break
                time.sleep(0.1)
            assert ready in log.read_text(), log.read_text()

        (folder / "data" / "site").mkdir(parents=True)
        places = f"--datadir={folder}/data", f"--socket={folder}/socket", f"--user={getpass.getuser()}"
        private = "--skip-networking", "--skip-grant-tables", "--innodb-flush-log-at-trx-commit=0"
        launch("ready for connections", database, "--no-defaults", *places, *private)
        passwords = subprocess.check_output([php, SCRIPT], env=environment, stderr=subprocess.DEVNULL)
        launch("started", php, "-S", f"127.0.0.1:{port}", "-t", folder, SCRIPT)
        blog = Blog(environment["SITE_ADDRESS"], json.loads(passwords), folder)
        stack.enter_context(blog.client)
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
