"""The project's WordPress site in the window: connecting, pulling, sending after a preview, and taking that back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from engines.errors import LecternError
from engines.keywords.wordpress.api import NotSignedIn
from widgets.keywords.site_dialogs import ConnectDialog, Line, PreviewDialog
from widgets.keywords.unsent_button import UnsentButton
from widgets.parts.report_dialog import ReportDialog
from widgets.parts.style import counted
from workbench.operations.keywords.wordpress import connecting, planning, pulling, sending, taking_back
from workbench.operations.keywords.wordpress.connecting import Connection, Login
from workbench.operations.keywords.wordpress.planning import Outline, Plan, PostChange
from workbench.operations.keywords.wordpress.pulling import Pulled
from workbench.operations.keywords.wordpress.unsent import unsent_changes
from workbench.operations.work import Work
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.workspace import Command

T = TypeVar("T")

# Asking only reads, and gives way to the next question. A transfer writes, here or there, and runs alone.
ASKING, TRANSFER = "keywords.site.asking", "keywords.site.transfer"
COUNTING = "keywords.site.counting"
SEND_KEY = "Ctrl+Shift+B"
STOPPED = "Stopped. What was finished is kept, and doing it again completes the rest."

# For the workspace, which holds the presenter as `site`.
SITE_COMMANDS = (
    Command("Connect to a WordPress site…", "", lambda workspace: workspace.site.connect_site()),
    Command("Fetch the site's posts", "Ctrl+Shift+P", lambda workspace: workspace.site.pull()),
    Command("Send this article to the site…", SEND_KEY, lambda workspace: workspace.site.send_article()),
    Command("Send all changes to the site…", "", lambda workspace: workspace.site.send_all()),
    Command("Take back the last send…", "", lambda workspace: workspace.site.take_back()),
)


class SitePresenter(QObject):
    unsent_counted = Signal(int)  # the changes that the site lacks
    pull_changed = Signal()

    def __init__(self, opened: OpenProject, tagging: Tagging) -> None:
        super().__init__(opened)
        self._opened, self._project = opened, opened.project
        self._login: Login | None = None  # as typed, which serves until the project closes if there is no keyring
        self.unsent = 0
        self.is_pulling = False
        tagging.loaded.connect(self._count)

    @property
    def is_connected(self) -> bool:
        return connecting.remembered(self._project) is not None

    def serve(self, button: UnsentButton) -> None:
        button.show_count(self.unsent)
        button.clicked.connect(self.send_all)
        self.unsent_counted.connect(button.show_count)

    def connect_site(self) -> None:
        if not self._is_busy():
            self._ask_to_connect(self.pull, "Connect and fetch the posts")

    def pull(self) -> None:
        def show(pulled: Pulled) -> None:
            self._opened.announced.emit(pulled.summary)
            if pulled.left_out:
                ReportDialog(
                    self._opened.frame, "Some posts were left out", pulled.summary, "\n".join(pulled.left_out)
                ).open()

        if self._is_ready():
            self._transfer("Fetching the posts", partial(pulling.pull, self._project), show, self.pull)
            self.is_pulling = True
            self.pull_changed.emit()

    def send_article(self) -> None:
        if self._opened.document_id is None:
            self._opened.announced.emit("Open the article whose tags you want to send.")
        else:
            self._preview([self._opened.document_id])

    def send_all(self) -> None:
        self._preview(None)

    def take_back(self) -> None:
        def proceed() -> None:
            dialog.accept()
            operation = partial(taking_back.take_back, self._project)
            self._transfer("Taking the send back", operation, partial(self._show_outcome, "Took back"), self.take_back)

        def show(sent: Outline) -> None:
            summary = f"This takes back {sent.counts}. What others have changed since stays, and so do your tags here."
            dialog.show_lines(summary, _reversal_lines(sent), can_proceed=True)

        if self._is_ready():
            dialog = PreviewDialog(self._opened.frame, "Take back the last send", "Take back", "undo-2")
            dialog.confirmed.connect(proceed)
            dialog.open()
            self._ask(dialog, lambda _: taking_back.last_send(self._project), show, self.take_back)

    def _preview(self, ids: Sequence[str] | None) -> None:
        again = partial(self._preview, ids)
        plans: list[Plan] = []

        def ask() -> None:
            options = dialog.tidying.isChecked(), dialog.unconfirmed.isChecked()
            dialog.show_waiting()
            self._ask(
                dialog,
                lambda work: planning.plan(self._project, self._signed_in(), work, ids, *options),
                show,
                again,
            )

        def show(plan: Plan) -> None:
            plans[:] = [plan]
            dialog.tidying.setVisible(plan.allows_tidying or plan.outline.awaits_leave_to_tidy)
            dialog.show_unconfirmed(plan.unconfirmed)
            shown = abridged(plan.outline)
            followers = len(plan.outline.posts) - len(shown.posts)
            is_all = dialog.unconfirmed.isChecked()
            dialog.show_lines(_summary(shown, followers, is_all), _lines(shown), can_proceed=not shown.is_empty)

        def abridged(outline: Outline) -> Outline:
            return outline.in_brief if ids is None else outline

        def proceed() -> None:
            def send(login: Login, work: Work) -> Outline:
                return abridged(sending.send(self._project, login, plans[0], work))

            dialog.accept()
            self._transfer("Sending to the site", send, partial(self._show_outcome, "Sent", known=plans[0]), again)

        if self._is_ready():
            title = f"Send {'all changes' if ids is None else 'this article'} to {self._connection().name}"
            dialog = PreviewDialog(self._opened.frame, title, "Send", "send", is_long=ids is None)
            dialog.tidying.toggled.connect(ask)
            dialog.unconfirmed.toggled.connect(ask)
            dialog.confirmed.connect(proceed)
            dialog.open()
            # As a write, it comes after every decision that is still on its way.
            self._opened.write(lambda: None, while_open(dialog, lambda _: ask()), self._opened.report)

    def _show_outcome(self, verb: str, outline: Outline, known: Plan | None = None) -> None:
        """What the preview showed as held back is not reported again."""
        summary = f"{verb} {outline.counts or 'nothing'}."
        self._opened.announced.emit(summary)
        foreseen = set(known.outline.held_back if known else ())
        if held := [str(held) for held in outline.held_back if held not in foreseen]:
            ReportDialog(self._opened.frame, "Some changes were held back", summary, "\n".join(held)).open()

    def _ask_to_connect(self, then: Callable[[], None], action: str, reason: str = "") -> None:
        def sign_in(typed: tuple[str, str, str], work: Work) -> tuple[Login, bool]:
            address, user, password = typed
            connection = connecting.locate(address, user, work)
            login = Login(connection, password) if password else connecting.stored_login(connection)
            connecting.check(login, work)
            return login, not password or connecting.keep_password(login)

        def submit() -> None:
            typed = dialog.address.text(), dialog.user.text(), dialog.password.text().strip()
            dialog.show_busy(True)
            self._opened.jobs.start(
                ASKING, "Connecting", partial(sign_in, typed), while_open(dialog, keep), while_open(dialog, fail)
            )

        def keep(outcome: tuple[Login, bool]) -> None:
            self._login, is_kept = outcome
            if not is_kept:
                self._opened.announced.emit("This computer has no keyring, so Lectern asks for the password next time.")
            store = partial(connecting.remember, self._project, self._login.connection)
            self._opened.write(store, while_open(dialog, finish), while_open(dialog, fail))

        def finish(_: None) -> None:
            dialog.accept()
            then()

        def fail(error: Exception) -> None:
            dialog.show_busy(False)
            report_in(dialog.notice)(error)
            (dialog.password if isinstance(error, NotSignedIn) else dialog.address).setFocus()

        def open_profile() -> None:
            try:
                page = connecting.password_page(dialog.address.text())
            except LecternError as error:
                fail(error)
            else:
                dialog.notice.tell("" if QDesktopServices.openUrl(QUrl(page)) else f"Open {page} in your browser.")
                dialog.password.setFocus()

        def disconnect() -> None:
            def tell(former: Connection) -> None:
                self._count()
                self._opened.announced.emit(f"Disconnected from {former.name}. The articles stay in the project.")

            self._login = None
            dialog.reject()
            self._opened.write(partial(connecting.disconnect, self._project), tell, self._opened.report)

        address, user = connecting.remembered(self._project) or ("", "")
        dialog = ConnectDialog(self._opened.frame, address, user, action)
        dialog.notice.tell(reason)
        dialog.confirmed.connect(submit)
        dialog.profile_button.clicked.connect(open_profile)
        dialog.disconnect_button.clicked.connect(disconnect)
        dialog.finished.connect(lambda: self._opened.jobs.drop(ASKING))
        dialog.open()

    def _ask(
        self, dialog: PreviewDialog, question: Callable[[Work], T], show: Callable[[T], None], again: Callable[[], None]
    ) -> None:
        def fail(error: Exception) -> None:
            if isinstance(error, NotSignedIn):
                dialog.reject()
                self._ask_to_connect(again, "Connect", str(error))
            else:
                dialog.show_lines("", [], can_proceed=False)
                report_in(dialog.notice)(error)

        dialog.finished.connect(lambda: self._opened.jobs.drop(ASKING))
        self._opened.jobs.start(ASKING, "Reading the site", question, show, fail)

    def _transfer(
        self, title: str, operation: Callable[[Login, Work], T], show: Callable[[T], None], again: Callable[[], None]
    ) -> None:
        def finish(result: T) -> None:
            self._end_transfer()
            show(result)

        def fail(error: Exception) -> None:
            self._end_transfer()
            if isinstance(error, NotSignedIn):
                self._ask_to_connect(again, "Connect", str(error))
            elif isinstance(error, LecternError):
                dialog = ReportDialog(self._opened.frame, title, f"{error} What was finished is kept.", "")
                dialog.offer("Try again")
                dialog.accepted.connect(again)
                dialog.open()
            else:
                self._opened.report(error)

        def stop() -> None:
            self._end_transfer()
            self._opened.announced.emit(STOPPED)

        self._opened.jobs.start(TRANSFER, title, lambda work: operation(self._signed_in(), work), finish, fail, stop)

    def _end_transfer(self) -> None:
        self._opened.catch_up()
        self._count()
        self.is_pulling = False
        self.pull_changed.emit()

    def _count(self) -> None:
        def show(count: int) -> None:
            self.unsent = count
            self.unsent_counted.emit(count)

        project = self._project
        self._opened.jobs.start(COUNTING, "Reading", lambda _: unsent_changes(project), show, self._opened.report)

    def _is_ready(self) -> bool:
        """Without a site, it asks for one."""
        if not self.is_connected:
            self.connect_site()
            return False
        return not self._is_busy()

    def _is_busy(self) -> bool:
        if is_busy := self._opened.jobs.is_running(TRANSFER):
            self._opened.announced.emit("Lectern is still at work on the site. Wait for that, or cancel it.")
        return is_busy

    def _connection(self) -> Connection:
        return connecting.required(self._project)

    def _signed_in(self) -> Login:
        """Runs on a job's thread, as a keyring may wait to be unlocked."""
        connection, typed = self._connection(), self._login
        return typed if typed and typed.connection == connection else connecting.stored_login(connection)


def _summary(outline: Outline, followers: int, is_all: bool) -> str:
    """`followers` are the unlisted posts that its renames and merges reach."""
    held = f" Held back: {len(outline.held_back):,}." if outline.held_back else ""
    if outline.is_empty:
        nothing = "There is nothing to send: the site has your changes." if is_all else "There is nothing else to send."
        return f"Nothing can be sent.{held}" if held else nothing
    reach = f" Renaming and merging reach {counted(followers, 'more post')}." if followers else ""
    return f"This sends {outline.counts}.{reach} Titles and texts stay as they are.{held}"


def _lines(outline: Outline) -> list[Line]:
    return [
        *(Line("Held back", what, reason, is_held_back=True) for what, reason in outline.held_back),
        *(Line("Rename", term.label, f"becomes “{to}” on all its posts") for term, to in outline.renames),
        *(Line("Merge", term.label, f"goes into “{to}”, and its page is deleted") for term, to in outline.merges),
        *(Line("New tag", name, "is created on the site") for name in outline.new_tags),
        *map(_post_line, outline.posts),
    ]


def _reversal_lines(sent: Outline) -> list[Line]:
    return [
        *(Line("Rename", to, f"becomes “{term.label}” again") for term, to in sent.renames),
        *(Line("Restore", term.label, "is a tag of its own again") for term, _ in sent.merges),
        *(Line("Delete tag", name, "unless a post still has it") for name in sent.new_tags),
        *map(_post_line, sent.posts),
    ]


def _post_line(change: PostChange) -> Line:
    parts = [*(f"+ {tag}" for tag in change.seen.added), *(f"− {tag}" for tag in change.seen.removed)]
    return Line("Post", change.title or "(no title)", "    ".join(parts))
