"""The inputs on which `check` tries a loss, and the smaller ones that it tries once it has a failure.

Every number is a short binary fraction, so that 1 - u*y is exact in float32, however the user's code gets there.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

_STEPS = 2**16


@dataclass(frozen=True, eq=False)
class Probe:
    name: str
    scores: NDArray[np.float32]
    """N x H x W, or with classes N x C x H x W."""
    labels: NDArray[np.int64]

    def at(self, sites: NDArray[np.intp]) -> Probe:
        """Each example becomes one row, of these of its sites."""
        scores, labels = (x.reshape(*x.shape[:-2], 1, -1)[..., sites] for x in (self.scores, self.labels))
        return Probe(self.name, scores.astype(np.float32), labels.astype(np.int64))


def softmax(logits: NDArray[Any]) -> NDArray[np.float64]:
    powers: NDArray[np.float64] = np.exp(logits.astype(np.float64) - logits.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _rounded(scores: NDArray[Any], steps: int, are_probabilities: bool) -> NDArray[np.float32]:
    """To multiples of 1/steps. Probabilities still sum to 1."""
    if are_probabilities:
        scores = np.diff(np.round(scores.cumsum(axis=1, dtype=np.float64) * steps), axis=1, prepend=0) / steps
    return (np.round(scores * steps) / steps + 0.0).astype(np.float32)


def probes(classes: int | None, are_probabilities: bool, ignore: int | None, large: int) -> Iterator[Probe]:
    """The plainest come first. The last has about `large` scores."""
    random = np.random.default_rng(2022)
    count = classes or 2

    def mask(*shape: int) -> NDArray[np.int64]:
        return random.integers(count, size=shape)

    def probe(
        name: str, labels: NDArray[np.int64], scale: float = 1.5, skill: float = 0.5, steps: int = _STEPS
    ) -> Probe:
        truth = labels[:, None] == np.arange(count)[:, None, None] if classes else 2 * (labels == 1) - 1
        scores = scale * (random.standard_normal(truth.shape) + skill * truth)
        scores = softmax(scores) if are_probabilities else scores
        return Probe(name, _rounded(scores, steps, are_probabilities), labels)

    yield probe("a batch of 2", mask(2, 4, 5))
    for name, label in ("an empty mask", 0), ("a full mask", count - 1):
        yield probe(name, np.full((1, 3, 3), label))
        yield probe(f"{name} in a batch", np.concatenate([np.full((1, 2, 3), label), mask(2, 2, 3)]))
        one_pixel = np.full((2, 3, 3), label)
        one_pixel[:, 1, 1] = count - 1 - label
        yield probe(f"{name} but for one pixel", one_pixel)
    for shape in (1, 3, 4), (3, 2, 2), (5, 1, 6), (2, 3, 1), (17, 2, 3):
        yield probe(f"a batch of {shape[0]}", mask(*shape))
    yield probe("tied scores", mask(2, 4, 4), steps=4 if are_probabilities else 1)
    yield probe("equal scores", mask(2, 2, 3), scale=0)
    yield probe("saturated scores", mask(2, 3, 4), scale=40, steps=256)
    yield probe("scores that are all right", mask(2, 3, 3), scale=8, skill=8, steps=256)
    yield probe("scores that are all wrong", mask(2, 3, 3), scale=8, skill=-8, steps=256)
    for label in 0, count - 1:
        yield probe("an image of one pixel", np.full((1, 1, 1), label), skill=-1)
    yield probe("images of one pixel", mask(4, 1, 1))
    if ignore is not None:
        for examples in 1, 3:
            yield probe("void pixels", np.where(random.random((examples, 3, 4)) < 0.3, ignore, mask(examples, 3, 4)))
        yield probe("a mask that is void but for one pixel", np.array([[[ignore, 1], [ignore, ignore]]]), skill=-1)
        yield probe("a void mask in a batch", np.concatenate([mask(1, 2, 3), np.full((1, 2, 3), ignore)]))
        yield probe("a void mask", np.full((1, 2, 2), ignore))
    side = max(round((large / (classes or 1)) ** 0.5), 8)
    yield probe("a large mask", mask(1, side, side))


def _without_runs(count: int) -> Iterator[NDArray[np.intp]]:
    """The places below `count` without one run of them, from the halves down. Of many places, only long runs go."""
    length = count // 2
    while length > count // 64:
        for start in range(0, count, length):
            yield np.r_[0:start, min(start + length, count) : count]
        length //= 2


def simpler(probe: Probe, are_probabilities: bool) -> Iterator[Probe]:
    """With fewer examples, with fewer sites, or with rounder scores."""
    examples, height, width = probe.labels.shape
    for kept in _without_runs(examples):
        yield Probe(probe.name, probe.scores[kept], probe.labels[kept])
    for kept in _without_runs(height * width):
        yield probe.at(kept)
    # A fault in the handling of axes may need several rows.
    for kept in _without_runs(height):
        yield Probe(probe.name, probe.scores[..., kept, :], probe.labels[:, kept])
    for kept in _without_runs(width) if height > 1 else ():
        yield Probe(probe.name, probe.scores[..., kept], probe.labels[..., kept])
    for steps in 1, 2, 4, 8, 64:
        scores = _rounded(probe.scores, steps, are_probabilities)
        if np.array_equal(scores, probe.scores):
            return
        yield Probe(probe.name, scores, probe.labels)
