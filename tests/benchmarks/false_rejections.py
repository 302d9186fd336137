"""How often each test rejects at 5%, before correction, when the levels of learners' essays are shuffled 1,000 times.

For the trend, the essays are dealt out at random to learners with three occasions each. To save time, the test along
the text takes every fifth point and 99 permutations.
"""

import tempfile
from pathlib import Path

import numpy as np
from harness import lectern, parser

from engines.contours.windows import Windowing
from engines.progress import silent
from engines.statistics.clusters import cluster_test
from engines.statistics.differences import kruskal_wallis, welch
from engines.statistics.trends import trend_test
from engines.text import downloads, models
from workbench.operations.contours.testing import ALONG, Design, run_tests
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project.file import Project

MEASURES = ("MLT", "DC_C", "CN_C")
SHUFFLES, LEARNERS = 1_000, 30


def report(project):
    design = Design(ALONG, "level", measures=MEASURES, windowing=Windowing(3))
    tested = run_tests(project, list_documents(project), design, Work())
    times, learners = np.tile([0.0, 1, 2], LEARNERS), np.repeat(np.arange(LEARNERS), 3)
    for name in MEASURES:
        random, values, ps = np.random.default_rng(0), tested.table.column(name), []
        for shuffle in range(SHUFFLES):
            groups = random.permutation(tested.groups.of_text)
            samples = [values[groups == group] for group in np.unique(groups)]
            along = cluster_test(tested.profiles[name][:, ::5], groups, shuffle, permutations=99)
            trend = trend_test(random.permutation(values)[: len(times)], times, learners)
            ps.append([welch(samples, False).p, kruskal_wallis(samples, False).p, along.p, trend.p])
        rates = zip(("Welch", "Kruskal-Wallis", "along", "trend"), (np.array(ps) <= 0.05).mean(axis=0), strict=True)
        print(f"{name:6}", "  ".join(f"{test} {rate:.1%}" for test, rate in rates), flush=True)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--project", type=Path, help="where to keep the project between runs")
    options = arguments.parse_args()
    downloads.fetch(models.PIPELINES["de"], silent)
    with tempfile.TemporaryDirectory() as scratch:
        if not (path := options.project or Path(scratch, "essays.lectern")).exists():
            lectern("import", path, options.data / "contours/languages/learners-de.jsonl.gz")
        report(Project.open(path))


if __name__ == "__main__":
    main()
