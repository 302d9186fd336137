"""`lectern wordpress`."""

import getpass
import sys
from typing import Annotated

import typer

from engines.errors import LecternError
from engines.keywords.wordpress.api import NotSignedIn
from workbench.cli import console
from workbench.cli.console import Format, FormatOption, ProjectPath
from workbench.operations import batch
from workbench.operations.keywords.wordpress import connecting, planning, pulling, sending, taking_back
from workbench.operations.keywords.wordpress.connecting import Connection, Login
from workbench.operations.work import Work
from workbench.project.file import Project

app = typer.Typer(help="Pull a WordPress site's posts, and send their tags back.")


@app.command()
def pull(
    project: ProjectPath,
    url: Annotated[str | None, typer.Argument(metavar="URL", help="The site's address. Needed the first time.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="The name that you log in with.")] = None,
) -> None:
    """Bring in the site's posts, drafts and tags, creating the project if need be. Later, only what changed."""
    opened = Project.open(project) if project.exists() else None
    connection = connecting.remembered(opened) if opened else None
    if connection:
        url, user = url or connection.address, user or connection.user
    if not url or not user:
        raise LecternError("Name the site and your account there: lectern wordpress pull PROJECT URL --user NAME.")
    login = _login(connecting.locate(url, user, Work()))
    with console.working() as work:
        if opened is None or login.connection != connection:
            connecting.check(login, work)  # so that a wrong password leaves no project behind
            opened = opened or Project.create(project)
            connecting.remember(opened, login.connection)
        pulled = pulling.pull(opened, login, work)
    batch.warn(pulled.left_out)
    batch.say(pulled.summary)
    if pulled.left_out:
        raise typer.Exit(1)


@app.command()
def push(
    project: ProjectPath,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what would change.")] = False,
    ids: Annotated[
        list[str] | None, typer.Option("--document", metavar="ID", help="Only this article's tags. Repeatable.")
    ] = None,
    allows_tidying: Annotated[
        bool, typer.Option("--allow-tidying", help="Also send to posts whose markup WordPress tidies on saving.")
    ] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Send the changed tags, the renames and the merges to the site."""
    opened = Project.open(project)
    login = _login(connecting.required(opened))
    with console.working() as work:
        plan = planning.plan(opened, login, work, ids, allows_tidying)
        outline = plan.outline if dry_run else sending.send(opened, login, plan, work)
    for what, changes in (("Rename", outline.renames), ("Merge", outline.merges)):
        for term, to in changes:
            batch.say(f"{what}: “{term.label}” → “{to}”")
    _report(outline, "Would send" if dry_run else "Sent", form, is_failure=not dry_run)


@app.command("take-back")
def take_back(project: ProjectPath, form: FormatOption = Format.TABLE) -> None:
    """Put the site's tags back as they were before the last send."""
    opened = Project.open(project)
    login = _login(connecting.required(opened))
    with console.working() as work:
        outline = taking_back.take_back(opened, login, work)
    _report(outline, "Took back", form, is_failure=True)


@app.command()
def disconnect(project: ProjectPath) -> None:
    """Forget the site, and take its password out of the keyring."""
    batch.say(f"Disconnected from {connecting.disconnect(Project.open(project)).name}.")


def _report(outline: planning.Outline, verb: str, form: Format, is_failure: bool) -> None:
    """`is_failure` says whether something that was held back makes the command fail."""
    console.emit(planning.COLUMNS, [change.as_row() for change in outline.posts], form)
    batch.warn(map(str, outline.held_back))
    batch.say(f"{verb} {outline.counts or 'nothing'}.")
    if outline.held_back and is_failure:
        raise typer.Exit(1)


def _login(connection: Connection) -> Login:
    """A typed password is kept in the keyring, once the site has accepted it."""
    try:
        login = connecting.stored_login(connection)
        if sys.stdin.isatty():
            connecting.check(login, Work())  # one that was revoked is asked for anew
        return login
    except NotSignedIn as error:
        if not sys.stdin.isatty():
            raise LecternError(f"{error} Put it in {connecting.PASSWORD_VARIABLE}.") from error
        batch.say(str(error))
    login = Login(connection, getpass.getpass("Application password: ").strip())
    connecting.check(login, Work())
    if not connecting.keep_password(login):
        batch.warn([f"This computer has no keyring to keep the password in. Set {connecting.PASSWORD_VARIABLE}."])
    return login
