"""digitalgov's archive goes into a real WordPress, is pulled, tagged, cleaned and sent back, with kills on the way.

The newest 400 posts arrive without tags. The site is judged by its database, not through the API that Lectern uses. It
fails unless the site ends with exactly Lectern's tags, nothing else of a post has changed, and the send can be taken
back. It needs Debian's WordPress, as the tests do.
"""

import html
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path

from engines.keywords.tagsets.tagset import Rename
from tests.benchmarks.harness import lectern, parser, read_records
from tests.workbench.wordpress.server import NEEDS, is_installed, running_blog
from workbench.operations.keywords import tagset
from workbench.operations.keywords.article_tags import article_tags, unconfirmed_tags
from workbench.operations.keywords.wordpress.connecting import PASSWORD_VARIABLE
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.site import LINKS, STEPS

BATCH = 25  # the most that WordPress takes at once
EMBED = '<iframe src="https://example.org/film?a=1&b=2"></iframe><script>play("C:\\\\films")</script>'
CHANCE, RENAMED, REMOVED = 0.5, 3, 100
# One real post has a broken link that would hold it back. The comparison of bytes shows whether that was needed.
TIDYING = "--allow-tidying"
# WordPress moves these on every save.
MOVING = ("post_modified", "post_modified_gmt")


def create(blog, route, bodies):
    ids = []
    for start in range(0, len(bodies), BATCH):
        requests = [{"path": f"/wp/v2/{route}?_fields=id", "body": body} for body in bodies[start : start + BATCH]]
        reply = blog.client.post(
            blog.address,
            params={"rest_route": "/batch/v1", "unfiltered": 1},
            json={"requests": requests},
            auth=("editor", blog.passwords["editor"]),
        )
        ids += [answer["body"].get("id") or answer["body"]["data"]["term_id"] for answer in reply.json()["responses"]]
    return ids


def publish(blog, records):
    """Every tenth post gets an embed, and every fifteenth is a draft. Those without tags are an Author's."""
    author = blog.call("GET", "users/me", user="author")["id"]
    names = sorted({tag for record in records for tag in record["keywords"]})
    ids = dict(zip(names, create(blog, "tags", [{"name": name} for name in names]), strict=True))
    posts = [
        {
            "title": record["title"],
            "content": record["text"].replace("\n", "\n\n") + ("" if number % 10 else f"\n\n{EMBED}"),
            "date": f"{record['date'][:10]}T12:00:00",
            "status": "publish" if number % 15 else "draft",
            "tags": [ids[tag] for tag in record["keywords"]],
            **({} if record["keywords"] else {"author": author}),
        }
        for number, record in enumerate(records)
    ]
    create(blog, "posts", posts)


def text_of(hexadecimal):
    return html.unescape(bytes.fromhex(hexadecimal).decode())


def posts_on(blog):
    """Every byte of each post's row, and its categories."""
    columns = ", ".join(f"hex({name})" for name, *_ in blog.query("DESCRIBE wp_posts") if name not in MOVING)
    categories = """SELECT group_concat(term_id ORDER BY term_id) FROM wp_term_relationships NATURAL JOIN
        wp_term_taxonomy WHERE taxonomy = 'category' AND object_id = ID"""
    rows = blog.query(f"SELECT ID, ({categories}), {columns} FROM wp_posts WHERE post_type = 'post'")
    return {int(id_): rest for id_, *rest in rows}


def tags_on(blog):
    """Each post's tags, and how many tags have each name."""
    terms = "wp_terms NATURAL JOIN wp_term_taxonomy"
    tagged = defaultdict(set)
    query = f"SELECT object_id, hex(name) FROM {terms} NATURAL JOIN wp_term_relationships WHERE taxonomy = 'post_tag'"
    for post, name in blog.query(query):
        tagged[int(post)].add(text_of(name))
    names = blog.query(f"SELECT hex(name) FROM {terms} WHERE taxonomy = 'post_tag'")
    return dict(tagged), Counter(text_of(name) for (name,) in names)


def tags_in(project):
    with project.reading() as db:
        links = LINKS.load(db)
    return {links[id_].post: set(tags) for id_, tags in article_tags(project).items()}


def clean(project):
    """Merges every likely duplicate, renames a few tags, and takes off some that are used once."""
    merged = {found.tag: found.of for found in tagset.duplicates(project, Work())}
    tagset.rename_groups(project, [Rename([tag], of) for tag, of in merged.items() if of not in merged])
    tags = list(tagset.load_tagset(project).tags.values())
    rare = [tag.name for tag in tags if tag.uses == 1][:REMOVED]
    tagset.remove_everywhere(project, rare)
    tagset.rename_groups(project, [Rename([tag.name], f"{tag.name} & more") for tag in tags[:RENAMED]])
    print(f"Cleaned: {len(merged)} duplicates, {RENAMED} renames, {len(rare)} tags that were used once")


def steps_noted(project):
    with project.reading() as db:
        return list(STEPS.load(db).values())


def kill_sends(project, kills, chance):
    """Each is killed at a random moment after it has begun to write. Returns the kinds of step that were cut."""
    cut = Counter()
    for _ in range(kills):
        before = len(steps_noted(project))
        command = [sys.executable, "-m", "workbench", "wordpress", "push", project.path, TIDYING]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as send:
            while send.poll() is None and len(steps_noted(project)) == before:
                time.sleep(0.1)
            time.sleep(chance.expovariate(1 / 3))
            if send.poll() is not None:
                break
            send.kill()
        cut[type(steps_noted(project)[-1]).__name__] += 1
    return cut


@contextmanager
def timed(what):
    start = time.monotonic()
    yield
    print(f"{what}: {time.monotonic() - start:.0f} s", flush=True)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--kills", type=int, default=12)
    arguments.add_argument("--every", type=int, default=1, help="take only every Nth post, for a quick run")
    options = arguments.parse_args()
    if not is_installed():
        sys.exit(f"This {NEEDS}.")
    source = options.data / "keywords" / "digitalgov"
    records = read_records(source / "train.jsonl.gz")
    records += [record | {"keywords": []} for record in read_records(source / "test.jsonl.gz")]
    faults = []

    def check(what, expected, found):
        wrong = [key for key in expected.keys() | found.keys() if expected.get(key) != found.get(key)]
        print(f"{what}: {len(wrong)} of {len(expected):,} differ", flush=True)
        faults.extend(f"{what}, {key}: {expected.get(key)} is {found.get(key)}"[:400] for key in wrong[:3])

    with running_blog() as blog, tempfile.TemporaryDirectory() as folder:
        os.environ[PASSWORD_VARIABLE] = blog.passwords["editor"]
        path = Path(folder, "blog.lectern")
        blog.clear()
        publish(blog, records[:: options.every])
        posts, (first_tags, first_names) = posts_on(blog), tags_on(blog)
        with timed("First pull"):
            lectern("wordpress", "pull", path, blog.address, "--user", "editor")
        project = Project.open(path)
        check("Tags after the pull", first_tags, tags_in(project))

        lectern("keywords", "train", path, "--preset", "fast")
        lectern("keywords", "apply", path, "--chance", CHANCE, "--where", "author=author")
        clean(project)
        applied = {id_: set(tags) for id_, tags in unconfirmed_tags(project).items()}
        print(f"Applied {sum(map(len, applied.values())):,} tags to {len(applied):,} posts")
        with timed("The send, with its kills"):
            print("Killed in:", dict(kill_sends(project, options.kills, random.Random(0))))
            lectern("wordpress", "push", path, TIDYING)
        sent_tags, sent_names = tags_on(blog)
        check("Tags after the send", tags_in(project), sent_tags)
        check("Tags that exist once", dict.fromkeys(sent_names, 1), sent_names)
        check("Posts after the send", posts, posts_on(blog))

        with timed("Second pull"):
            lectern("wordpress", "pull", path)
        check("Tags after the second pull", sent_tags, tags_in(project))
        check("The machine's tags", applied, {id_: set(tags) for id_, tags in unconfirmed_tags(project).items()})

        with timed("Taking it back"):
            lectern("wordpress", "take-back", path)
        last_tags, last_names = tags_on(blog)
        check("Tags after taking it back", first_tags, last_tags)
        check("The site's list of tags", first_names, last_names)
        check("Posts after taking it back", posts, posts_on(blog))
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
