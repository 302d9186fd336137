from itertools import pairwise, product

import pytest
import torch

from engines.keywords.taggers.networks.crf import Crf
from engines.keywords.taggers.networks.windows import INSIDE, LABELS, OUTSIDE

LENGTHS = [1, 2, 3, 4, 5, 6]


def enumerated(crf, emissions):
    """Every allowed path through one row, and its score."""
    paths = [p for p in product(range(LABELS), repeat=len(emissions)) if (OUTSIDE, INSIDE) not in pairwise(p)]
    paths = torch.tensor(paths)
    moves = crf.transitions[paths[:, :-1], paths[:, 1:]].sum(dim=1)
    return paths, emissions[torch.arange(len(emissions)), paths].sum(dim=1) + moves


@pytest.fixture(params=range(3))
def case(request):
    """Rows of several lengths in one batch, with noise in the padding."""
    torch.manual_seed(request.param)
    crf = Crf()
    torch.nn.init.normal_(crf.transitions)
    emissions = (2 * torch.randn(len(LENGTHS), max(LENGTHS), LABELS)).requires_grad_()
    mask = torch.arange(max(LENGTHS)) < torch.tensor(LENGTHS).unsqueeze(1)
    return crf, emissions, mask, [enumerated(crf, emissions[row, :length]) for row, length in enumerate(LENGTHS)]


def test_the_likelihood_and_its_gradients_are_those_of_enumeration(case):
    crf, emissions, mask, rows = case
    labels, expected = torch.randint(LABELS, mask.shape), []
    for row, (paths, scores) in enumerate(rows):
        chosen = torch.randint(len(paths), ())
        labels[row, : LENGTHS[row]] = paths[chosen]
        expected.append(scores.logsumexp(dim=0) - scores[chosen])
    found, inputs = crf.negative_log_likelihood(emissions, labels, mask), [emissions, crf.transitions]
    torch.testing.assert_close(found, torch.stack(expected))
    torch.testing.assert_close(torch.autograd.grad(found.sum(), inputs), torch.autograd.grad(sum(expected), inputs))


def test_the_best_path_is_that_of_enumeration(case):
    crf, emissions, mask, rows = case
    for found, length, (paths, scores) in zip(crf.best_labels(emissions, mask), LENGTHS, rows, strict=True):
        assert found[:length].tolist() == paths[scores.argmax()].tolist()


def test_the_marginals_are_those_of_enumeration(case):
    crf, emissions, mask, rows = case
    for found, length, (paths, scores) in zip(crf.marginals(emissions, mask), LENGTHS, rows, strict=True):
        expected = torch.einsum("p,pwl->wl", scores.softmax(dim=0), torch.eye(LABELS)[paths])
        torch.testing.assert_close(found[:length], expected)
