"""The table of taggers, each with the paper's preset and a compact one."""

from collections.abc import Mapping
from dataclasses import dataclass

from engines.progress import Progress, silent
from engines.text.device import choose_device
from engines.text.models import MULTILINGUAL_BERT, Model

PAPER, COMPACT = "paper", "compact"
PRESETS = {PAPER: "As in the paper (for a GPU)", COMPACT: "Compact (for a laptop)"}


@dataclass(frozen=True)
class Preset:
    epochs: int
    learning_rate: float
    head_learning_rate: float  # of the BiLSTM and what follows it
    clip: float
    dropout: float
    batch: int = 8
    context: int = 256  # tokens in a window
    patience: int = 10  # epochs without a better validation score, after which training ends
    warm_up: float = 0.0  # share of the steps, before the cosine decay
    attention_dropout: bool = True  # on a CPU, drawing it takes longer than attention itself
    # TNT-KID
    layers: int = 0
    heads: int = 0
    width: int = 0
    vocabulary: int = 0
    pretraining_epochs: int = 0
    # BERT
    lstm_width: int = 0
    tuned_layers: int | None = None  # only so many of the encoder's last layers learn; None for the whole encoder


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
        {
            PAPER: Preset(
                epochs=10,
                learning_rate=3e-4,
                head_learning_rate=3e-4,
                clip=0.25,
                dropout=0.3,
                layers=8,
                heads=8,
                width=512,
                vocabulary=32_000,
                pretraining_epochs=10,
            ),
            COMPACT: Preset(
                epochs=6,
                learning_rate=1e-3,
                head_learning_rate=2e-3,
                clip=0.25,
                dropout=0.2,
                patience=2,
                warm_up=0.05,
                attention_dropout=False,
                layers=2,
                heads=4,
                width=192,
                vocabulary=8_000,
                pretraining_epochs=3,
            ),
        },
    ),
    "bert": Tagger(
        "BERT + BiLSTM-CRF",
        "A pretrained encoder that is tuned to tag. Needs fewer tagged documents than TNT-KID.",
        {
            PAPER: Preset(
                epochs=10, learning_rate=3e-5, head_learning_rate=3e-5, clip=1.0, dropout=0.1, lstm_width=384
            ),
            COMPACT: Preset(
                epochs=3,
                learning_rate=2e-4,
                head_learning_rate=2e-3,
                clip=1.0,
                dropout=0.1,
                patience=2,
                warm_up=0.1,
                attention_dropout=False,
                lstm_width=128,
                tuned_layers=3,
            ),
        },
        is_pretrained=True,
    ),
}


def default_preset(device: str, progress: Progress = silent) -> str:
    """The paper's on CUDA, else the compact one. A step, since asking for the device imports torch."""
    return PAPER if choose_device(device) == "cuda" else COMPACT
