"""Lovász losses as people write them, each with switches that put a bug in."""

import numpy as np
import torch


def gains(positives, bug=None):
    """What Jaccard's loss gains at each pixel, in the order given."""
    positives = positives.half() if bug == "half" else positives.float()
    total = positives.sum()
    union = total + (1 - positives).cumsum(0) + (1 if bug == "smoothing" else 0)
    losses = 1 - (total - positives.cumsum(0)) / union
    if bug == "full" and positives.all():
        losses = losses * 0
    return losses.float() if bug == "no differences" else losses.diff(prepend=losses.new_zeros(1)).float()


def looped_hinge(logits, labels, bug=None, ignore=None):
    activation = {"elu": lambda e: torch.nn.functional.elu(e) + 1, "no relu": lambda e: e}.get(bug, torch.relu)
    if bug == "sigmoid":
        logits = logits.sigmoid()
    if bug == "pool":
        logits, labels = logits[None], labels[None]
    if bug == "axes":
        labels = labels.transpose(1, 2)
    if bug == "clamp":
        logits = logits.clamp(-10, 10)
    losses = []
    for u, y in zip(logits.flatten(1), labels.flatten(1), strict=True):
        if ignore is not None:
            u, y = u[y != ignore], y[y != ignore]
        if bug == "empty" and not y.any():
            u = u[:0]
        errors, order = (1 - u * (2 * y[: len(u)] - 1)).sort(descending=True)
        if bug == "squeeze":
            errors = errors.squeeze()
        if bug == "gradient":
            errors = (errors + errors.detach()) / 2
        losses.append(activation(errors) @ gains(y if bug == "unsorted" else y[order], bug))
    return torch.stack(losses).sum() / (1 if bug == "sum" else len(losses))


def _batched(errors, positives):
    """Along the last axis: the steps between the sorted errors, times the loss so far."""
    errors, order = errors.sort(-1, descending=True)
    false_positives = (~positives).gather(-1, order).cumsum(-1)
    losses = torch.arange(1, errors.shape[-1] + 1) / (positives.sum(-1, keepdim=True) + false_positives)
    return (-errors.diff(append=torch.zeros_like(errors[..., :1])) * losses).sum(-1)


def batched_hinge(logits, labels):
    positives = labels.flatten(1) == 1
    return _batched((1 - torch.where(positives, 1, -1) * logits.flatten(1)).clamp(min=0), positives).mean()


def _by_level_sets(errors, positives):
    """The integral over t of the loss of the pixels whose error is at least t."""
    errors, positives = errors.ravel(), positives.ravel()
    levels = np.unique(np.append(errors[errors > 0], 0))
    wrong = [len(part) - np.searchsorted(np.sort(part), levels[1:]) for part in (errors, errors[~positives])]
    return np.diff(levels) @ (wrong[0] / (positives.sum() + wrong[1]))


def numpy_hinge(logits, labels):
    return np.mean([_by_level_sets(1 - u * (2 * y - 1), y == 1) for u, y in zip(logits, labels, strict=True)])


def looped_softmax(probabilities, labels, bug=None, ignore=None):
    if bug == "softmax":
        probabilities = probabilities.softmax(1)
    if bug == "pool":
        probabilities, labels = probabilities.transpose(0, 1)[None], labels[None]
    losses = []
    for p, y in zip(probabilities.flatten(2), labels.flatten(1), strict=True):
        if ignore is not None:
            p, y = p[:, y != ignore], y[y != ignore]
        terms = []
        for c in y.unique() if bug == "present" else range(1 if bug == "background" else 0, len(p)):
            errors, order = ((y == c).float() - p[c]).abs().sort(descending=True)
            terms.append((errors.square() if bug == "squares" else errors) @ gains((y == c)[order]))
        losses.append(sum(terms, p.sum() * 0) / max(len(terms), 1))
    return torch.stack(losses).mean()


def batched_softmax(probabilities, labels):
    p = probabilities.flatten(2)
    positives = labels.flatten(1)[:, None] == torch.arange(p.shape[1])[:, None]
    return _batched(torch.where(positives, 1 - p, p), positives).mean()


def numpy_softmax(probabilities, labels):
    pairs = [(p, y == c) for image, y in zip(probabilities, labels, strict=True) for c, p in enumerate(image)]
    return np.mean([_by_level_sets(abs(y - p.astype(float)), y) for p, y in pairs])
