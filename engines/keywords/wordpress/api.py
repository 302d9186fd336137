"""Requests to a site's REST API. Whatever goes wrong becomes a message for the user."""

import re
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx2
import msgspec

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.hypertext import without_tags
from engines.text.document import one_line

T = TypeVar("T")

TIMEOUT_SECONDS = 30.0
# A site that asks for a pause gets it, but all the pauses for one request come to no more than this.
PATIENCE_SECONDS = 30.0
ATTEMPTS = 4
PAGE = 100  # the most that WordPress gives at once
LONGEST_QUOTED = 200
# What people copy from the address bar along with the site's address.
ADMIN_PATH = re.compile(r"/(?:wp-admin|wp-json|wp-login\.php|index\.php)(?:/.*)?$")
NOT_SIGNED_IN = (
    "The site did not accept this user name and application password. An application password is not the one that "
    "you log in with: make one on the site, under Users, Profile. If both are right, ask the site's host whether it "
    "passes the Authorization header on to WordPress."
)


class NotSignedIn(LecternError):
    """There is no password, or the site did not accept it."""


class Refused(LecternError):
    """WordPress understood one request and declined it. Others may still succeed."""

    def __init__(self, message: str, code: str, details: Mapping[str, Any]) -> None:
        super().__init__(message)
        self.code, self.details = code, details


class _Fault(msgspec.Struct):
    code: str
    message: str
    data: dict[str, Any] | None = None


class _Root(msgspec.Struct):
    namespaces: list[str]
    home: str = ""
    authentication: dict[str, Any] | list[Any] = []  # PHP writes an empty object as a list


def checked_address(typed: str) -> str:
    """Without the path of the dashboard, the query or a closing slash. HTTPS unless it says otherwise."""
    typed = typed.strip()
    wrong = LecternError("That is not a site's address. Type one such as https://example.org.")
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        if "@" in parts.netloc:
            raise LecternError("Leave the user name and the password out of the address.")
        if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc or parts.port == 0:
            raise wrong
        parts.hostname.encode("idna")
        httpx2.URL(parts.geturl())
    except (ValueError, httpx2.InvalidURL) as error:
        raise wrong from error
    return f"{parts.scheme}://{parts.netloc.lower()}{ADMIN_PATH.sub('', parts.path)}".rstrip("/")


def find_site(typed: str, progress: Progress = silent) -> str:
    """The address at which the site answers, after any redirects. No password is sent to find it."""
    address = checked_address(typed)
    with connected(address, None, progress) as api:
        try:
            reply = api.request("GET", "/", {"_fields": "namespaces,home,authentication"})
        except Refused:
            if address.startswith("https:"):  # many sites open their API only to those who are signed in
                return address
            raise
        root = api.parsed(reply, _Root)
    found = checked_address(str(reply.url))
    if address.startswith("https:") and not found.startswith("https:"):
        raise LecternError(f"{address} leads to {found}, which is not encrypted. Ask the site's administrator.")
    if "application-passwords" not in root.authentication:
        if found.startswith("http:"):
            raise LecternError(f"{found} takes no application password over plain HTTP. Use its https:// address.")
        raise LecternError(f"{found} has application passwords switched off. Ask its administrator to allow them.")
    home = root.home.rstrip("/")
    is_a_page_of_the_site = found.startswith(f"{home}/") and home.startswith("http")
    return home if is_a_page_of_the_site else found


@contextmanager
def connected(address: str, credentials: tuple[str, str] | None, progress: Progress = silent) -> Iterator["Api"]:
    try:
        # A password goes to the address that it was given for, and nowhere that a redirect names.
        client = httpx2.Client(
            auth=credentials,
            timeout=TIMEOUT_SECONDS,
            follow_redirects=credentials is None,
            headers={"User-Agent": "Lectern", "Accept": "application/json", "Cache-Control": "no-cache"},
        )
    except ImportError as error:  # httpx2 speaks SOCKS only with a further library
        raise LecternError("Lectern can't use this computer's SOCKS proxy. Set HTTPS_PROXY to an HTTP one.") from error
    with client:
        yield Api(address, client, progress)


class Api:
    def __init__(self, address: str, client: httpx2.Client, progress: Progress) -> None:
        self.address, self._client, self._progress = address, client, progress

    def get(self, route: str, kind: type[T], **query: Any) -> T:
        return self.parsed(self.request("GET", route, query), kind)

    def post(self, route: str, kind: type[T], body: Mapping[str, Any], **query: Any) -> T:
        return self.parsed(self.request("POST", route, query, body), kind)

    def every(self, route: str, kind: type[T], stage: str = "", **query: Any) -> list[T]:
        """All pages of a list. They are ordered by id, as by date the posts of one second repeat or go missing."""
        found: list[T] = []
        page = pages = 1
        while page <= pages:
            if stage:
                self._progress(stage, page - 1, pages)
            paging = {"page": page, "per_page": PAGE, "orderby": "id", "order": "asc"}
            reply = self.request("GET", route, query | paging)
            items = self.parsed(reply, list[kind])  # type: ignore[valid-type]
            found += items
            total = reply.headers.get("X-WP-TotalPages", "")
            pages = int(total) if total.isdecimal() else page + (len(items) == PAGE)
            page += 1
        return found

    def request(
        self, method: str, route: str, query: Mapping[str, Any], body: Mapping[str, Any] | None = None
    ) -> httpx2.Response:
        waited = 0.0
        for attempt in range(ATTEMPTS):
            reply = self._send(method, route, query, body)
            if reply.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                return self._checked(reply)
            asked = reply.headers.get("Retry-After", "")
            pause = int(asked) if asked.isdecimal() else 2**attempt
            waited += pause
            if waited > PATIENCE_SECONDS or attempt == ATTEMPTS - 1:
                break
            self._wait(pause)
        raise LecternError(f"{self.address} says that it gets too many requests (429). Try again in a few minutes.")

    def parsed(self, reply: httpx2.Response, kind: type[T]) -> T:
        try:
            return msgspec.convert(reply.json(), kind)
        except (ValueError, msgspec.ValidationError) as error:
            raise self._not_wordpress() from error

    def _send(
        self, method: str, route: str, query: Mapping[str, Any], body: Mapping[str, Any] | None
    ) -> httpx2.Response:
        # Unlike /wp-json/, this form works whatever the site's permalinks are.
        parameters = {"rest_route": route, **query}
        try:
            return self._client.request(method, f"{self.address}/", params=parameters, json=body)
        except httpx2.TimeoutException as error:
            raise LecternError(f"{self.address} did not answer in time. Try again later.") from error
        except httpx2.ConnectError as error:
            if _is_caused_by(error, ssl.SSLCertVerificationError):
                raise LecternError(f"This computer doesn't trust the certificate of {self.address}.") from error
            raise LecternError(f"Can't reach {self.address}. Check the address and your connection.") from error
        except httpx2.HTTPError as error:
            raise LecternError(f"The connection to {self.address} broke off. Try again.") from error

    def _checked(self, reply: httpx2.Response) -> httpx2.Response:
        status = reply.status_code
        if reply.is_success:
            return reply
        if reply.is_redirect:
            raise LecternError(f"{self.address} now leads elsewhere. Connect again, with the site's present address.")
        if status == HTTPStatus.UNAUTHORIZED and self._client.auth:
            raise NotSignedIn(NOT_SIGNED_IN)
        try:
            fault = msgspec.convert(reply.json(), _Fault)
        except (ValueError, msgspec.ValidationError) as error:
            if reply.is_server_error:
                raise LecternError(f"{self.address} is out of order (error {status}). Try again later.") from error
            raise self._not_wordpress() from error
        said = one_line(without_tags(fault.message))[:LONGEST_QUOTED]
        if reply.is_server_error and fault.code == "internal_server_error":
            raise LecternError(f"{self.address} is out of order (error {status}). It says: {said}")
        lead = "This account lacks the right." if status == HTTPStatus.FORBIDDEN else "The site refused."
        raise Refused(f"{lead} It says: {said}", fault.code, fault.data or {})

    def _not_wordpress(self) -> LecternError:
        return LecternError(
            f"{self.address} answered with a page, and not as WordPress does. Check the address. If it is right, "
            "a firewall, a login page or a plugin may be in the way: ask the site's administrator."
        )

    def _wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._progress("The site asks for a pause", 0, 0)
            time.sleep(0.1)


def _is_caused_by(error: BaseException | None, kind: type[BaseException]) -> bool:
    return error is not None and (isinstance(error, kind) or _is_caused_by(error.__cause__ or error.__context__, kind))
