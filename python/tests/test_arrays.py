"""Scores and labels from memory, however they are laid out."""

import copy
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import torch

import lovasz

RANDOM = np.random.default_rng(0)
# Eighths, which every type of float holds exactly.
LOGITS = RANDOM.integers(-16, 17, (3, 4, 5)) / 8
MASKS = RANDOM.integers(0, 2, (3, 4, 5))


def as_fractions(array):
    return np.vectorize(Fraction, otypes=[object])(array)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        as_fractions,
        lambda a: a.astype(">f4"),
        lambda a: a.astype(np.float16),
        lambda a: a.astype(np.longdouble),
        lambda a: np.repeat(a, 2, axis=2)[..., ::2],
        lambda a: torch.tensor(a, requires_grad=True) * 1,
        lambda a: torch.tensor(a).bfloat16().requires_grad_(),
        lambda a: torch.tensor(a).transpose(0, 2).contiguous().transpose(0, 2),
        lambda a: [list(mask) for mask in torch.tensor(a, requires_grad=True)],
        lambda a: torch.tensor(a).to_sparse(),
    ],
)
def test_any_layout_gives_the_same(convert):
    card = lovasz.score("jaccard", convert(LOGITS), convert(MASKS.astype(float)))
    expected = lovasz.score("jaccard", LOGITS, MASKS == 1)
    assert (card.hinge, card.links) == (expected.hinge, expected.links)
    reports = lovasz.link("threshold:1/2", convert(LOGITS))
    assert reports.dtype == np.int8 and np.array_equal(reports, np.sign(LOGITS) * (abs(LOGITS) >= 0.5))


def test_hamming_has_the_usual_hinge_and_gradient():
    masks = np.where(RANDOM.random(MASKS.shape) < 0.2, 255, MASKS).astype(np.uint8)
    signs = np.select([masks == 1, masks == 0], [1, -1], 0)
    errors = abs(signs) - signs * LOGITS
    card = lovasz.score("hamming", scores=LOGITS, labels=masks, ignore=255, keep_arrays=True)
    assert card.hinge.risk == Fraction(np.maximum(errors, 0).sum()) / 3
    assert np.array_equal(card.values, np.maximum(errors, 0).sum(axis=(1, 2)))
    assert np.array_equal(card.gradients, -signs * (errors > 0))
    assert np.array_equal(card.kinks, (errors == 0) & (masks != 255))
    assert lovasz.score("hamming", LOGITS, np.where(masks == 255, np.nan, masks), ignore=np.nan).hinge == card.hinge
    wrong = lovasz.score("hamming", LOGITS, masks, ignore=255, values=card.values + 1, gradients=card.gradients)
    assert not wrong and wrong.comparison.values.wrong == 3 and wrong.comparison.slopes.wrong == 0
    with pytest.raises(ValueError, match="keep_arrays"):
        _ = wrong.gradients


def test_the_risk_of_a_mask_has_more_digits_than_python_parses():
    card = lovasz.score("jaccard", RANDOM.normal(size=(1, 160, 160)), RANDOM.random((1, 160, 160)) < 0.3, link="sign")
    assert card.hinge.risk.denominator > 10**4300
    assert float(card.hinge.risk) == card.hinge.risk_decimal
    assert len(repr(card.hinge)) < 100 and pickle.loads(pickle.dumps(card)).hinge.risk == card.hinge.risk


def test_score_takes_callables_and_rules():
    logits, masks = LOGITS[:, 0], MASKS[:, 0]
    rules = {"rules": [{"for": "largest", "if": ["m[j] >= 1/2"], "keep": "j"}]}
    card = lovasz.score(lambda errors: bool(errors), logits, masks, link=[rules, "threshold:1/2"])
    assert card.hinge == lovasz.score("zero-one", logits, masks).hinge
    assert card.links[0].risk == card.links[1].risk


def test_data_frames_match_by_name():
    scores = pd.DataFrame(LOGITS[:, 0, :2], columns=["sky", "road"])
    labels = pd.DataFrame(MASKS[:, 0, :2], columns=["sky", "road"])
    weights = {("sky",): 1, ("road",): 2, ("sky", "road"): 3}
    expected = lovasz.score("weighted:1,2", scores.to_numpy(), labels.to_numpy())
    assert lovasz.score(weights, scores[["road", "sky"]], labels).hinge == expected.hinge
    target = pd.DataFrame({"-": [2, 0], "+": [0, 1]}, index=["+", "-"])
    assert lovasz.calibrate("hamming", k=1, target=target, link="any").target_losses.losses == [[0, 2], [1, 0]]


def test_whole_numbers_name_columns_too():
    scores, labels = pd.DataFrame(LOGITS[:, 0, :3]), pd.DataFrame(MASKS[:, 0, :3])
    expected = lovasz.score("weighted:1,2,4", scores.to_numpy(), labels.to_numpy()).hinge
    assert lovasz.score("weighted:1,2,4", scores.to_numpy()[:, [2, 0, 1]], labels.to_numpy()).hinge != expected
    for name in int, str, lambda i: 7 - 3 * i:
        shuffled = scores[[2, 0, 1]].rename(columns=name)
        assert lovasz.score("weighted:1,2,4", shuffled, labels.rename(columns=name)).hinge == expected
        assert lovasz.link("sign", shuffled).shape == (3, 3)
    target = pd.DataFrame([[0, 1], [2, 0]], index=[1, 2], columns=[1, 2]).loc[[2, 1], [2, 1]]
    found = lovasz.calibrate(surrogate="crammer-singer", n=2, target=target, link="any").target_losses
    assert dict(zip(found.reports, found.losses, strict=True)) == {"1": [0, 1], "2": [2, 0]}
    rows = lovasz.sweep("classify", pd.DataFrame([[0, 1, 1, 1], [0, 1, 1, 3]]), order="binary").rows
    assert [row.polymatroid for row in rows] == [True, False]


FRAME = pd.DataFrame({"a": [2, -3, 4], "b": [-2, 3, 5]})
TRUTH = (FRAME > 2) * 1
SINGER = {"surrogate": "crammer-singer", "n": 2}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: lovasz.score("jaccard", FRAME, TRUTH[::-1]),
            "row 0 of `scores` has the index 0, where `labels` has 2",
        ),
        (lambda: lovasz.score("jaccard", FRAME, TRUTH, gradients=FRAME[::-1]), "`gradients` has 2"),
        (lambda: lovasz.score("jaccard", FRAME, TRUTH.to_numpy(), values=FRAME.a[::-1]), "`values` has 2"),
        (lambda: lovasz.perceptron(FRAME, TRUTH.a[::-1]), "`labels` has 2"),
        (lambda: lovasz.score("jaccard", FRAME[::-1], TRUTH.to_csv("y.csv") or "y.csv"), "has the index or id '2'"),
        (lambda: lovasz.score("jaccard", FRAME.set_axis([1, 0], axis=1), "y.csv"), "say `header`"),
        (lambda: lovasz.link("sign", FRAME, no_header=True), "has a header"),
        (lambda: lovasz.link("sign", [FRAME.iloc[0], FRAME.iloc[1, ::-1]]), "`scores`.0. is read by position"),
        (lambda: lovasz.solve("jaccard", dist="+-:1", point=FRAME.iloc[0]), "`point` is read by position"),
        (lambda: lovasz.classify(pd.DataFrame([[0, 1], [2, 3]])[[1, 0]]), "`function` is read by position"),
        (lambda: lovasz.classify(pd.Series([0, 1, 2, 3])[::-1]), "a key that is an integer"),
        (lambda: lovasz.sweep("classify", FRAME, order="binary"), "read by position"),
        (lambda: lovasz.solve("jaccard", dist=pd.Series([1, 2], index=["+-", "+-"])), "two keys"),
        (lambda: lovasz.solve(**SINGER, dist=pd.Series([1, 2])[::-1]), "'0'"),
        (
            lambda: lovasz.calibrate(**SINGER, link="any", target=pd.DataFrame([[0, 1], [1, 0]])[[1, 0]]),
            "`target`|<target>",
        ),
    ],
)
def test_no_name_in_a_frame_or_a_series_is_ignored(call, message):
    with pytest.raises(lovasz.BadInput, match=message):
        call()


def test_link_returns_an_ordinary_array_with_its_answer():
    reports = lovasz.link("least-abstain", point=np.array([0.9, -0.55, 0.05, -1.4]))
    assert reports.tolist() == [1, -1, 0, -1] and reports.reports == ["+-0-"] and reports.epsilon == Fraction(1, 8)
    assert type(reports == 0) is np.ndarray and np.isscalar(reports.sum())
    assert not hasattr(reports[1:], "reports")
    assert torch.from_numpy(reports).tolist() == reports.tolist()
    loaded = pickle.loads(pickle.dumps(reports))
    assert loaded.answer == reports.answer and loaded.tolist() == copy.deepcopy(reports).tolist() == reports.tolist()
    assert lovasz.link("argmax", [[0, 2, 1], [3, 0, 0]], surrogate="crammer-singer", n=3).tolist() == ["2", "1"]


def test_the_perceptron_takes_arrays():
    files = "data/training/points.csv", "data/training/classes.csv"
    points, classes = (np.loadtxt(file, delimiter=",", skiprows=1) for file in files)
    assert lovasz.perceptron(points, classes, runs=3) == lovasz.perceptron(*files, runs=3)
