"""The networks' sizes and training settings."""

from dataclasses import dataclass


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
    most_windows: int | None = None  # in an epoch. From a larger archive, each epoch draws anew
    warm_up: float = 0.0  # share of the steps, before the cosine decay
    attention_dropout: bool = True  # on a CPU, drawing it takes longer than attention itself
    least_probability: float | None = None  # of a phrase that is suggested; None for the runs of marked words
    # TNT-KID
    layers: int = 0
    heads: int = 0
    width: int = 0
    vocabulary: int = 0
    pretraining_epochs: int = 0
    # BERT
    lstm_width: int = 0
    tuned_layers: int | None = None  # only so many of the encoder's last layers learn; None for the whole encoder

    def drawn(self, windows: float) -> float:
        """How many of these windows one epoch learns from."""
        return min(windows, self.most_windows or windows)


TNT_KID_PAPER = Preset(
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
)
TNT_KID_COMPACT = Preset(
    epochs=6,
    learning_rate=2e-3,
    head_learning_rate=3e-3,
    clip=0.25,
    dropout=0.2,
    patience=2,
    warm_up=0.05,
    most_windows=2_000,
    attention_dropout=False,
    least_probability=0.3,  # its balanced loss inflates them
    layers=2,
    heads=2,
    width=128,
    vocabulary=8_000,
    pretraining_epochs=3,
)
BERT_PAPER = Preset(epochs=10, learning_rate=3e-5, head_learning_rate=3e-5, clip=1.0, dropout=0.1, lstm_width=384)
BERT_COMPACT = Preset(
    epochs=3,
    learning_rate=2e-4,
    head_learning_rate=2e-3,
    clip=1.0,
    dropout=0.1,
    patience=2,
    warm_up=0.1,
    most_windows=2_000,
    attention_dropout=False,
    least_probability=0.15,
    lstm_width=128,
    tuned_layers=3,
)
