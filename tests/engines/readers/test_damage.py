"""Truncated and byte-flipped copies give a message or a document. LECTERN_DAMAGED_COPIES asks for more of them."""

import io
import os
import random
import zipfile

import pytest

from engines.errors import LecternError
from engines.readers.folders import gather
from engines.readers.formats import read_documents
from engines.readers.source import Options
from tests.engines.readers.made_files import EVERY_FORMAT, FIRST, check_blocks, zipped

COPIES = int(os.environ.get("LECTERN_DAMAGED_COPIES", "30"))
FILES = {**EVERY_FORMAT, "archive.zip": zipped({"a.txt": FIRST, "b/paper.docx": EVERY_FORMAT["paper.docx"]})}


def damaged(content, chance):
    if chance.random() < 0.3:
        return content[: chance.randrange(len(content))]
    copy = bytearray(content)
    for _ in range(chance.choice([1, 1, 2, 8])):
        copy[chance.randrange(len(copy))] ^= 1 << chance.randrange(8)
    return bytes(copy)


def damaged_within(content, chance):
    """An archive's checksums would keep any damage from its parts' readers."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(members))
    return zipped({**members, name: damaged(members[name], chance)})


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_copy_gives_a_message_or_a_document(write, name):
    chance, content = random.Random(name), FILES[name]
    for number in range(COPIES):
        damage = damaged_within if content.startswith(b"PK") and number % 2 else damaged
        path = write(f"{number}-{name}", damage(content, chance))
        sources, messages = gather([path], Options())
        documents = []
        for source in sources:
            try:
                found = read_documents(source)
                documents, messages = documents + found.documents, messages + found.left_out
            except LecternError as error:
                messages.append(error)
        assert documents or messages
        for document in documents:
            check_blocks(document)
        path.unlink()
