from PySide6.QtWidgets import QApplication

from engines.keywords.verdicts import Verdict
from widgets.keywords.site_dialogs import ConnectDialog, PreviewDialog
from workbench.operations.keywords import tagset, verdicts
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
    confirm(dialog)
    assert "did not accept" in dialog.notice.text and not kept_passwords
    dialog.password.setText(blog.passwords["editor"])
    confirm(dialog)
    opened = user.page.opened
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

    confirm(dialog_of("Send all changes", PreviewDialog))
    assert blog.tagged()["Buses"] == {"Transport"}
    confirm(dialog_of("Take back the last send", PreviewDialog))
    assert blog.tagged() == sent
