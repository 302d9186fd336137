"""Changing what a concept is: by the chips of its words, in the editor, and by its topics."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from engines.concepts.concept import Concept, Topic
from widgets.concepts.editor import ConceptEditor
from widgets.concepts.find_view import Offer
from widgets.concepts.topic_dialog import TopicDialog
from widgets.parts.style import counted
from workbench.operations.concepts import browsing, judging
from workbench.operations.concepts.finding import Found
from workbench.ui.concepts.passage_page import PassagePage
from workbench.ui.parts.failures import report_in, while_open

SPELLINGS_SHOWN, WORDS_OFFERED = 2, 4


def offers_for(page: PassagePage, found: Found, define: Callable[[], None]) -> Iterator[Offer]:
    """What the concept has beside its name, and then what it could have."""
    concept, scores, project = found.concept, found.scores, page.opened.project

    def changing(change: Callable[..., Concept], *arguments: object) -> Callable[[], None]:
        return partial(page.change, partial(change, project, concept, *arguments))

    if spellings := scores.old_spellings:
        is_on, further = found.settings.old_spellings, len(spellings) - SPELLINGS_SHOWN
        title = ", ".join(spellings[:SPELLINGS_SHOWN]) + (f" +{further}" if further > 0 else "")
        switch = partial(page.search.set_settings, replace(found.settings, old_spellings=not is_on))
        yield Offer(title, f"Old spellings, taken in old texts only: {', '.join(spellings)}", switch, is_on)
    for word in (word for word in concept.words if word.casefold() != concept.key):
        yield Offer(word, "One of the concept's words", changing(judging.drop_word, word), True)
    for word in concept.excluded:
        yield Offer(f"not {word}", "Passages with this are left out", changing(judging.drop_word, word), True)
    if concept.examples and concept.words:
        forget = changing(judging.drop_examples)
        yield Offer(counted(len(concept.examples), "example"), "Passages like these rank higher", define, True, forget)
    if concept.definition:
        yield Offer("your definition", concept.definition, define, True, changing(judging.drop_definition))
    for word in [word for word in scores.other_words if word not in concept.words][:WORDS_OFFERED]:
        yield Offer(word, "The texts use this word too. Add it to the concept", changing(judging.add_word, word))
    if not concept.definition:
        yield Offer("a definition", "Say what you mean, and passages near it in meaning rank higher", define)


def edit_concept(page: PassagePage, concept: Concept, is_saved: bool) -> None:
    corpus, project = page.corpus, page.opened.project
    passages = [corpus.passages[place] for place in corpus.places_of(concept.examples)] if corpus else []
    editor = ConceptEditor(page.view, concept, {passage.id: passage.text for passage in passages}, is_saved)

    def finish(saved: Concept | None) -> None:
        editor.accept()
        page.search.look_for(saved.name if saved else "")

    def write(operation: Callable[[], Concept | None]) -> None:
        page.opened.write(operation, while_open(editor, finish), while_open(editor, report_in(editor.notice)))

    editor.save_wanted.connect(lambda: write(partial(judging.save_concept, project, editor.concept)))
    editor.delete_wanted.connect(lambda: write(partial(judging.forget_concept, project, concept)))
    if concept.name and not concept.definition:
        editor.definition.setFocus()
    editor.open()


def choose_topics(page: PassagePage, found: Found) -> None:
    project = page.opened.project

    def switch(topic: Topic, is_on: bool) -> None:
        page.change(partial(judging.switch_topic, project, found.concept, topic.words, is_on))

    def ask(topics: list[Topic]) -> None:
        if not topics:
            page.notice.tell("This method, or this corpus, has no topics.")
            return
        dialog = TopicDialog(page.view, found.concept.name, topics, found.scores.topics)
        dialog.switched.connect(switch)
        dialog.open()

    read = partial(browsing.topics_of, project, found.settings)
    page.opened.jobs.start("concepts.topics", "Listing the topics", read, ask, report_in(page.notice))
