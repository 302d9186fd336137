from widgets.parts.list_dialog import ListDialog
from widgets.parts.tables import Column


def test_a_search_looks_in_the_cells_and_not_in_the_names_of_the_columns(qtbot):
    qtbot.addWidget(dialog := ListDialog(None, "Removed documents", "", [Column("Title", str)], ""))
    dialog.show_rows(["Leviathan", "On titles of honour"])
    qtbot.keyClicks(dialog.search, "title")
    assert dialog.table.rows == ["On titles of honour"]
