"""Commands that need no model, beside a Python that does nothing."""

import sys
from statistics import median

from bench import lectern
from cost import cost_of
from keyword_rows import trained

RUNS = 7


def commands(bench):
    project = trained(bench, "inspec", "fast")
    runs = {
        "Python alone": lambda: cost_of(sys.executable, "-c", ""),
        "documents": lambda: lectern("documents", project),
        "keywords export": lambda: lectern("keywords", "export", project),
        "history": lambda: lectern("history", project),
    }
    for name, run in runs.items():
        yield f"{name}: median {median(run().seconds for _ in range(RUNS)):.2f} s"
