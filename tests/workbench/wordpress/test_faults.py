"""A site that misbehaves gets one plain line, and leaves no project behind."""

import httpx2
import pytest

from engines.errors import LecternError
from engines.keywords.wordpress import api
from workbench.cli.app import run
from workbench.operations.keywords.wordpress.connecting import PASSWORD_VARIABLE

PASSWORD = "abcd efgh ijkl mnop"
ROOT = 200, {"namespaces": ["wp/v2"], "authentication": {"application-passwords": {}}}, {}
ACCOUNT = 200, {"id": 2, "capabilities": {"edit_posts": True, "edit_others_posts": True}}, {}
PAGE = "<html><body>Checking your browser</body></html>"
BUSY = 429, PAGE, {"Retry-After": "0"}


@pytest.fixture
def pull(stand_in, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)

    def command(*replies):
        stand_in.replies = list(replies)
        status = run(["wordpress", "pull", str(tmp_path / "blog.lectern"), stand_in.address, "--user", "ann"])
        return status, capsys.readouterr().err.splitlines()

    return command


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([None], "did not answer in time"),
        ([ROOT, BUSY], "too many requests"),
        ([ROOT, (429, PAGE, {"Retry-After": "3600"})], "too many requests"),
        ([(200, PAGE, {})], "answered with a page"),
        ([ROOT, (403, PAGE, {})], "answered with a page"),
        ([ROOT, (200, ["JSON of another kind"], {})], "answered with a page"),
        ([ROOT, (503, PAGE, {})], "out of order (error 503)"),
        ([ROOT, (401, PAGE, {})], "did not accept this user name"),
        ([ROOT, (403, {"code": "no", "message": "<b>Not</b> you."}, {})], "lacks the right. It says: Not you."),
        ([ROOT, (403, '\ufeff{"code": "no", "message": "After a plugin\'s byte order mark."}', {})], "lacks the right"),
        ([ROOT, (302, "", {"Location": "/login"})], "now leads elsewhere"),
        ([ROOT, (200, "{", {"Content-Length": "99"})], "broke off"),
    ],
)
def test_each_fault_is_one_plain_line(pull, replies, words, tmp_path, monkeypatch):
    if replies == [None]:
        monkeypatch.setattr(api, "TIMEOUT_SECONDS", 0.2)
    status, [line] = pull(*replies)
    assert status == 1 and words in line and PASSWORD not in line
    assert not list(tmp_path.glob("*.lectern"))


def test_a_short_pause_is_waited_out(pull):
    assert pull(ROOT, BUSY, ACCOUNT, ACCOUNT, BUSY, (200, [], {}))[0] == 0


def test_no_password_goes_to_a_live_site_over_plain_http(pull, stand_in):
    _, [line] = pull((200, {"namespaces": ["wp/v2"], "authentication": []}, {}))
    assert "Use its https:// address" in line and stand_in.passwords_seen == 0


def test_a_site_that_is_closed_to_strangers_is_found_but_only_over_https(monkeypatch):
    closed = {"code": "rest_not_logged_in", "message": "Sign in.", "data": {"status": 401}}
    monkeypatch.setattr(api.Api, "_send", lambda *_: httpx2.Response(401, json=closed))
    assert api.find_site("blog.invalid") == "https://blog.invalid"
    with pytest.raises(LecternError, match="Sign in"):
        api.find_site("http://blog.invalid")


def test_without_a_password_the_command_says_where_to_put_one(pull, monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE)
    assert PASSWORD_VARIABLE in pull(ROOT)[1][0]


def test_addresses_as_people_paste_them():
    for typed in (" Example.org/blog/ ", "https://example.org/blog/wp-admin/edit.php?x=1", "example.org/blog/wp-json/"):
        assert api.checked_address(typed) == "https://example.org/blog"
    for typed in ("", "my blog", "ftp://example.org", "example.org:x", "a..org", "https://ann:secret@example.org"):
        with pytest.raises(LecternError) as refusal:
            api.checked_address(typed)
        assert "secret" not in str(refusal.value)
