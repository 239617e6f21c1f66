"""Parameters, labels with structure and strict conditions, as keywords."""

from fractions import Fraction

import pytest

import lovasz


def test_a_parameter_is_text_or_a_dict():
    for given in "t=1/4", {"t": 0.25}, [{"t": Fraction(1, 4)}]:
        assert lovasz.calibrate("zero-one", k=2, link="bep:t", set=given).regret.upper == 4
    with pytest.raises(lovasz.BadInput, match="needs a sweep"):
        lovasz.calibrate("zero-one", k=2, link="bep:t", set={"t": [0.25, 0.5]})


def test_a_sweep_has_fits_and_changes():
    values = [Fraction(i, 10) for i in range(5, 11)]
    summary = lovasz.sweep("calibrate", "jaccard", k=2, link="sign", given="dominant:t", set={"t": values}).summary
    assert [(fit.formula, fit.from_, fit.to) for fit in summary.fits] == [("t/(2*t - 1)", Fraction(3, 5), 1)]
    assert [(change.from_, change.before) for change in summary.changes] == [(Fraction(1, 2), "not calibrated")]


def test_a_link_may_be_calibrated_with_no_constant():
    answer = lovasz.calibrate("jaccard", k=2, link="sign", given="dominant:>1/2")
    assert answer.calibrated and answer.regret is None and answer.unbounded.point == [0, 0]


def test_labels_may_have_structure():
    typed = lovasz.reports(surrogate="max(0, 1 - y[i]*u[i] for i)", k=2)
    traced = lovasz.reports(surrogate=lambda u, y: max(0, 1 - y[0] * u[0], 1 - y[1] * u[1]), k=2)
    assert typed.formulas.losses == traced.formulas.losses
    assert lovasz.reports(surrogate="lovasz-softmax", k=2, n=2).essential_count == 5
    assert lovasz.reports("geometric:1/2", k=2, bits=2).essential_count == 25
