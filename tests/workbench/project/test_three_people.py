"""Three people decide, undo, update and merge at random, with every kind of decision."""

import random
import shutil
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

import pytest
from sqlite_utils import Database

from engines.citations.quotation import Quotation
from engines.concepts.concept import Answer, Concept, Judgement
from engines.keywords.outline.thesaurus import Thesaurus
from engines.keywords.tagsets.tagset import Entry
from engines.keywords.verdicts import Verdict
from engines.structure.rules import Rules
from engines.text.anchors import Anchor
from engines.text.document import Document, Kind, Piece, assemble
from engines.text.sections import Attribution
from workbench.project import actions, decisions, documents, kinds, log, tags
from workbench.project.decision_kind import Names
from workbench.project.kinds import KINDS, TEXT

TIDE = "The tide came in over the sand at {}."
WORDS = ("dusk", "dawn", "noon")
# Some answers of each kind, made from a word. A new kind is added here.
ANSWERS = {
    "metadata": str,
    "removal": bool,
    "section": lambda word: Attribution(author=word),
    "speaker": lambda word: Attribution(author=word),
    "keyword": lambda word: kinds.KeywordVerdict(
        "dusk", Verdict.ACCEPTED if word == "dusk" else Verdict.REJECTED, word
    ),
    "machine_tag": str,
    "review_state": lambda _: "done",
    "tag_list": lambda word: kinds.TagList("tags", [Entry(word)]),
    "tag_rename": lambda word: kinds.TagRename("dusk", word),
    "tag_block": str,
    "distinct_tags": bool,
    "tag_restriction": bool,
    "concept": lambda word: Concept("Sea", (word,), definition=word[0]),
    "judgement": lambda word: Judgement(list(Answer)[WORDS.index(word)]),
    "note": str,
    "quotation": lambda word: Quotation((word,), note=word[0]),
    "headings": lambda word: [word],
    "own-words": bool,
    "tagging": lambda word: [word],
    "rating": lambda word: WORDS.index(word) + 1,
    "word rating": lambda word: word == "dusk",
    "word-list": lambda word: kinds.WordList("list.txt", [word]),
    "left-out": bool,
    "sentence-break": lambda word: word == "dusk",
    "sentence-counts": lambda word: {"C": len(word)},
    "sentence-left-out": bool,
    "sentence-checked": bool,
    "mattr-span": len,
    "thesaurus": lambda word: Thesaurus(word, {word: [["1", "1.2"]]}),
    "journal_rules": Rules,
}


@dataclass
class Person:
    """A copy, beside a plain account of what its owner has done and has been sent."""

    db: Database
    merges: dict = field(default_factory=dict)  # what each of their merges took

    def act(self, operation):
        self.db.execute("UPDATE revision SET number = number + 1, action = number + 1")
        return operation(self.db)

    def merge(self, other):
        new = other.counted() - self.counted()
        self.act(lambda db: actions.take(db, log.select(other.db)))
        self.merges[self.db.execute("SELECT action FROM revision").fetchone()[0]] = new

    def counted(self):
        own = {logged.entry.uid for logged in log.select(self.db) if logged.is_own}
        standing = [number for (number,) in self.db.execute("SELECT number FROM actions WHERE is_merge AND NOT undone")]
        return own.union(*(self.merges.get(number, ()) for number in standing))

    def state(self):
        held = {question: decision.value for question, decision in decisions.all_standing(self.db).items()}
        (document,) = documents.load(self.db, ["a"])
        return held, document, document.block_ids(), tags.renames(self.db)


def version(word):
    return Document("a", "a", "en", *assemble([Piece(Kind.PARAGRAPH, TIDE.format(word))]))


def decide(db, kind, chance):
    word = chance.choice(WORDS)
    if kind is TEXT:
        documents.store(db, version(word))
        return
    (passage,) = documents.block_ids(db, ["a"])["a"]
    names = {Names.DOCUMENT: "a", Names.PASSAGE: passage, Names.WORDS: Anchor.of_word_at(TIDE, 4).as_item()}
    subject, item = names.get(kind.subject, chance.choice(WORDS[:2])), names.get(kind.item, "")
    value = ANSWERS[kind.name](word) if chance.random() < 0.85 else None
    decisions.record(db, kind, subject, item, value)


def assert_nothing_vanished(person):
    """Each answer that they have is shown, unless somebody took it back or answered again after seeing it."""
    counted = person.counted()
    entries = [logged.entry for logged in log.select(person.db) if logged.entry.uid in counted]
    undone = {
        entry.uid
        for entry in entries
        if max((other.reversal for other in entries if other.reverts == entry.uid), default=0) % 2
    }
    replaces = {logged.entry.uid: logged.entry.replaces for logged in log.select(person.db)}
    live = [entry for entry in entries if not entry.reverts and entry.uid not in undone]
    overruling = {entry.uid for entry in live}
    overruled = set()
    while overruling := {uid for uid in replaces if any(uid in replaces[other] for other in overruling)} - overruled:
        overruled |= overruling
    dissent = [theirs for _, theirs in decisions.disagreements(person.db)]
    for entry in live:
        given = decisions.decision_of(entry)
        if entry.uid not in overruled and given.value is not None:
            shown = [
                decisions.holding(person.db, entry.question),
                *(d for d in dissent if d.question == entry.question),
            ]
            assert shown[0].value is not None
            is_combined = person.db.execute("SELECT 1 FROM standing WHERE kind = ? AND combined NOT NULL", [entry.kind])
            assert any(given.kind.agree(given.value, other.value) for other in shown) or is_combined.fetchone()
    for held in decisions.all_standing(person.db).values():
        assert any(entry.question == held.question and entry.uid not in overruled for entry in live)


def test_every_kind_takes_part():
    assert {*ANSWERS, TEXT.name} == set(KINDS)


@pytest.mark.parametrize("seed", range(30))
def test_no_decision_vanishes_and_copies_come_to_agree(project_of, tmp_path, seed):
    chance, project = random.Random(seed), project_of({"id": "a", "text": TIDE.format("dusk")})
    # Few kinds in a run, so that people meet on the same questions. The runs together have every kind.
    in_play = [TEXT, list(KINDS.values())[seed % len(KINDS)], chance.choice(list(KINDS.values()))]
    with ExitStack() as stack:
        copies = [shutil.copyfile(project.path, tmp_path / f"{name}.lectern") for name in "abc"]
        people = [Person(Database(stack.enter_context(closing(sqlite3.connect(copy))))) for copy in copies]
        for person in people:
            person.db.execute("BEGIN")
        (passage,) = documents.block_ids(people[0].db, ["a"])["a"]
        for _ in range(45):
            person, other = chance.sample(people, 2)
            match chance.choice(["decide"] * 4 + ["merge"] * 3 + ["undo"] * 2 + ["redo"]):
                case "decide":
                    person.act(lambda db: decide(db, chance.choice(in_play), chance))
                case "merge":
                    theirs = other.state()
                    person.merge(other)
                    assert other.state() == theirs
                    assert person.act(lambda db, other=other: actions.take(db, log.select(other.db))) == []
                case step:
                    person.act(getattr(actions, step))
            assert_nothing_vanished(person)
            assert documents.block_ids(person.db, ["a"])["a"] == [passage]

        first, *others = people
        for other in others:
            first.merge(other)
        for pair in decisions.disagreements(first.db):
            first.act(lambda db, pair=pair: decisions.settle(db, chance.choice(pair)))
        for other in others:
            other.merge(first)
        agreed = first.state()
        for person in people:
            assert person.state() == agreed and decisions.disagreements(person.db) == []
            person.act(log.rebuild)
            assert person.state() == agreed
