"""Accepting and rejecting keywords, and taking that back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlite_utils import Database

from engines.errors import LecternError
from engines.keywords.tagsets.tagset import LONGEST_TAG, Spellings
from engines.keywords.verdicts import Verdict
from engines.text.document import one_line
from workbench.operations.library.corpus import no_such_document
from workbench.project import decisions, documents, tags
from workbench.project.decisions import Decision
from workbench.project.file import Project
from workbench.project.kinds import KEYWORD, KeywordVerdict
from workbench.project.memo import MemoByDocument, memo


@dataclass(frozen=True)
class Decided:
    """The decisions that stand on one document, by the case-folded keyword as the tagset now names it."""

    verdicts: dict[str, tuple[str, Verdict]] = field(default_factory=dict)
    corrections: Mapping[str, str] = field(default_factory=dict)  # a suggestion's key, and that of what was accepted
    spellings: Spellings = field(default_factory=Spellings, compare=False, repr=False)

    @property
    def accepted(self) -> list[str]:
        return [keyword for keyword, verdict in self.verdicts.values() if verdict == Verdict.ACCEPTED]

    @property
    def rejected(self) -> list[str]:
        return [keyword for keyword, verdict in self.verdicts.values() if verdict == Verdict.REJECTED]

    def key(self, keyword: str) -> str:
        return self.spellings.of(keyword).casefold()

    def verdict_on(self, keyword: str) -> Verdict | None:
        return self.verdicts.get(self.key(keyword), (keyword, None))[1]

    def applied_to(self, given: Sequence[str]) -> list[str]:
        """A document's keywords: those that came with it, as far as no decision overrides them, and those accepted."""
        return [keyword for keyword in given if self.verdict_on(keyword) is None] + self.accepted


def checked_keyword(keyword: str) -> str:
    keyword = one_line(keyword)
    if not keyword:
        raise LecternError("The keyword is empty. Type a word or a phrase.")
    if len(keyword) > LONGEST_TAG:
        raise LecternError(f"A keyword can have at most {LONGEST_TAG} characters. Shorten it.")
    return keyword


def decide(
    project: Project, document_id: str, keyword: str, verdict: Verdict | None, suggested_by: str | None = None
) -> bool:
    """On disk when this returns. A verdict of None clears the decision. Returns whether anything changed."""
    keyword = checked_keyword(keyword)
    with project.writing() as db:
        standing = _decided_on(db, document_id)
        wanted = (standing.spellings.of(keyword), verdict) if verdict else None
        if standing.verdicts.get(standing.key(keyword)) == wanted:
            return False
        _replace(db, document_id, keyword, keyword, KeywordVerdict(keyword, verdict, suggested_by) if verdict else None)
        return True


def decide_all(
    project: Project,
    keywords: Sequence[tuple[str, str]],
    verdict: Verdict,
    suggested_by: Mapping[str, str | None] | None = None,
) -> None:
    """One verdict on several pairs of a document's id and a keyword, as one action. `suggested_by` is by keyword."""
    checked = [(document_id, checked_keyword(keyword)) for document_id, keyword in keywords]
    if checked:
        with project.writing() as db:
            for document_id, keyword in checked:
                if _decided_on(db, document_id).verdict_on(keyword) != verdict:
                    value = KeywordVerdict(keyword, verdict, (suggested_by or {}).get(keyword))
                    _replace(db, document_id, keyword, keyword, value)


def correct(project: Project, document_id: str, keyword: str, corrected: str, suggested_by: str | None = None) -> None:
    """Accept a keyword in another spelling, in place of any decision on the first."""
    corrected = checked_keyword(corrected)
    with project.writing() as db:
        standing = _decided_on(db, document_id)
        key = standing.key(keyword)
        suggested = next((first for first, then in standing.corrections.items() if then == key), keyword)
        value = KeywordVerdict(corrected, Verdict.ACCEPTED, suggested_by, corrects=suggested)
        _replace(db, document_id, keyword, corrected, value)
        # One that the article has without a decision, as its own or the machine's, must also be taken off.
        if key != standing.key(corrected) and key in map(str.casefold, tags.of_document(db, document_id)[0]):
            decisions.record(db, KEYWORD, document_id, keyword.casefold(), KeywordVerdict(keyword, Verdict.REJECTED))


def decided_on(project: Project, document_id: str) -> Decided:
    with project.reading() as db:
        return _decided(decisions.standing(db, KEYWORD, document_id), tags.spellings(db))


def all_decided(project: Project) -> Mapping[str, Decided]:
    """For each document that has a decision."""
    with project.reading() as db:
        return decided_by_document(db)


def respellings(project: Project) -> Mapping[str, str]:
    """The suggestions that were corrected, each with what it last became. Accepting one as it is ends that."""
    with project.reading() as db:
        return _respellings(db)


@memo(KEYWORD)
def _respellings(db: Database) -> dict[str, str]:
    respelt: dict[str, str] = {}
    for decision in sorted(decisions.standing(db, KEYWORD), key=lambda decision: decision.at):
        if decision.value.verdict == Verdict.ACCEPTED:
            respelt.pop(decision.item, None)
            if suggested := decision.value.corrects:
                respelt[suggested.casefold()] = decision.value.keyword
    return respelt


decided_by_document = MemoByDocument(KEYWORD, lambda db, standing: _decided(standing, tags.spellings(db)), *tags.KINDS)


def _decided_on(db: Database, document_id: str) -> Decided:
    if not documents.exists(db, document_id):
        raise no_such_document(document_id)
    return _decided(decisions.standing(db, KEYWORD, document_id), tags.spellings(db))


def _replace(db: Database, document_id: str, old: str, new: str, value: KeywordVerdict | None) -> None:
    """Answers under a tag's former names are cleared, so that one tag never has two."""
    spellings = tags.spellings(db)
    replaced = {spellings.of(keyword).casefold() for keyword in (old, new)}
    for held in decisions.standing(db, KEYWORD, document_id):
        if spellings.of(held.item).casefold() in replaced and held.item != new.casefold():
            decisions.record(db, KEYWORD, document_id, held.item, None)
        elif value and held.item == new.casefold():
            value = replace(value, corrects=value.corrects or held.value.corrects)
    decisions.record(db, KEYWORD, document_id, new.casefold(), value)


def _decided(standing: Iterable[Decision[KeywordVerdict]], spellings: Spellings) -> Decided:
    """Of merged tags, one accepted and one rejected, the acceptance holds."""
    verdicts: dict[str, tuple[str, Verdict]] = {}
    corrections = {}
    for decision in standing:
        keyword, verdict = spellings.of(decision.value.keyword), decision.value.verdict
        if verdict == Verdict.ACCEPTED or keyword.casefold() not in verdicts:
            verdicts[keyword.casefold()] = keyword, verdict
        if suggested := decision.value.corrects:
            corrections[spellings.of(suggested).casefold()] = keyword.casefold()
    return Decided(verdicts, corrections, spellings)
