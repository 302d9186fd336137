"""Opens Leviathan in the reader and jumps to its last chapter. Argument: a project of the philosophy set.

The times are the CPU seconds of the window's process, from the request until the text is painted.
"""

import json
import sys
import time
from functools import partial
from pathlib import Path

from driving import opened_window, wait_until

BOOK, OTHER, ROUNDS = "hobbes-leviathan.txt", "mill-on-liberty.txt", 7


def read(window, project):
    def cpu_seconds(act, is_done=lambda: True):
        wait_until(lambda: window.jobs.idle)
        started = time.process_time()
        act()
        assert is_done() or wait_until(is_done)
        window.repaint()
        return time.process_time() - started

    def open_text(name):
        return cpu_seconds(partial(window.page.read, name), lambda: opened.document and opened.document.id == name)

    window.open_project(project)
    wait_until(lambda: window.page and window.page.opened.listed)
    opened, reader = window.page.opened, window.page.opened.reader
    times = {"Opening": [], "Its contents": [], "The last chapter": [], "Finding a word": []}
    for _ in range(ROUNDS):
        open_text(OTHER)
        times["Opening"].append(open_text(BOOK))
        assert reader.isVisible()
        last = [heading for heading in reader.headings if heading.label.startswith("Chapter")][-1]
        times["Its contents"].append(cpu_seconds(reader.show_contents))
        reader.contents.hide()
        times["The last chapter"].append(cpu_seconds(partial(reader.go_to, last.start)))
        assert reader.page.place == last.start
        reader.find_bar.start()
        times["Finding a word"].append(cpu_seconds(partial(reader.find_bar.box.setText, "liberty")))
        reader.find_bar.box.clear()
        reader.find_bar.finish()
        reader.go_to(0)
    return times


if __name__ == "__main__":
    with opened_window(Path(sys.argv[1]), workspace="Library", document=OTHER) as shown:
        print(json.dumps(read(shown, Path(sys.argv[1]))))
