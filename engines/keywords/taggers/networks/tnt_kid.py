"""TNT-KID (Martinc, Škrlj and Pollak): a causal transformer that first predicts the next piece, and then tags."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from engines.keywords.taggers.networks.bilstm import BiLstm
from engines.keywords.taggers.networks.windows import BEGIN, OUTSIDE, Batch, Window
from engines.keywords.taggers.settings import Preset
from engines.neural.attention import attend
from engines.neural.batches import sent


class Layer(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        width, self._heads = preset.width, preset.heads
        self._attention_dropout = preset.dropout if preset.attention_dropout else 0.0
        self.before_attention, self.before_mixing = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query_key_value = nn.Linear(width, 3 * width)
        self.position_key = nn.Linear(width, width, bias=False)
        self.attended = nn.Linear(width, width)
        self.mixing = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
        self.dropout = nn.Dropout(preset.dropout)

    def forward(self, states: Tensor, positions: Tensor) -> Tensor:
        query, key, value = self.query_key_value(self.before_attention(states)).chunk(3, dim=2)
        # q·k + q·p = q·(k + p), so the positions' own key needs no second product, and attention stays fused.
        query, key, value = (
            part.unflatten(2, (self._heads, -1)).transpose(1, 2)
            for part in (query, key + self.position_key(positions), value)
        )
        attention = attend(query, key, value, None, self._attention_dropout * self.training)
        states = states + self.dropout(self.attended(attention.flatten(2)))
        return states + self.dropout(self.mixing(self.before_mixing(states)))


class AdaptiveSoftmax(nn.Module):
    """Grave et al. 2017. Unlike torch's, it sorts the targets into clusters on the host, so the device never waits."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self._cuts = [size // 16, size // 4, size] if size >= 16 else [size]
        self.common = nn.Linear(width, self._cuts[0] + len(self._cuts) - 1)
        self.rare = nn.ModuleList(
            nn.Sequential(nn.Linear(width, width // 2**depth, bias=False), nn.Linear(width // 2**depth, high - low))
            for depth, (low, high) in enumerate(pairwise(self._cuts), 1)
        )

    def forward(self, states: Tensor, targets: np.ndarray) -> Tensor:
        """The summed negative log-likelihood of a target for each row of states."""

        def loss(layer: nn.Module, inputs: Tensor, wanted: np.ndarray) -> Tensor:
            return functional.cross_entropy(layer(inputs), sent(wanted, states.device), reduction="sum")

        clusters = np.searchsorted(self._cuts, targets, side="right")
        total = loss(self.common, states, np.where(clusters == 0, targets, self._cuts[0] + clusters - 1))
        for place, layer in enumerate(self.rare):
            if len(rows := np.flatnonzero(clusters == place + 1)):
                total = total + loss(layer, states[sent(rows, states.device)], targets[rows] - self._cuts[place])
        return total


class TntKid(nn.Module):
    def __init__(self, preset: Preset, vocabulary_size: int) -> None:
        super().__init__()
        width = preset.width
        self.embedding = nn.Embedding(vocabulary_size, width)
        nn.init.normal_(self.embedding.weight, std=0.1)
        angles = torch.arange(preset.context).unsqueeze(1) / 10_000 ** (torch.arange(0, width, 2) / width)
        self.register_buffer("positions", torch.cat([angles.sin(), angles.cos()], dim=1), persistent=False)
        self.layers = nn.ModuleList(Layer(preset) for _ in range(preset.layers))
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(preset.dropout)
        self.next_piece = AdaptiveSoftmax(width, vocabulary_size)
        self.head = nn.ModuleDict(
            {"lower": BiLstm(width, width), "upper": BiLstm(2 * width, width), "classes": nn.Linear(width, 2)}
        )

    def states(self, pieces: Tensor) -> Tensor:
        """Padding comes last, so causal attention needs no mask for it."""
        states = self.dropout(self.embedding(pieces))
        for layer in self.layers:
            states = layer(states, self.positions[: pieces.size(1)])
        return self.norm(states)

    def language_loss(self, batch: Batch, windows: Sequence[Window]) -> Tensor:
        """The mean negative log-likelihood of each next piece."""
        targets = [window.pieces[1:].astype(np.int64) for window in windows]
        places = np.concatenate([row * batch.pieces.size(1) + np.arange(len(t)) for row, t in enumerate(targets)])
        states = self.states(batch.pieces).flatten(0, 1)[sent(places, batch.pieces.device)]
        return self.next_piece(states, np.concatenate(targets)) / max(1, len(places))

    def forward(self, batch: Batch) -> Tensor:
        """Two logits for each piece: outside a keyword, and inside one."""
        states = self.dropout(self.states(batch.pieces))
        both = self.head["upper"](self.head["lower"](states, batch.piece_mask), batch.piece_mask)
        forwards, backwards = both.chunk(2, dim=2)
        return self.head["classes"](self.dropout(functional.relu(states + forwards + backwards))).float()

    def loss(self, batch: Batch) -> Tensor:
        """The mean over keywords' pieces plus the mean over the others, so that the rare class counts as much."""
        is_keyword = batch.labels.gather(1, batch.word_of_piece) != OUTSIDE
        members = torch.stack([~is_keyword, is_keyword], dim=2) & batch.piece_mask.unsqueeze(2)
        by_class = (self(batch).log_softmax(dim=2) * members).sum(dim=(0, 1)) / members.sum(dim=(0, 1)).clamp(min=1)
        return -by_class.sum()

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each word, the mean of its pieces' probabilities, and its label."""
        weights = batch.piece_mask.float()
        of_pieces = self(batch).softmax(dim=2)[:, :, 1] * weights
        zeros = weights.new_zeros(batch.labels.shape)
        counts = zeros.scatter_add(1, batch.word_of_piece, weights).clamp(min=1)
        marked = zeros.scatter_add(1, batch.word_of_piece, of_pieces) / counts
        # There are only two classes, so two marked words in a row belong to one keyword.
        before = functional.pad(marked[:, :-1], (1, 0))
        probabilities = torch.stack([1 - marked, marked * (1 - before), marked * before], dim=2)
        return probabilities, (marked > 0.5) * (BEGIN + (before > 0.5))
