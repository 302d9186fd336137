"""Names of people, places and organisations, as a language's pipeline finds them.

Finding them takes about half as long again as parsing, so it is a pass of its own, with its own cache.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engines.cache import Cache, digest
from engines.progress import Progress, silent
from engines.text.document import Document
from engines.text.parsing import as_doc, excerpt, parse, parse_settings, part_runs
from engines.text.pipelines import load_name_finder, one_thread

PERSON, PLACE, ORGANISATION, OTHER_NAME = "person", "place", "organisation", "other"
# Each pipeline has the labels of the corpus that it learned from. Dates and amounts are no names, and are left out.
LABELS = {
    PERSON: "PER PERSON PRS PS persName DERIV_PER",
    PLACE: "LOC GPE FAC FACILITY GPE_LOC LC geogName placeName",
    ORGANISATION: "ORG ORGANIZATION GPE_ORG OG orgName",
    OTHER_NAME: "MISC EVENT EVT EVN PRODUCT PROD OBJ WORK_OF_ART WRK LAW LANGUAGE NORP NAT_REL_POL MOVEMENT",
}
KIND_OF_LABEL = {label: kind for kind, labels in LABELS.items() for label in labels.split()}


class Entity(NamedTuple):
    start: int  # in the document's text
    end: int
    kind: str  # of LABELS


@dataclass(frozen=True)
class FoundEntities:
    entities: list[Entity]


def named_entities(document: Document, pipeline: Path, cache: Cache, progress: Progress = silent) -> Iterator[Entity]:
    """In order, those of the title and headings too. It needs no parse, only the sentences."""
    for run in part_runs(document):
        part, offset = excerpt(document, run), document.blocks[run.start].start
        progress("Finding names", offset, len(document.text))
        key = digest(parse_settings(document, pipeline), part.text, [block.start for block in part.blocks])
        for start, end, kind in cache.load_or_make(FoundEntities, key, partial(_find, part, pipeline, cache)).entities:
            yield Entity(offset + start, offset + end, kind)


def _find(document: Document, pipeline: Path, cache: Cache) -> FoundEntities:
    nlp = load_name_finder(pipeline)
    sentences = [
        (block, [token._replace(lemma=document.text_of(block)[token.start : token.end].lower()) for token in tokens])
        for block, tokens in parse(document, None, cache)
    ]
    with one_thread():
        docs = nlp.pipe((as_doc(nlp, document.text_of(block), tokens) for block, tokens in sentences), batch_size=128)
        found = [
            Entity(block.start + tokens[name.start].start, block.start + tokens[name.end - 1].end, kind)
            for (block, tokens), doc in zip(sentences, docs, strict=True)
            for name in doc.ents
            if (kind := KIND_OF_LABEL.get(name.label_))
        ]
    return FoundEntities(found)
