"""An editor's work against a real WordPress."""

import json

import pytest

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from engines.keywords.wordpress.markup import risk_of_saving
from engines.keywords.wordpress.site import Site, signed_in
from workbench.cli.app import run
from workbench.operations import history
from workbench.operations.keywords import tagset
from workbench.operations.keywords.article_tags import article_tags, unconfirmed_tags
from workbench.operations.keywords.verdicts import decide
from workbench.operations.keywords.wordpress.connecting import PASSWORD_VARIABLE
from workbench.operations.keywords.wordpress.unsent import unsent_changes
from workbench.operations.library.corpus import list_documents
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import MACHINE_TAG

EMBED = 'Watch the council meet. <iframe src="https://example.org/film"></iframe>'


class Desk:
    """Lectern's side. Articles are named by their titles."""

    def __init__(self, blog, path, capsys):
        self.blog, self.path, self.capsys = blog, path, capsys

    @property
    def project(self):
        return Project.open(self.path)

    def run(self, command, *arguments, status=0):
        ended = run(["wordpress", command, str(self.path), *arguments])
        printed = self.capsys.readouterr()
        assert ended == status, printed.err
        self.said = printed.err
        return printed.out

    def pull(self, user="editor", status=0):
        self.run("pull", self.blog.address, "--user", user, status=status)
        return self.said

    def push(self, *options, status=0):
        titles = {summary.id: summary.title for summary in list_documents(self.project)}
        rows = map(json.loads, self.run("push", "--format", "jsonl", *options, status=status).splitlines())
        return {titles.get(row["id"], "not pulled"): (row["added"], row["removed"]) for row in rows}

    def article(self, title):
        return next(summary for summary in list_documents(self.project) if summary.title == title)

    def decide(self, title, accept=(), reject=()):
        for tags, verdict in ((accept, Verdict.ACCEPTED), (reject, Verdict.REJECTED)):
            for tag in tags:
                decide(self.project, self.article(title).id, tag, verdict)

    def tagged(self):
        tags = article_tags(self.project)
        return {summary.title: set(tags.get(summary.id, ())) for summary in list_documents(self.project)}


@pytest.fixture
def desk(blog, tmp_path, capsys):
    return Desk(blog, tmp_path / "blog.lectern", capsys)


def test_tags_renames_and_merges_go_to_the_site_and_can_be_taken_back(blog, desk):
    blog.write("Wall", ["flood", "R&D", "old"], EMBED)
    blog.write("Buses", ["floods", "transit"], status="draft")
    blog.write("Seeds", ["flood"], password="secret")
    blog.call("POST", f"tags/{blog.tags()['floods']['id']}", {"description": "High water", "slug": "high-water"})
    assert "3 new" in desk.pull() and desk.tagged() == blog.tagged()
    blog.write("Later", ["floods"])
    texts, before = blog.texts(), blog.tagged()
    assert unsent_changes(desk.project) == 0

    desk.decide("Wall", accept=["Москва", "<b> & 100%ab", "a, b"], reject=["old"])
    tagset.rename(desk.project, ["floods"], "flood")
    tagset.rename(desk.project, ["transit"], "Public transport")
    planned = desk.push("--dry-run")
    assert planned == {
        "Wall": (["Москва", "<b> & 100%ab", "a, b"], ["old"]),
        "Buses": (["flood", "Public transport"], ["floods", "transit"]),
        "not pulled": (["flood"], ["floods"]),
    }
    assert blog.tagged() == before and unsent_changes(desk.project) == 3

    assert desk.push() == planned and unsent_changes(desk.project) == 0
    assert blog.tagged() == desk.tagged() | {"Later": {"flood"}} and blog.texts() == texts
    assert "floods" not in blog.tags() and blog.tags()["Public transport"]["slug"] == "transit"
    assert desk.push() == {} and "1 new, 0 changed" in desk.pull()

    desk.run("take-back")
    assert blog.tagged() == before and blog.texts() == texts and unsent_changes(desk.project) == 3
    assert blog.tags().keys() == {"flood", "floods", "R&D", "old", "transit"}
    assert [blog.tags()["floods"][name] for name in ("slug", "description")] == ["high-water", "High water"]
    desk.pull()
    assert desk.push()["Wall"] == planned["Wall"] and blog.tagged() == desk.tagged()
    stored = b"".join(path.read_bytes() for path in desk.path.parent.rglob("*") if path.is_file())
    assert blog.passwords["editor"].encode() not in stored


def test_what_others_do_on_the_site_holds(blog, desk):
    wall, seeds = blog.write("Wall", ["flood", "old"]), blog.write("Seeds", ["garden"])
    desk.pull()
    desk.decide("Wall", accept=["river", "dam"], reject=["old"])
    desk.decide("Seeds", accept=["library"])
    blog.edit(wall, ["old", "theirs"])
    assert desk.push("--document", desk.article("Wall").id) == {"Wall": (["river", "dam"], ["old"])}
    assert blog.tagged() == {"Wall": {"river", "dam", "theirs"}, "Seeds": {"garden"}}

    blog.edit(wall, ["river", "old", "theirs"], title="Wetland")
    blog.call("DELETE", f"posts/{seeds['id']}")
    assert "No longer on the site, but kept here: 1" in desk.pull()
    assert desk.tagged()["Wetland"] == {"river", "old", "theirs"} and desk.push() == {}

    history.undo(desk.project)  # of the pull, which is no reason to remove what it brought
    assert "theirs" not in desk.tagged()["Wall"]
    desk.push()
    assert "theirs" in blog.tagged()["Wetland"]
    desk.pull()
    assert desk.tagged()["Wetland"] == blog.tagged()["Wetland"]


def test_a_machines_tag_stays_the_machines(blog, desk):
    blog.write("Wall", ["flood"])
    desk.pull()
    id_ = desk.article("Wall").id
    with desk.project.writing() as db:
        decisions.record(db, MACHINE_TAG, id_, "river", "river")
    desk.push()
    desk.pull()
    assert desk.article("Wall").keywords == ("flood",) and unconfirmed_tags(desk.project) == {id_: ["river"]}

    blog.call("POST", f"tags/{blog.tags()['river']['id']}", {"name": "waterways"})
    desk.pull()
    assert desk.article("Wall").keywords == ("flood",) and unconfirmed_tags(desk.project) == {id_: ["waterways"]}

    history.undo(desk.project)
    history.undo(desk.project)
    desk.push()
    assert blog.tagged() == {"Wall": {"flood"}}


def test_posts_from_the_export_are_recognised_and_only_changed_texts_are_fetched(blog, desk, write, monkeypatch):
    wall = blog.write("Wall", ["flood", "new"], date="2020-05-01T10:00:00")
    export = f"""<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:c="http://purl.org/rss/1.0/modules/content/">
        <channel><item><title>Wall</title><guid>{wall["guid"]["raw"]}</guid><wp:post_type>post</wp:post_type>
        <c:encoded>{wall["content"]["raw"]}</c:encoded><category domain="post_tag">flood</category>
        </item></channel></rss>"""
    assert run(["import", str(desk.path), str(write("export.xml", export))]) == 0
    fingerprint = desk.article("Wall").fingerprint
    while blog.write("Seeds", status="draft")["modified"] == wall["modified"]:
        pass
    desk.pull()
    [article] = [summary for summary in list_documents(desk.project) if summary.title == "Wall"]
    assert (article.fingerprint, article.keywords) == (fingerprint, ("flood", "new"))
    assert article.metadata["date"] == "2020-05-01" and article.metadata["author"] == "editor"

    fetched, posts = [], Site.posts
    monkeypatch.setattr(Site, "posts", lambda site, ids: fetched.extend(ids) or posts(site, ids))
    blog.call("DELETE", f"tags/{blog.tags()['new']['id']}", force="true")
    desk.pull()
    assert wall["id"] not in fetched and desk.tagged()["Wall"] == {"flood"}


def test_an_author_loses_no_embed_and_is_told_what_needs_an_editor(blog, desk, monkeypatch):
    plain = blog.write("Plain", ["flood"], user="author")
    blog.write("Film", [], EMBED, author=plain["author"])
    blog.write("Q&A", author=plain["author"])
    blog.write("Not mine")
    texts = blog.texts()
    assert "did not accept" in desk.pull("author", status=1) and not desk.path.exists()
    monkeypatch.setenv(PASSWORD_VARIABLE, blog.passwords["subscriber"])
    assert "lacks the right to edit posts" in desk.pull("subscriber", status=1)
    monkeypatch.setenv(PASSWORD_VARIABLE, blog.passwords["author"])
    assert "3 new" in desk.pull("author")
    for title in ("Plain", "Film", "Q&A"):
        desk.decide(title, accept=["river"])
    tagset.rename(desk.project, ["flood"], "Flooding")
    assert desk.push(status=1) == {"Plain": (["river"], [])} and blog.texts() == texts
    assert all(f"“{what}” was held back" in desk.said for what in ("Film", "Q&A", "flood"))


def test_a_send_gives_no_post_another_status_or_category(blog, desk):
    blog.edit(blog.write("Loose"), categories=[])
    blog.write("Scheduled", status="future", date="2099-01-01T00:00:00")
    for title, status, date in (("Missed", "future", "2020-01-01"), ("Early", "publish", "2099-01-01")):
        id_ = blog.write(title)["id"]
        blog.query(f"UPDATE wp_posts SET post_status = '{status}', post_date_gmt = '{date}' WHERE ID = {id_}")
    before = blog.texts()
    desk.pull()
    for title in desk.tagged():
        desk.decide(title, accept=["river"])
    assert desk.push(status=1).keys() == {"Loose", "Scheduled"} and blog.texts() == before
    assert "would publish it" in desk.said and "take it off the site" in desk.said


SAFE = [
    '<!-- wp:heading {"level":3} -->\n<h3 class="x">R&amp;D &#8217; &nbsp;é</h3>\n<!-- /wp:heading --><!--more-->',
    '<p><a href="https://example.org/?a=1&amp;b=2" target="_blank" rel="noreferrer noopener">C:\\0</a><br /></p>',
    '<figure><img src="/a.png" alt="A wall"></figure>',
]
CHANGED = [
    "a & b",
    "1 > 0 &#39; &made;",
    '<p style="color: red;">Red</p>',
    '<img src="/a.png"/>',
    '<a href="skype:ann">Call</a>',
    '<a href="/" target="_blank">Home</a>',
    '<!-- wp:image {"id": 3} /-->',
    "&#146;",
]


def test_markup_counts_as_safe_only_if_wordpress_leaves_it_alone(blog):
    author = blog.call("GET", "users/me", user="author")["id"]
    with signed_in(blog.address, "author", blog.passwords["author"]) as site:
        for text in (*SAFE, *CHANGED):
            post = site.post(blog.write("Markup", content=text, author=author)["id"])
            is_unchanged = site.set_tags(post, []).content.raw == text
            assert (not risk_of_saving(post, site.account)) == is_unchanged == (text in SAFE), text


def test_a_send_that_allowed_tidying_can_be_taken_back(blog, desk):
    # WordPress leaves this broken link as it is, so it still looks untidy after the send.
    blog.write("Link", content='Read <a href=" target="blank" rel="nofollow noopener">this</a> by the council.')
    desk.pull()
    desk.decide("Link", accept=["river"])
    assert desk.push(status=1) == {}
    desk.push("--allow-tidying")
    assert blog.tagged()["Link"] == {"river"}
    desk.run("take-back")
    assert blog.tagged()["Link"] == set()


def test_a_site_that_would_rewrite_a_text_is_not_allowed_to(blog, desk):
    blog.write("Link", content='Read <a href="/" target="_blank">this report</a> by the council.')
    blog.write("Wall")
    blog.write("Seeds")
    desk.pull()
    desk.decide("Link", accept=["river"])
    assert desk.push(status=1) == {} and "noopener" in desk.said
    assert desk.push("--allow-tidying") == {"Link": (["river"], [])}

    desk.decide("Wall", accept=["river"])
    desk.decide("Seeds", accept=["river"])
    (blog.folder / "rewriting").touch()
    desk.push(status=1)
    [kept] = desk.project.data_folder.glob("site/*.json")
    assert json.loads(kept.read_text())["content"].endswith("Wall.") and blog.tagged()["Seeds"] == set()


@pytest.mark.parametrize("step", ["create_tag", "set_tags", "rename_tag", "delete_tag"])
def test_a_send_whose_answer_is_lost_can_be_run_again_and_taken_back_whole(blog, desk, monkeypatch, step):
    blog.write("Wall", ["floods", "transit"])
    blog.write("Seeds", ["flood"])
    desk.pull()
    before = blog.tagged()
    desk.decide("Wall", accept=["École"])
    desk.decide("Seeds", accept=["école"])
    tagset.rename(desk.project, ["floods"], "flood")
    tagset.rename(desk.project, ["transit"], "Buses")
    take = getattr(Site, step)

    def without_answer(*arguments):
        take(*arguments)
        raise LecternError("No answer.")

    with monkeypatch.context() as patch:
        patch.setattr(Site, step, without_answer)
        desk.push(status=1)
    desk.push()
    assert blog.tags().keys() == {"flood", "Buses", "École"}
    assert blog.tagged() == {"Wall": {"flood", "Buses", "École"}, "Seeds": {"flood", "École"}}
    desk.run("take-back")
    assert blog.tagged() == before and blog.tags().keys() == {"flood", "floods", "transit"}
