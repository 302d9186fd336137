"""Opens, scrolls, filters and searches a long list of documents. Argument: the project."""

import json
import sys
from functools import partial
from pathlib import Path

from driving import opened_window, seconds_to, wait_until

SEARCHES = "justice", "free will", "transcendental", "zebra", "pleasure pain", "the"


def browse(window, project):
    def is_shown():
        return (
            window.page
            and window.page.opened.document
            and window.page.opened.document.id == window.page.opened.document_id
        )

    def is_listed():
        return not any(map(window.jobs.is_running, ("listing", "library.texts")))

    def step(act, is_done):
        wait_until(lambda: window.jobs.idle)
        return seconds_to(window, act, is_done)

    def search(text):
        panel.search.blockSignals(True)  # or the pause in typing would be timed too
        panel.search.setText(text)
        panel.search_changed.emit()

    times = {"Opening": [step(lambda: window.open_project(project), lambda: is_shown() and is_listed())]}
    panel, opened = window.page.library.page("Texts").panel, window.page.opened
    bar = panel.table.verticalScrollBar()
    times["Scrolling"] = [step(partial(bar.setValue, bar.maximum() * n // 20), is_listed) for n in range(21)]
    opened.open_document(opened.listed[-1].id)
    times["The previous document"] = [step(partial(opened.step, -1), is_shown) for _ in range(10)]
    field = opened.field_names[0]
    values = list(dict.fromkeys(value for summary in opened.listed for value in summary.values(field)))[:9]
    filters = [*([(field, value)] for value in values), []]
    times["Filtering by a field"] = [step(partial(opened.filter_wanted.emit, where), is_listed) for where in filters]
    times["Sorting"] = [step(partial(panel.table.sort_wanted.emit, name), is_listed) for name in ("title", field, "")]
    times["Selecting all"] = [step(panel.table.selectAll, is_listed)]
    first, *further = (step(partial(search, text), is_listed) for text in SEARCHES)
    return times | {"The first search": [first], "A further search": further}


if __name__ == "__main__":
    with opened_window(Path(sys.argv[1]), workspace="Library") as opened:
        print(json.dumps(browse(opened, Path(sys.argv[1]))))
