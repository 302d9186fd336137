"""What a tagger is to be trained on, and the split into documents to learn from and documents to validate on."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from engines.cache import digest
from engines.errors import LecternError
from engines.keywords.scoring import present
from engines.keywords.taggers.presets import TAGGERS
from engines.keywords.taggers.settings import Preset
from engines.neural.device import AUTOMATIC
from engines.progress import Progress, tracked
from engines.text.document import Document

LEAST_DOCUMENTS = 20
VALIDATION_SHARE = 0.2
READING = "Finding the keywords in their texts"


@dataclass(frozen=True)
class Training:
    tagger: str
    preset: str
    documents: Sequence[Document]  # TNT-KID learns the language from those without keywords too
    keywords: Mapping[str, Sequence[str]]  # by document id
    encoder: Path | None = None  # the folder of the tagger's pretrained model
    device: str = AUTOMATIC
    seed: int = 0

    @property
    def settings(self) -> Preset:
        return TAGGERS[self.tagger].presets[self.preset]

    def identity(self) -> str:
        """A digest of all that a checkpoint depends on. The device is left out, so it can be resumed on another."""
        read = [d for d in self.documents if self.settings.pretraining_epochs or self.keywords.get(d.id)]
        texts = [(d.id, d.fingerprint(), sorted(self.keywords.get(d.id, ()))) for d in read]
        encoder = self.encoder.name if self.encoder else None
        return digest(self.tagger, asdict(self.settings), encoder, self.seed, texts)


def split(training: Training, progress: Progress) -> tuple[list[Document], list[Document]]:
    """The training and the validation documents, drawn from those that contain one of their keywords."""
    title = TAGGERS[training.tagger].title
    tagged = [document for document in training.documents if training.keywords.get(document.id)]
    if len(tagged) < LEAST_DOCUMENTS:
        raise LecternError(
            f"{title} needs at least {LEAST_DOCUMENTS} documents with keywords, and there are {len(tagged)}. "
            "Import tagged documents, or accept suggestions for more of them."
        )
    usable = [d for d in tracked(tagged, READING, progress) if present(training.keywords[d.id], d)]
    if len(usable) < LEAST_DOCUMENTS:
        raise LecternError(
            f"{title} learns from keywords that occur in their document's text. It needs {LEAST_DOCUMENTS} such "
            f"documents, and {len(usable)} of the {len(tagged)} with keywords are. Add keywords that the texts use."
        )
    usable.sort(key=lambda document: digest(training.seed, document.id))
    held_out = round(VALIDATION_SHARE * len(usable))
    return usable[held_out:], usable[:held_out]
