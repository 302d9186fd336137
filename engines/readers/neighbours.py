"""A file too short to tell its language takes that of the files imported with it."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engines.readers.formats import Contents
from engines.readers.isolation import Failure
from engines.text.document import Document
from engines.text.languages import has_words_of

Result = tuple[int, Contents | Failure]  # with its file's place

ENOUGH_DOCUMENTS = 10
MOST_WAITING = 200


def with_languages_settled(results: Iterable[Result]) -> Iterator[Result]:
    """In the same order. A short file waits until enough others have been read."""
    known: Counter[str] = Counter()
    waiting: deque[Result] = deque()
    for place, result in results:
        if isinstance(result, Contents) and not result.possible_languages:
            known.update(document.language for document in result.documents)
        waiting.append((place, result))
        can_tell = known.total() >= ENOUGH_DOCUMENTS or len(waiting) > MOST_WAITING
        while waiting and (can_tell or not _is_in_doubt(waiting[0][1])):
            yield _settled(*waiting.popleft(), known)
    for place, result in waiting:
        yield _settled(place, result, known)


def _is_in_doubt(result: Contents | Failure) -> bool:
    return isinstance(result, Contents) and bool(result.possible_languages)


def _settled(place: int, result: Contents | Failure, known: Counter[str]) -> Result:
    if isinstance(result, Contents):
        usual = next((language for language, _ in known.most_common() if language in result.possible_languages), "")
        if usual:
            return place, result._replace(documents=[_among(document, usual) for document in result.documents])
    return place, result


def _among(document: Document, usual: str) -> Document:
    if document.language == usual or has_words_of(document.text, document.language, rather_than=usual):
        return document
    return replace(document, language=usual)
