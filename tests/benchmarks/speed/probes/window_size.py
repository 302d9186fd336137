"""From a new window size to the painted contours. Argument: a project that holds one book."""

import json
import sys
from functools import partial
from pathlib import Path

from driving import opened_window, presenter, seconds_to, wait_until

SIZES = 5, 20, 10, 50, 200, 1_000


def resize(window, project):
    from engines.contours.measures import MEASURES
    from widgets.contours.chart import HEAT, STACKED
    from widgets.parts.style import choose

    window.open_project(project)
    wait_until(lambda: window.page and window.page.opened.document and window.jobs.idle)
    panel, times = presenter(window, "Contours", "One text").panel, {}
    panel.measures.show_chosen([name for name, measure in MEASURES.items() if measure.is_additive][:3])
    cases = {
        "Three additive measures, stacked": (STACKED, lambda: True),
        "The additive measures of the heat map": (HEAT, lambda: True),
        "All measures of the heat map": (HEAT, lambda: window.jobs.idle),
    }
    for title, (form, is_done) in cases.items():
        choose(panel.form, form)
        panel.changed.emit()
        for size in SIZES:
            wait_until(lambda: window.jobs.idle)
            times.setdefault(title, []).append(seconds_to(window, partial(panel.size_box.setValue, size), is_done))
        assert panel.plot.chart.series
    return times


if __name__ == "__main__":
    with opened_window(Path(sys.argv[1]), workspace="Contours") as opened:
        print(json.dumps(resize(opened, Path(sys.argv[1]))))
