"""Counting the units of a text, and saying what could not be counted or measured."""

from collections.abc import Iterator, Sequence

from engines.contours.counts import SYNTAX_LANGUAGES, SentenceCounts, count_sentences
from engines.contours.windows import Windowing
from engines.text.document import Document
from engines.text.languages import language_name
from engines.text.models import PIPELINES, pipeline_for
from workbench.operations.corpus import require_analysable
from workbench.operations.models import parse_if_long
from workbench.operations.work import Work
from workbench.project.file import Project


def count_documents(project: Project, wanted: Sequence[Document], work: Work) -> Iterator[SentenceCounts]:
    """With the language's pipeline if it is installed; without it, only words are counted."""
    for document in wanted:
        require_analysable(document)
    parsing = [(document, pipeline_for(document.language)) for document in wanted]
    parse_if_long(project, parsing, work)
    for document, pipeline in parsing:
        yield work.run(count_sentences, document, pipeline, project.cache)


def why_uncounted(language: str) -> str | None:
    """Why some units can't be counted in this language, if that is so."""
    name = language_name(language)
    if language not in PIPELINES:
        return f"Clauses, phrases and lexical words can't be counted in {name}: Lectern has no grammar model for it."
    if not pipeline_for(language):
        return f"Most measures need {PIPELINES[language]}, which is not on this computer yet."
    return None if language in SYNTAX_LANGUAGES else f"Clauses and phrases are counted in English only, not in {name}."


def why_no_windows(name: str, sentences: int, windowing: Windowing) -> str | None:
    if sentences >= windowing.size:
        return None
    wanted = f"{windowing.size} scaled windows" if windowing.scaled else f"a window of {windowing.size}"
    remedy = "Choose fewer windows." if windowing.scaled else "Choose a smaller window."
    return f"“{name}” has {sentences} sentence{'' if sentences == 1 else 's'}, too short for {wanted}. {remedy}"
