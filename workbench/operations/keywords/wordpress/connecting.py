"""The site that a project belongs to, and its password, which is kept only in the system's keyring."""

import os
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import keyring
from keyring.errors import KeyringError

from engines.errors import LecternError
from engines.keywords.wordpress.api import NotSignedIn, checked_address, find_site
from engines.keywords.wordpress.site import Site, signed_in
from workbench.operations.work import Work
from workbench.project import settings, site
from workbench.project.file import Project

PASSWORD_VARIABLE = "LECTERN_WORDPRESS_PASSWORD"
SETTING = "wordpress"


class Connection(NamedTuple):
    address: str
    user: str

    @property
    def name(self) -> str:
        return self.address.partition("://")[2]


@dataclass(frozen=True)
class Login:
    connection: Connection
    password: str = field(repr=False)

    def open(self, work: Work) -> AbstractContextManager[Site]:
        return signed_in(*self.connection, self.password, work.progress)


class NotConnected(LecternError):
    def __init__(self) -> None:
        super().__init__("This project has no site yet. Connect it to one, and pull its posts.")


def locate(address: str, user: str, work: Work) -> Connection:
    if not user.strip():
        raise LecternError("Give the name that you log in to the site with.")
    return Connection(find_site(address, work.progress), user.strip())


def password_page(address: str) -> str:
    """Where the site's dashboard makes application passwords."""
    return f"{checked_address(address)}/wp-admin/profile.php#application-passwords-section"


def check(login: Login, work: Work) -> None:
    """Raises NotSignedIn if the site does not accept it."""
    with login.open(work):
        pass


def remembered(project: Project) -> Connection | None:
    with project.reading() as db:
        match settings.load(db).get(SETTING):
            case [str(address), str(user)]:
                return Connection(address, user)
    return None


def required(project: Project) -> Connection:
    if (connection := remembered(project)) is None:
        raise NotConnected
    return connection


def remember(project: Project, connection: Connection | None) -> None:
    """What was known of another site is dropped: its posts and tags have other numbers."""
    former = remembered(project)
    with project.writing_settings() as db:
        if former and (connection is None or former.address != connection.address):
            site.forget(db)
        settings.store(db, {SETTING: connection})


def disconnect(project: Project) -> Connection:
    """The articles and their tags stay."""
    connection = required(project)
    remember(project, None)
    with suppress(KeyringError):
        keyring.delete_password(_service(connection), connection.user)
    return connection


def stored_login(connection: Connection) -> Login:
    """With the password from the environment or the keyring. Raises NotSignedIn if neither has one."""
    password = os.environ.get(PASSWORD_VARIABLE, "").strip()
    if not password:
        with suppress(KeyringError):
            password = keyring.get_password(_service(connection), connection.user) or ""
    if not password:
        raise NotSignedIn(f"Lectern needs the application password of {connection.user} at {connection.name}.")
    return Login(connection, password)


def keep_password(login: Login) -> bool:
    """False on a system that has no keyring."""
    try:
        keyring.set_password(_service(login.connection), login.connection.user, login.password)
    except KeyringError:
        return False
    return True


def _service(connection: Connection) -> str:
    """It names the address, so a project that names another one gets no password."""
    return f"Lectern: {connection.address}"
