"""`check` passes right losses, and shows what is wrong with the others."""

from functools import partial

import numpy as np
import pytest
import torch
from losses import batched_hinge, batched_softmax, looped_hinge, looped_softmax, numpy_hinge, numpy_softmax

import lovasz


def with_float_labels(logits, labels):
    torch.dot(logits.flatten(), labels.flatten())
    return batched_hinge(logits, labels)


@pytest.mark.parametrize(
    ("loss", "keywords"),
    [
        (partial(looped_hinge, ignore=255), {"ignore": 255}),
        (partial(looped_hinge, bug="pool"), {"pool": True}),
        (batched_hinge, {}),
        (with_float_labels, {}),
        (numpy_hinge, {"numpy": True}),
        (lambda u, y: (1 - u * (2 * y - 1)).relu().sum() / len(u), {"function": "hamming"}),
        (partial(looped_softmax, ignore=-100), {"classes": 3, "ignore": -100}),
        (partial(looped_softmax, bug="present", ignore=255), {"classes": 19, "present": True, "ignore": 255}),
        (partial(looped_softmax, bug="pool"), {"classes": np.int64(2), "pool": True}),
        (partial(looped_softmax, bug="softmax"), {"classes": 4, "logits": True}),
        (batched_softmax, {"classes": 3}),
        (numpy_softmax, {"classes": 3, "numpy": True}),
    ],
)
def test_a_right_loss_agrees(loss, keywords):
    with torch.no_grad():
        answer = lovasz.check(loss, **keywords)
    assert answer.agrees and answer and answer.failure is None, answer


@pytest.mark.parametrize(
    ("classes", "bug", "kind", "said"),
    [
        (None, "elu", "value", "variant: ELU + 1 in place of ReLU."),
        (None, "no relu", "value", "variant: no ReLU."),
        (None, "sigmoid", "value", "variant: a sigmoid inside."),
        (None, "pool", "value", "variant: the batch as one set"),
        (None, "sum", "value", "variant: a sum over the images"),
        (None, "unsorted", "value", None),
        (None, "no differences", "value", None),
        (None, "smoothing", "value", None),
        (None, "axes", "value", None),
        (None, "half", "value", None),
        (None, "full", "value", "a full mask"),
        (None, "empty", "value", "an empty mask"),
        (None, "clamp", "value", "saturated"),
        (None, "squeeze", "error", "one pixel"),
        (None, "gradient", "gradient", "its gradient at [0, 0, 0]"),
        (3, "present", "value", "variant: a mean over the classes present"),
        (3, "softmax", "value", "variant: a softmax inside"),
        (3, "pool", "value", "variant: the batch as one set"),
        (3, "background", "value", None),
        (3, "squares", "value", None),
    ],
)
def test_a_bug_is_shown_on_a_small_case(classes, bug, kind, said):
    loss = partial(looped_softmax if classes else looped_hinge, bug=bug)
    answer = lovasz.check(loss, classes=classes)
    failure = answer.failure
    assert not answer and failure.kind == kind and failure.labels.size <= 6
    assert f"= {failure.scores.tolist()}, labels = {failure.labels.tolist()}" in str(answer)
    assert (said or "") in str(answer) and bool(answer.variant) == ("variant" in (said or ""))
    if kind == "value":
        right = (numpy_softmax if classes else numpy_hinge)(failure.scores, failure.labels)
        came = float(loss(torch.tensor(failure.scores), torch.tensor(failure.labels)))
        assert failure.detail == f"It gives {came:.7g}, and should give {right:.7g}."


def test_variants_combine():
    answer = lovasz.check(lambda u, y: looped_hinge(u, y, "elu") * len(u))
    assert answer.variant == ["a sum over the images in place of their mean", "ELU + 1 in place of ReLU"]


def test_a_void_image_counts_in_the_mean():
    answer = lovasz.check(
        lambda u, y: looped_hinge(u, y, ignore=9) * len(y) / (y != 9).any((1, 2)).sum().clamp(min=1), ignore=9
    )
    assert answer.variant == ["a mean that leaves out the images that are all void"]


def test_a_wrong_gradient_shows_through_a_softmax():
    answer = lovasz.check(lambda u, y: batched_softmax(u.softmax(1).detach(), y), classes=3, logits=True)
    assert answer.failure.kind == "gradient"


def test_a_bug_may_need_void_pixels_or_a_large_mask():
    assert "void pixels" in str(lovasz.check(batched_hinge, ignore=255))
    answer = lovasz.check(lambda u, y: batched_hinge(u.flatten(1)[:, :2000], y.flatten(1)[:, :2000]))
    assert "a large mask" in str(answer) and 2000 < answer.failure.labels.size < 5000


def test_a_loss_that_never_runs_raises_its_own_error():
    with pytest.raises(ZeroDivisionError):
        lovasz.check(lambda u, y: 1 / 0)
    with pytest.raises(lovasz.BadInput, match="one number"):
        lovasz.check(lambda u, y: None)


@pytest.mark.parametrize("keywords", [{"present": True}, {"classes": 1}, {"ignore": 1}, {"function": "dice"}])
def test_bad_keywords_are_refused(keywords):
    with pytest.raises(lovasz.BadInput):
        lovasz.check(batched_hinge, **keywords)
