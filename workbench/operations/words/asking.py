"""Running a Words engine on some texts, after building the analyses that it needs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar

from engines.cache import digest
from engines.errors import LecternError
from engines.text.document import Summary
from engines.text.languages import language_name
from engines.text.models import PIPELINES
from engines.text.old_spellings import is_old_date
from engines.words.corpus import Scope
from engines.words.grammar import Grammar, grammar_settings, has_parse, note_grammar
from engines.words.places import LOCATING, WordPlaces, locate_shard, places_key
from workbench.operations.library.corpus import Analysable, load_documents, unanalysable_warnings
from workbench.operations.library.indexing import build_index, shards_in
from workbench.operations.models import ModelMissing, in_steps, installed_pipelines, parse_if_long
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

T = TypeVar("T")

CHARACTERS_A_SECOND = 1_000_000  # on one core, roughly


@dataclass(frozen=True, eq=False)
class Texts:
    """Some of a project's documents, all of which can be analysed."""

    project: Project
    analysable: Analysable
    places: tuple[int, ...]  # among the analysable

    @classmethod
    def of(cls, project: Project, chosen: Sequence[Summary]) -> "Texts":
        """Raises LecternError if none can be analysed."""
        analysable, ids = Analysable.of(project), {summary.id for summary in chosen}
        if not (places := tuple(place for place, summary in enumerate(analysable.summaries) if summary.id in ids)):
            raise LecternError(" ".join(unanalysable_warnings(chosen)) or "No text matches the filter.")
        return cls(project, analysable, places)

    @property
    def summaries(self) -> list[Summary]:
        return [self.analysable.summaries[place] for place in self.places]

    @property
    def main_language(self) -> str:
        characters = Counter[str]()
        for summary in self.summaries:
            characters[summary.language] += summary.characters
        return characters.most_common(1)[0][0]

    def scope(self, with_parses: bool = False) -> Scope:
        parses = self._parse_keys() if with_parses else ()
        return Scope(self.analysable.corpus, self.places, _dated_old(self.analysable), parses)

    def ask(self, work: Work, step: Callable[..., T], *arguments: Any, with_parses: bool = False) -> T:
        """Runs the step on these texts' scope."""

        def build() -> None:
            build_index(self.project, self.analysable, work)
            self._build_places(work)
            if with_parses:
                self._build_grammar(work)

        return from_cache(partial(work.run, step, self.scope(with_parses), *arguments), build)

    def _parse_keys(self) -> tuple[str, ...]:
        languages = {summary.language for summary in self.summaries}
        pipelines = installed_pipelines(languages)
        settings = {language: grammar_settings(pipelines.get(language)) for language in languages}
        summaries, fingerprints = self.analysable.summaries, self.analysable.fingerprints
        return tuple(digest(fingerprints[place], settings[summaries[place].language]) for place in self.places)

    def _build_places(self, work: Work) -> None:
        summaries, cache = self.analysable.summaries, self.project.cache
        shards = shards_in(self.analysable)
        missing = [
            (shard, summaries[run]) for shard, run in shards if not cache.holds(WordPlaces, places_key(shard.key))
        ]
        calls = [(shard, load_documents(self.project, [summary.id for summary in its])) for shard, its in missing]
        seconds = [sum(summary.characters for summary in its) / CHARACTERS_A_SECOND for _, its in missing]
        list(work.map(locate_shard, calls, seconds, LOCATING))

    def _build_grammar(self, work: Work) -> None:
        """Texts in a stray language without a parser do not hold up the rest. They have no classes or relations."""
        cache, main = self.project.cache, self.main_language
        keyed = zip(self._parse_keys(), self.summaries, strict=True)
        missing = {key: summary.id for key, summary in keyed if not cache.holds(Grammar, key)}
        documents = load_documents(self.project, list(missing.values()))
        pipelines = installed_pipelines(document.language for document in documents)
        wanted = [(key, d, pipelines.get(d.language)) for key, d in zip(missing, documents, strict=True)]
        if any(document.language == main and not has_parse(document, pipeline) for _, document, pipeline in wanted):
            raise _no_parser(main)
        parse_if_long(self.project, [(d, pipeline) for _, d, pipeline in wanted if has_parse(d, pipeline)], work)
        steps, seconds = in_steps(wanted, [len(document.text) / CHARACTERS_A_SECOND for document in documents])
        list(work.map(note_grammar, [(step, cache) for step in steps], seconds, "Reading the grammar"))


def _no_parser(language: str) -> LecternError:
    if language in PIPELINES:
        return ModelMissing(PIPELINES[language])
    name = language_name(language)
    return LecternError(f"Word classes and relations need a grammar model, and Lectern has none for {name}.")


@lru_cache(1)
def _dated_old(analysable: Analysable) -> tuple[int, ...]:
    dates = (", ".join(summary.values("year") or summary.values("date")) for summary in analysable.summaries)
    languages = (summary.language for summary in analysable.summaries)
    return tuple(place for place, is_old in enumerate(map(is_old_date, dates, languages)) if is_old)
