from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from engines.keywords.verdicts import Verdict
from widgets.keywords.site_dialogs import ConnectDialog, PreviewDialog
from workbench.operations.keywords import backlog, tagset, verdicts
from workbench.operations.keywords.wordpress.connecting import PASSWORD_VARIABLE


def test_an_editor_connects_pulls_sends_and_takes_it_back(user, blog, kept_passwords, monkeypatch):
    def dialog_of(command, kind):
        user.return_to_window()
        user.command(command)
        user.until(lambda: isinstance(QApplication.activeModalWidget(), kind))
        user.settle()
        return QApplication.activeModalWidget()

    def confirm(dialog):
        user.click(dialog.main_button)
        user.settle()

    monkeypatch.delenv(PASSWORD_VARIABLE)
    blog.write("Wall", ["flood"])
    blog.write("Buses", ["transit"])
    before = blog.tagged()

    user.click(user.window.start_screen.site_button)
    user.until(lambda: isinstance(QApplication.activeModalWidget(), ConnectDialog))
    dialog, project = QApplication.activeModalWidget(), user.page.opened.project
    for field, text in (
        (dialog.address, f"{blog.address}/wp-admin/"),
        (dialog.user, "editor"),
        (dialog.password, "no"),
    ):
        field.setText(text)
    browsed = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: browsed.append(url.toString()) or True)
    user.click(dialog.profile_button)
    assert browsed == [f"{blog.address}/wp-admin/profile.php#application-passwords-section"]
    confirm(dialog)
    assert "did not accept" in dialog.notice.text and not kept_passwords
    dialog.password.setText(blog.passwords["editor"])
    review = user.presenter("Keywords", "Review")
    user.click(dialog.main_button)
    user.until(lambda: "is fetching your posts" in review.panel.article.empty.sentence.text())
    user.settle()
    opened, unsent = user.page.opened, review.panel.queue.unsent_button
    assert unsent.isHidden()
    assert [text.title for text in opened.listed] == ["Wall", "Buses"]
    assert list(kept_passwords.values()) == [blog.passwords["editor"]]

    verdicts.decide(project, opened.listed[0].id, "river", Verdict.ACCEPTED)
    tagset.rename(project, ["transit"], "Transport")
    opened.open_document(opened.listed[0].id)
    dialog = dialog_of("Send this article", PreviewDialog)
    assert user.cells(dialog.table, 2) == ["is created on the site", "+ river"] and blog.tagged() == before
    confirm(dialog)
    sent = {"Wall": {"flood", "river"}, "Buses": {"transit"}}
    assert blog.tagged() == sent

    # What is left to send shows by itself. Lectern's own tags can wait until someone has confirmed them.
    backlog.apply(project, {opened.listed[0].id: ["transit"]})
    opened.catch_up()
    user.return_to_window()
    user.until(lambda: unsent.title == "Send 2 changes…")
    user.click(user.go("Keywords", "Tags").panel.unsent_button)
    user.settle()
    dialog = QApplication.activeModalWidget()
    assert user.cells(dialog.table, 1) == ["transit", "Wall"] and "reach 1 more post." in dialog.summary.text()
    assert dialog.unconfirmed.isVisible() and dialog.unconfirmed.text().startswith("Include 1 tag that Lectern")
    dialog.unconfirmed.click()
    user.settle()
    confirm(dialog)
    assert blog.tagged() == sent | {"Buses": {"Transport"}} and unsent.title == "Send 1 change…"
    confirm(dialog_of("Take back the last send", PreviewDialog))
    assert blog.tagged() == sent and unsent.title == "Send 2 changes…"

    user.return_to_window()
    user.go("Keywords", "Review")
    for _ in opened.listed:
        user.click(review.panel.done_button)
        user.settle()
    assert review.notice.button.text() == "Send the changes to the site…"
