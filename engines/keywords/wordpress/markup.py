"""Whether saving a post would change its text or its status.

WordPress has no way to set tags alone: it saves the whole post again, through its filters. For an account without the
capability `unfiltered_html` they delete embeds and scripts, and keep no revision of them. So a post counts as safe only
if all of its markup is of a plain form that the filters are known to leave alone.
"""

import json
import re
from datetime import UTC, datetime, timedelta
from html.entities import name2codepoint

from engines.keywords.wordpress.records import Account, Post

WOULD_LOSE = "Saving it from this account could remove or rewrite markup in its text. Send it as an Editor."
WOULD_TIDY = 'WordPress may tidy its markup on saving, for example by adding rel="noopener" to a link.'
WOULD_PUBLISH = "Its scheduled time has come, so saving it would publish it. Send it once it is published."
WOULD_WITHDRAW = "It is published under a future date, so saving it would take it off the site until then."
CLOCKS_MAY_DIFFER = timedelta(minutes=5)

COMMON_ATTRIBUTES = frozenset({"class", "id", "title"})
ELEMENTS = {
    **dict.fromkeys(
        """abbr b br caption cite code dd del div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i ins kbd li mark p
        pre q s small span strong sub sup table tbody tfoot thead tr u ul""".split(),
        "",
    ),
    "a": "href rel target name",
    "blockquote": "cite",
    "img": "src alt width height",
    "ol": "start",
    "td": "colspan rowspan",
    "th": "colspan rowspan scope",
}
ADDRESSES = ("href", "src", "cite")
PLAIN_ADDRESS = re.compile(r"(?:https?://|mailto:|tel:)?[^:]*")
ATTRIBUTE = re.compile(r' ([a-z-]+)="([^"<>]*)"')
TAG = re.compile(rf"</(?P<closed>[a-z0-9]+)>|<(?P<opened>[a-z0-9]+)(?P<attributes>(?:{ATTRIBUTE.pattern})*)(?: /)?>")
BLOCK = re.compile(r"<!-- /?wp:(?!core/)[a-z0-9/-]+(?: (?P<settings>\{[^<>&\\]+\}))? /?-->|<!--(?:more|nextpage)-->")
ENTITY = re.compile(r"&(?:(?P<name>[A-Za-z0-9]+)|#(?:0[3-9]\d(?<!03[01])|[1-9]\d{2,3}));")
UNSAFE_CHARACTER = re.compile(r"[<>&\x00-\x08\x0b\x0c\x0e-\x1f]")

# What is rewritten for every account: links that open a new window (until WordPress 6.7), and Windows's entities.
TARGETED_LINK = re.compile(r"(?i)<a(\s[^>]*target\s*=[^>]*)>")
PLAIN_ATTRIBUTES = re.compile(rf"(?:{ATTRIBUTE.pattern})+")
WINDOWS_ENTITY = re.compile(r"&#1(?:2[89]|[345]\d);")


def risk_of_saving(post: Post, account: Account, allows_tidying: bool = False) -> str:
    """Why the post must not be saved from this account, or nothing if it may."""
    if risk := _risk_to_status(post):
        return risk
    title, *bodies = post.texts
    is_plain = _is_plain_text(title) and all(map(_is_plain_markup, bodies))
    if not is_plain and not account.can("unfiltered_html"):
        return WOULD_LOSE
    is_tidy = title == title.strip(" \t\r\n") and all(map(_is_tidy, post.texts))
    return "" if is_tidy or allows_tidying else WOULD_TIDY


def _risk_to_status(post: Post) -> str:
    """Saving makes a post published or scheduled by its date. On a quiet site, posts often miss their schedule."""
    is_due = (post.date_gmt or "") < f"{datetime.now(UTC) + CLOCKS_MAY_DIFFER:%Y-%m-%dT%H:%M:%S}"
    if post.status == "future" and is_due:
        return WOULD_PUBLISH
    return WOULD_WITHDRAW if post.status == "publish" and not is_due else ""


def _is_tidy(text: str) -> bool:
    for attributes in TARGETED_LINK.findall(text):
        relations = dict(ATTRIBUTE.findall(attributes)).get("rel", "").split(" ")
        is_normal = all(relations) and len(set(relations)) == len(relations)
        if not (PLAIN_ATTRIBUTES.fullmatch(attributes) and is_normal and "noopener" in relations):
            return False
    return not WINDOWS_ENTITY.search(text)


def _is_plain_text(text: str) -> bool:
    def unless_unknown(entity: re.Match[str]) -> str:
        return entity[0] if entity["name"] and entity["name"] not in name2codepoint else " "

    return not UNSAFE_CHARACTER.search(ENTITY.sub(unless_unknown, text))


def _is_plain_markup(text: str) -> bool:
    text = BLOCK.sub(lambda block: " " if _is_written_back(block["settings"]) else block[0], text)
    return _is_plain_text(TAG.sub(lambda tag: " " if _is_plain_tag(tag) else tag[0], text))


def _is_plain_tag(tag: re.Match[str]) -> bool:
    name = tag["closed"] or tag["opened"]
    attributes = ATTRIBUTE.findall(tag["attributes"] or "")
    return (
        name in ELEMENTS
        and len(dict(attributes)) == len(attributes)
        and all(
            (attribute in COMMON_ATTRIBUTES or attribute in ELEMENTS[name].split())
            and _is_plain_text(value)
            and (attribute not in ADDRESSES or bool(PLAIN_ADDRESS.fullmatch(value) and "&#" not in value))
            and not value.endswith("\\")
            for attribute, value in attributes
        )
    )


def _is_written_back(settings: str | None) -> bool:
    """A block's settings are parsed and written anew, in the shortest form of JSON."""
    if settings is None:
        return True
    try:
        written = json.dumps(json.loads(settings), ensure_ascii=False, separators=(",", ":"))
    except (ValueError, RecursionError):
        return False
    return written == settings and not re.search(r'--|\{\}|\{"\d|\.0\b', settings)
