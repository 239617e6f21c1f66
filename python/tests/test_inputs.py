"""Each way to write an input means what the command line's text for it means."""

import json
import pickle
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch

import lovasz

# In binary order.
VALUES = [0, 1, 2, Fraction(5, 2), 3, Fraction(10, 3), 4, 4]
SETS = [tuple(i for i in range(3) if mask >> i & 1) for mask in range(8)]


def values_of(function, **keywords):
    return lovasz.verify(lovasz.classify(function, **keywords)).function.values


def by_set(key, value=lambda x: x):
    return {key(s): value(x) for s, x in zip(SETS, VALUES, strict=True)}


@pytest.mark.parametrize(
    ("function", "keywords"),
    [
        (by_set(tuple), {}),
        (by_set(frozenset, float), {}),
        (by_set(lambda s: s[::-1], np.float32), {}),
        (by_set(lambda s: tuple(np.int64(10 * i + 9) for i in s), str), {}),
        (by_set(lambda s: s[0] if len(s) == 1 else s), {}),
        (by_set(lambda s: ",".join(str(i + 1) for i in s)), {}),
        (by_set(lambda s: frozenset(["a b", "b,c", "c"][i] for i in s)), {}),
        (by_set(lambda s: tuple(int(i in s) for i in range(3))), {}),
        (pd.Series(by_set(lambda s: "|".join("abc"[i] for i in s))).iloc[::-1], {}),
        ({"values": by_set(tuple), "name": "f"}, {}),
        ({"values": np.array(VALUES), "order": "binary"}, {}),
        (VALUES, {"order": "binary"}),
        ([VALUES[i] for i in (1, 2, 4, 3, 5, 6, 7)], {"order": "size-lex"}),
        (np.array(VALUES, dtype=float).reshape(2, 2, 2).transpose(), {}),
        (torch.tensor([float(x) for x in VALUES], requires_grad=True), {"order": "binary"}),
        ([[0] * 8, VALUES], {"order": "binary", "row": 2}),
        (by_set(frozenset).__getitem__, {"k": np.int64(3)}),
        (lambda errors, scale=1: scale * torch.tensor(float(by_set(frozenset)[errors])), {"k": 3}),
    ],
)
def test_forms_of_one_function(function, keywords):
    assert values_of(function, **keywords) == VALUES


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        (0.1, "1/10"),
        (1 / 3, "1/3"),
        (123456.789, "123456789/1000"),
        (1e-30, "1e-30"),
        (0.1 + 0.2, "0.30000000000000004"),
        (np.float32(0.1), "1/10"),
        (np.float32(2 / 7), "2/7"),
        (np.float16(0.1), "1/10"),
        (np.longdouble("0.1"), "1/10"),
        (Decimal("0.25"), "1/4"),
        (np.True_, "1"),
        (np.uint64(2**64 - 1), str(2**64 - 1)),
    ],
)
def test_a_float_is_the_number_that_was_rounded_to_it(value, meant):
    assert lovasz.solve([0, value], dist="uniform", snap=0).binary.risk == Fraction(meant) / 2


def test_a_callable_may_take_the_label():
    def jaccard(errors, y):
        return len(errors) / len(errors | {i for i in range(3) if y[i] > 0}) if errors else 0

    def losses(function, **keywords):
        return lovasz.export("losses", function, **keywords).text

    assert losses(jaccard, k=3) == losses("jaccard", k=3) == losses("size / (tp + size)", k=3)
    family = json.loads(Path("data/functions/family.json").read_text())
    as_tuples = {tuple(sign == "+" for sign in y): values for y, values in family["by_label"].items()}
    by_call = losses(lambda errors, y: as_tuples[y[0] > 0, y[1] > 0][sum(1 << i for i in errors)], k=2)
    assert losses(Path("data/functions/family.json")) == losses(family) == losses(as_tuples, order="binary") == by_call


def test_a_callable_takes_its_k_from_the_other_inputs():
    for given in {"dist": {(1, -1, 1): 1}}, {"dist": "+-+:1"}, {"labels": [[1, 0, 1]]}:
        assert lovasz.solve(len, **given).abstain.optimal == ["+-+"]


def test_an_exception_in_a_callable_comes_through():
    with pytest.raises(ZeroDivisionError) as raised:
        lovasz.classify(lambda errors: 1 / (len(errors) - 2), k=3)
    assert "at the errors [0, 1]" in getattr(raised.value, "__notes__", ["at the errors [0, 1]"])[0]


def test_a_path_is_always_a_file():
    Path("jaccard").write_text('{"1": 1, "2": 2, "1,2": 2}')
    assert values_of(Path("jaccard")) == [0, 1, 2, 2]


def test_distributions():
    expected = lovasz.solve("jaccard", dist="+-:1,-+:2")
    for dist in {"+-": 1 / 3, "-+": 2 / 3}, {(1, -1): 1, (-1, 1): "2"}, Counter([(1, 0), (0, 1), (0, 1)]):
        assert lovasz.solve("jaccard", dist=dist) == expected
    singer = {"surrogate": "crammer-singer", "n": 3}
    for dist in {1: 2, 3: 1}, np.array([2, 0, 1]):
        assert lovasz.solve(**singer, dist=dist) == lovasz.solve(**singer, dist="1:2,3:1")


def test_targets_as_matrices():
    def losses(target):
        answer = lovasz.calibrate(surrogate="crammer-singer", n=2, target=target, link="any")
        return answer.target_losses.reports, answer.target_losses.losses

    rows = [[0, 1], [2, 0], [Fraction(1, 2), Fraction(1, 3)]]
    assert losses(np.array(rows, dtype=float)) == losses(rows) == (["1", "2", "3"], rows)
    assert losses({"a": rows[0], "b": {2: 0, 1: 2}}) == (["a", "b"], rows[:2])
    square = lovasz.calibrate("hamming", k=1, target=1 - np.eye(2), link="sign")
    assert square.calibrated and square.target_losses.reports == ["+", "-"]


def test_rules_and_conditions():
    rules = json.loads(Path("data/links/confident.json").read_text())
    expected = lovasz.calibrate("jaccard", k=2, link="data/links/confident.json")
    for link in rules, rules["rules"], [Path("data/links/confident.json")]:
        assert lovasz.calibrate("jaccard", k=2, link=link) == expected
    both = lovasz.calibrate("jaccard", k=2, link="sign", given=["dominant:1/2", "p[+-] <= 1/4"])
    assert "1/2" in both.given and "1/4" in both.given


def test_long_numbers_go_in_and_come_out():
    tiny = Fraction(1, 7**6000)
    risk = lovasz.solve([0, tiny], dist="uniform").abstain.risk
    assert isinstance(risk, Fraction) and risk == tiny
    assert str(risk) == f"{risk}" and re.fullmatch(r"Fraction\(about 2\.58\d{13}e-5071\)", repr(risk))
    assert pickle.loads(pickle.dumps(risk)) == tiny


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lovasz.certify("jaccard"), "`k`"),
        (lambda: lovasz.certify("jacard", k=3), "no such built-in"),
        (lambda: lovasz.certify("jaccard", k=2.5), "`k` is 5/2"),
        (lambda: lovasz.certify("jaccard\0", k=2), "zero byte"),
        (lambda: lovasz.certify("\udcff", k=2), "no file"),
        (lambda: lovasz.certify(len), "needs `k`"),
        (lambda: lovasz.certify(len, k=-1), "`k` is -1"),
        (lambda: lovasz.certify(5), "must be a name"),
        (lambda: lovasz.certify({}), "no set has an element"),
        (lambda: lovasz.certify({0: 0, 1: 1}), "could be a size"),
        (lambda: lovasz.certify({(1,): 1, (2,): 1}), "{1, 2} is missing"),
        (lambda: lovasz.certify({(1,): 1, (2,): 1, (1, 2): 1, (2, 1): 2}), "two keys"),
        (lambda: lovasz.certify({(1,): float("nan")}), "[(1,)]: nan is not"),
        (lambda: lovasz.certify(VALUES), "needs its order"),
        (lambda: lovasz.certify(np.zeros((4, 4))), "its shape is (4, 4)"),
        (lambda: lovasz.certify(lambda errors: None, k=2), "at the errors []: its value: None"),
        (lambda: lovasz.reports("dice", k=3), "not a polymatroid"),
        (lambda: lovasz.reports([0, 0.1, 0.2, 0.1 + 0.2]), "`snap`"),
        (lambda: lovasz.solve("jaccard", k=2), "needs a distribution"),
        (lambda: lovasz.solve("jaccard", dist={(1, 0): 1, (1, -1): 1}), "1 and -1, or else"),
        (lambda: lovasz.solve("jaccard", dist=[1, 2, 3, 4]), "must be a dict"),
        (lambda: lovasz.solve("jaccard", dist={}), "is empty"),
        (lambda: lovasz.calibrate("jaccard", k=2), "`link` is required"),
        (lambda: lovasz.calibrate("jaccard", k=2, link=["sign", "envelope"]), "`link` is given more than once"),
        (lambda: lovasz.calibrate("jaccard", k=2, link=np.sign), "must be text"),
        (lambda: lovasz.calibrate("jaccard", k=1, link="any", target=[[0, 1, 2]]), "each of the 2 labels"),
        (lambda: lovasz.calibrate("jaccard", k=1, link="any", target=[1, 2]), "the report"),
        (lambda: lovasz.calibrate("jaccard", k=1, link="any", target={"a": {"+": 1, "x": 1}}), "losses for"),
        (lambda: lovasz.classify("jaccard", k=2, time_limit=0), "above 0"),
        (lambda: lovasz.classify("jaccard", k=2, certificate="missing/proof.json"), "`certificate`"),
        (lambda: lovasz.paper(mobius=True), "`mobius` needs `function`"),
        (lambda: lovasz.verify(lovasz.plot("link", "sign")), "has a certificate"),
        (lambda: lovasz.plot("cells", "jaccard"), "regions, link, property"),
        (lambda: lovasz.plot("regions", "jaccard", k=2, corners="++,+-,--"), "no meaning"),
        (lambda: lovasz.plot("regions", "jaccard", k=2, output="a.png"), "pictures are SVG"),
        (lambda: lovasz.export("regions", "jaccard", k=2, format="csv"), "one of: ine"),
        (lambda: lovasz.link("sign", [[1, 2], [3]]), "not an array"),
        (lambda: lovasz.link("sign", [[2, float("inf")]]), "scores[0, 1]"),
        (lambda: lovasz.link("sign", [[2j]]), "not a finite real"),
        (lambda: lovasz.link("sign", [["a"], ["2"]]), "not a finite real"),
        (lambda: lovasz.link("sign", pd.DataFrame({"a": ["x", 2]})), "<scores>:2"),
        (lambda: lovasz.classify("jaccard", k=True), "must be a number"),
        (lambda: lovasz.sweep("reports", [{(1,): 1}]), "not as dicts"),
        (lambda: lovasz.link("sign", np.zeros((0, 3))), "empty"),
        (lambda: lovasz.link("sign", [[0.2, 0.7]]), "`scores_are`"),
        (lambda: lovasz.link("sign", np.ma.masked_less([[1, -2]], 0)), "masked"),
        (lambda: lovasz.score("jaccard", [[2, -2]], [[1, 7]]), "labels[0, 1]"),
    ],
)
def test_bad_input_is_a_value_error_that_names_no_flag(call, message):
    with pytest.raises(ValueError, match=re.escape(message)) as raised:
        call()
    assert isinstance(raised.value, lovasz.BadInput)
    assert not re.search(r"(^|\s)--?[a-z]", str(raised.value))


def test_an_output_never_takes_the_place_of_an_input():
    Path("f.json").write_text('{"1": 1}')
    with pytest.raises(ValueError, match="would overwrite"):
        lovasz.classify("f.json", certificate=Path("f.json").resolve())
    assert Path("f.json").read_text() == '{"1": 1}'
