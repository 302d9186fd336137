"""The table of taggers, each with the paper's preset and a compact one."""

from collections.abc import Mapping
from dataclasses import dataclass

from engines.keywords.taggers.settings import BERT_COMPACT, BERT_PAPER, TNT_KID_COMPACT, TNT_KID_PAPER, Preset
from engines.neural.device import choose_device
from engines.progress import Progress, silent
from engines.text.models import MULTILINGUAL_BERT, Model

PAPER, COMPACT = "paper", "compact"
PRESETS = {PAPER: "As in the paper (for a GPU)", COMPACT: "Compact (for a laptop)"}


@dataclass(frozen=True)
class Tagger:
    title: str
    description: str
    presets: Mapping[str, Preset]
    is_pretrained: bool = False

    def model(self, preset: str, project_encoder: Model) -> Model | None:
        """The pretrained model that training starts from. A trained tagger needs none."""
        if not self.is_pretrained:
            return None
        return MULTILINGUAL_BERT if preset == PAPER else project_encoder


TAGGERS = {
    "tnt-kid": Tagger(
        "TNT-KID",
        "A transformer that learns the language from your own texts, and then to tag. Needs no download.",
        {PAPER: TNT_KID_PAPER, COMPACT: TNT_KID_COMPACT},
    ),
    "bert": Tagger(
        "BERT + BiLSTM-CRF",
        "A pretrained encoder that is tuned to tag. Needs fewer tagged documents than TNT-KID.",
        {PAPER: BERT_PAPER, COMPACT: BERT_COMPACT},
        is_pretrained=True,
    ),
}


def default_preset(device: str, progress: Progress = silent) -> str:
    """The paper's preset on CUDA, else the compact one. It runs as a step, since finding the device imports torch."""
    return PAPER if choose_device(device) == "cuda" else COMPACT
