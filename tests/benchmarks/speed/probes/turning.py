"""From choosing a page until it is painted, in CPU time of the window's thread. Argument: a project."""

import json
import sys
import time
from pathlib import Path

from driving import opened_window, wait_until

ROUNDS = 3
SECONDS_FOR_A_RESULT = 20


def turn(window, project):
    window.open_project(project)
    wait_until(lambda: window.page and window.page.opened.document and window.jobs.idle)
    pages = [(kind.title, title) for kind in window.page.kinds.values() for title in kind.pages]
    times = {}
    for round_ in range(ROUNDS):
        for page in [*pages[1:], pages[0]]:
            started = time.thread_time()
            window.page.opened.go(*page)
            window.repaint()
            spent = time.thread_time() - started
            times.setdefault("A later visit" if round_ else "The first visit, which makes the page", []).append(spent)
            print(round_, *page, f"{1000 * spent:.0f} ms", file=sys.stderr)
            wait_until(lambda: window.jobs.idle, 1 if round_ else SECONDS_FOR_A_RESULT)
    return times


if __name__ == "__main__":
    with opened_window(Path(sys.argv[1]), workspace="Library") as opened:
        print(json.dumps(turn(opened, Path(sys.argv[1]))))
