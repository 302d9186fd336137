"""A real WordPress on this computer's own address, made from Debian's packages."""

import getpass
import html
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2

SCRIPT = Path(__file__).with_name("site.php")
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
        known = self.tags() if names else {}
        return [(known.get(name) or self.call("POST", "tags", {"name": name}))["id"] for name in names]

    def write(self, title, tags=(), content=None, user="editor", **fields):
        content = content or f"The council of the town has spoken about this again: {title}."
        body = {"title": title, "content": content, "tags": self.ids(tags), "status": "publish", **fields}
        return self.call("POST", "posts", body, user, unfiltered=1)

    def edit(self, post, tags=None, **fields):
        self.call("POST", f"posts/{post['id']}", fields if tags is None else {"tags": self.ids(tags), **fields})

    def posts(self):
        fields = "id,status,categories,tags,title.raw,content.raw,excerpt.raw"
        return self.call("GET", "posts", status="any", context="edit", per_page=100, _fields=fields)

    def tagged(self):
        names = {tag["id"]: name for name, tag in self.tags().items()}
        return {post["title"]["raw"]: {names[id_] for id_ in post["tags"]} for post in self.posts()}

    def texts(self):
        return {post["id"]: post | {"tags": None} for post in self.posts()}

    def query(self, statement):
        """Straight to the database, past all of WordPress."""
        command = [program("mariadb"), "--no-defaults", f"--socket={self.folder}/socket", "site", "-BNe", statement]
        return [line.split("\t") for line in subprocess.check_output(command, text=True).splitlines()]

    def clear(self):
        (self.folder / "rewriting").unlink(missing_ok=True)
        self.query(
            """DELETE FROM wp_posts; DELETE FROM wp_postmeta; DELETE FROM wp_term_relationships;
            DELETE wp_terms, wp_term_taxonomy FROM wp_terms NATURAL JOIN wp_term_taxonomy WHERE taxonomy = 'post_tag'"""
        )


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")


def is_installed():
    has_modules = "exit(function_exists('mysqli_connect') && function_exists('utf8_encode') ? 0 : 1);"
    has_programs = program("php") and program("mariadbd") and Path("/usr/share/wordpress").is_dir()
    return bool(has_programs) and subprocess.call([program("php"), "-r", has_modules]) == 0


@contextmanager
def running_blog():
    php, database = program("php"), program("mariadbd")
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
