"""The CPU time from a pasted article of 500 words to its suggestions, in a trained project with its models warm."""

import argparse
import time
from pathlib import Path
from statistics import median

from workbench.operations.keywords import articles, suggesting
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.work import Work
from workbench.project.file import Project

WORDS, ARTICLES = 500, 10


def latencies(project):
    documents = load_documents(project, [summary.id for summary in list_documents(project)[:100]])
    words, seconds = " ".join(document.text for document in documents).split(), []
    # Cut at random places, so that no parse is in the cache.
    first = time.time_ns() % WORDS
    for start in range(first, first + (ARTICLES + 1) * WORDS, WORDS):
        started, text = time.process_time(), " ".join(words[start : start + WORDS])
        article = articles.preview(articles.Draft(articles.new_id(), text, documents[0].language), Work())
        suggested = suggesting.suggest_for(project, [article], None, Work())
        seconds.append(time.process_time() - started)
    cold, *warm = seconds
    return f"{suggested.method}: the first took {cold:.1f} s; then median {median(warm):.2f} s, most {max(warm):.2f} s"


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("project", type=Path, help="such as one that keyword_recall.py --keep left")
    print(latencies(Project.open(arguments.parse_args().project)))


if __name__ == "__main__":
    main()
