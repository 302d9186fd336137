"""Processor time from a new window size to the painted contours, on a book of 200,000 words."""

import os
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from harness import lectern, parser
from PySide6.QtWidgets import QApplication

from engines.contours.measures import MEASURES, contours_of
from engines.contours.totals import Pooling
from engines.contours.windows import Windowing
from widgets.contour_chart import HEAT, STACKED, Chart, Series
from widgets.contour_plot import ContourPlot
from workbench.operations.contour_text import count_text
from workbench.operations.corpus import load_documents
from workbench.operations.work import Work
from workbench.project.file import Project

BOOK = "kant-pure-reason.txt"
WINDOWINGS = [*map(Windowing, (5, 10, 20, 50, 200, 1_000)), Windowing(100, True), Windowing(100, True, True)]
ADDITIVE = [name for name, measure in MEASURES.items() if measure.is_additive]


def redraw(plot, text, form, names, windowing):
    start = time.process_time()
    windows = windowing.over(len(text.counts))
    contours = contours_of(text.counts, windows, names, Pooling(is_draft=True))
    positions = (windows.firsts + 1 + windows.ends) / 2
    series = [Series(n, n, positions, values) for n in names if (values := contours.values(n)) is not None]
    plot.show_chart(Chart(form, series, text.sections, len(text.counts)))
    plot.grab()
    return time.process_time() - start


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--project", type=Path, help=f"one that holds {BOOK}, perhaps parsed already")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not (path := options.project):
            lectern("import", path := Path(scratch, "p.lectern"), options.data / "concepts" / "philosophy" / BOOK)
        project = Project.open(path)
        text = count_text(project, *load_documents(project, [BOOK]), Work())
    print(f"{len(text.counts.lemmas):,} words, {len(text.counts):,} sentences")
    application, plot = QApplication([]), ContourPlot()
    plot.resize(800, 500)
    plot.show()
    cases = ("3 stacked", STACKED, ADDITIVE[:3]), ("additive", HEAT, ADDITIVE), ("all", HEAT, list(MEASURES))
    for title, form, names in cases:
        redraw(plot, text, form, names, Windowing(2))
        application.processEvents()
        times = (redraw(plot, text, form, names, windowing) for windowing in WINDOWINGS)
        print(f"{title:10}", *(f"{1000 * seconds:6.0f}" for seconds in times), "ms")


if __name__ == "__main__":
    main()
