"""A pretrained BERT encoder under a BiLSTM and a CRF."""

from collections.abc import Mapping
from typing import Any

from torch import Tensor, nn
from transformers import BertConfig, BertModel

from engines.keywords.taggers.networks.bilstm import BiLstm, picked
from engines.keywords.taggers.networks.crf import Crf
from engines.keywords.taggers.networks.windows import LABELS, Batch
from engines.keywords.taggers.settings import Preset
from engines.neural.attention import padding_mask, registered

# Only these keys of a stored configuration are read. Others can name code, and the model may be a colleague's.
SHAPE = (
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
    "type_vocab_size",
)


class BertCrf(nn.Module):
    def __init__(
        self, preset: Preset, shape: Mapping[str, Any], pretrained: Mapping[str, Tensor] | None = None
    ) -> None:
        super().__init__()
        config = BertConfig(
            **{name: int(shape[name]) for name in SHAPE},
            hidden_dropout_prob=preset.dropout,
            attention_probs_dropout_prob=preset.dropout if preset.attention_dropout else 0.0,
            attn_implementation=registered(),
        )
        self.encoder = BertModel(config, add_pooling_layer=False)
        if pretrained:
            self.encoder.load_state_dict(pretrained)
        if preset.tuned_layers:
            self.encoder.requires_grad_(False)
            self.encoder.encoder.layer[-preset.tuned_layers :].requires_grad_(True)
        self.dropout = nn.Dropout(preset.dropout)
        lstm, emissions = BiLstm(config.hidden_size, preset.lstm_width), nn.Linear(2 * preset.lstm_width, LABELS)
        self.head = nn.ModuleDict({"lstm": lstm, "emissions": emissions, "crf": Crf()})

    def forward(self, batch: Batch) -> Tensor:
        """Emissions for each word, from its first piece."""
        states = self.encoder(batch.pieces, attention_mask=padding_mask(batch.piece_mask)).last_hidden_state
        words = self.head["lstm"](self.dropout(picked(states, batch.first_pieces)), batch.word_mask)
        return self.head["emissions"](self.dropout(words)).float()

    def loss(self, batch: Batch) -> Tensor:
        """The negative log-likelihood of the labels, for each word."""
        of_rows = self.head["crf"].negative_log_likelihood(self(batch), batch.labels, batch.word_mask)
        return of_rows.sum() / batch.word_mask.sum()

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each word, its labels' probabilities, and its label on the best path."""
        emissions, crf = self(batch), self.head["crf"]
        return crf.marginals(emissions, batch.word_mask), crf.best_labels(emissions, batch.word_mask)
