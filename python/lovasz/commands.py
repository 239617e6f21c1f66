"""Each command of the command line, with its options as keywords. docs/python.md says what each keyword takes.

All raise `BadInput`, a ValueError, for bad input, and `Undecided` past a limit or the `time_limit`, in seconds.
A keyword that names an output, such as `certificate`, saves that file.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypeVar

from ._inputs import Columns, Distribution, File, Function, Link, Order, Point, Surrogate, Table, Target
from ._numbers import Number
from ._request import ask, is_given
from .answers import (
    Answer,
    CalibrateAnswer,
    Certified,
    CertifyAnswer,
    ClassifyAnswer,
    Export,
    LinkAnswer,
    PaperAnswer,
    PerceptronAnswer,
    Picture,
    Predictions,
    RegionsAnswer,
    ReportsAnswer,
    ScoreAnswer,
    SolveAnswer,
    SweepAnswer,
    VerifyAnswer,
)
from .errors import BadInput

Hypothesis: TypeAlias = Literal["monotonicity", "submodularity"]
_Answer = TypeVar("_Answer", bound=Answer)

_READING = ["order", "row", "mobius", "snap"]
_DISTRIBUTION = {"dist", "labels", "columns", "label_columns", "header", "no_header"}
_LINK = {"link", "target", "tight", "epsilon"}
_CALIBRATION = _LINK | {"bound_only", "given", "worst"}
# The keywords that only some kinds of a command take.
_KINDS: dict[str, dict[str, set[str]]] = {
    "sweep": {
        "certify": _DISTRIBUTION | {"target"},
        "classify": set(),
        "reports": {"list"},
        "regions": _DISTRIBUTION,
        "calibrate": _CALIBRATION,
    },
    "plot": {
        "regions": _DISTRIBUTION | {"axes", "point"},
        "link": _LINK | {"axes", "point"},
        "property": {"target", "corners"},
    },
    "export": {
        "reports": set(),
        "regions": _DISTRIBUTION,
        "calibrate": _LINK,
        "losses": {"target"},
        "counterexample": _CALIBRATION,
    },
}


def _require_with(needed: str, names: Iterable[str], keywords: Mapping[str, Any]) -> None:
    for name in names:
        if is_given(name, keywords[name]) and keywords[needed] is None:
            raise BadInput(f"`{name}` needs `{needed}`")


def _require_fit(command: str, kind: str, keywords: Mapping[str, Any]) -> None:
    kinds = _KINDS[command]
    if not isinstance(kind, str) or kind not in kinds:
        raise BadInput(f"the first argument of {command} is {kind!r}, and must be one of: {', '.join(kinds)}")
    for name, value in keywords.items():
        if is_given(name, value) and name not in kinds[kind] and any(name in own for own in kinds.values()):
            raise BadInput(f"`{name}` has no meaning for {command} {kind}")


def _answer(answer: type[_Answer], command: str, keywords: Mapping[str, Any], kind: str = "") -> _Answer:
    if command in _KINDS:
        _require_fit(command, kind, keywords)
    return answer(command, *ask(command, kind, keywords))


def certify(
    function: Function | None = None,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    target: Target | None = None,
    dist: Distribution | None = None,
    labels: Table | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    certificate: File | None = None,
    html: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> CertifyAnswer:
    """Everything about one f: the embedding, its reports, its regions and four links.

    With a `surrogate`, the loss that it embeds; with a `target` too, whether any link is calibrated.
    A part that is past its limit or the time limit has `undecided`, and the rest is still proved.
    """
    return _answer(CertifyAnswer, "certify", locals())


def classify(
    function: Function,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    certificate: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> ClassifyAnswer:
    """Is f a polymatroid? Is it modular, or strict? Its loops and its symmetry."""
    return _answer(ClassifyAnswer, "classify", locals())


def reports(
    function: Function | None = None,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    list: bool = False,
    certificate: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> ReportsAnswer:
    """Which reports are essential, and which redundant. `list` fills `essential` for the hinge."""
    return _answer(ReportsAnswer, "reports", locals())


def solve(
    function: Function | None = None,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    target: Target | None = None,
    dist: Distribution | None = None,
    labels: Table | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    point: Point | None = None,
    max_list: int | None = None,
    certificate: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> SolveAnswer:
    """What minimises the surrogate at a distribution, and what the target wants.

    The distribution is `dist`, or that of the `labels`. With a `point`, also the risk of that score.
    """
    return _answer(SolveAnswer, "solve", locals())


def regions(
    function: Function | None = None,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    dist: Distribution | None = None,
    labels: Table | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    list: bool = False,
    certificate: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> RegionsAnswer:
    """The linearity regions of the expected surrogate, at the uniform distribution unless one is given."""
    return _answer(RegionsAnswer, "regions", locals())


def calibrate(
    function: Function | None = None,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    link: Link | None = None,
    target: Target | None = None,
    tight: bool = False,
    bound_only: bool = False,
    epsilon: Number | None = None,
    given: str | Iterable[str] | None = None,
    worst: bool = False,
    save_link: File | None = None,
    certificate: File | None = None,
    plain_certificate: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> CalibrateAnswer:
    """Is a link calibrated? Its sharp regret constant, or a counterexample.

    The `link` "any" asks whether some link is, and "best" finds the one with the least constant.
    Each condition in `given`, such as "dominant:3/5", restricts the distribution.
    `worst` also finds the largest regret at scores that are nearly optimal.
    """
    return _answer(CalibrateAnswer, "calibrate", locals())


def paper(
    *,
    k: int | None = None,
    only: str | None = None,
    function: Function | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    without: Hypothesis | Iterable[Hypothesis] | None = None,
    epsilon: Number | None = None,
    certificate: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> PaperAnswer:
    """Proves the paper's results for all polymatroids at once, from 1 to `k` elements.

    `only` picks one, such as "Lemma 7". A `function` has each result's numbers worked out for it.
    """
    _require_with("function", _READING, locals())
    return _answer(PaperAnswer, "paper", locals())


def verify(
    source: File | Certified | Mapping[str, Any],
    *,
    function: Function | None = None,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    target: Target | None = None,
    link: Link | None = None,
    tight: bool = False,
    epsilon: Number | None = None,
    expect: str | Iterable[str] | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> VerifyAnswer:
    """Checks a certificate: a file, its contents, or that of an answer.

    It is not valid unless it is about the `function`, `surrogate`, `target` and `link`, where those are given,
    and shows each verdict in `expect`, such as "calibrated" or "regret.upper=6".
    """
    keywords = dict(locals())
    _require_with("link", ["tight", "epsilon"], keywords)
    if isinstance(source, Certified):
        keywords["source"] = source._certificate
    elif isinstance(source, Mapping):
        keywords["source"] = json.dumps(source, default=str).encode()
    elif not isinstance(source, (str, os.PathLike)):
        raise BadInput("verify takes a file, a dict, or an answer that has a certificate")
    return _answer(VerifyAnswer, "verify", keywords)


def link(
    link: Link,
    scores: Table | None = None,
    *,
    point: Point | None = None,
    scores_are: Literal["logits", "sigmoids"] | None = None,
    pool: bool = False,
    epsilon: Number | None = None,
    tight: bool = False,
    function: Function | None = None,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    target: Target | None = None,
    columns: Columns | None = None,
    score_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    output: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> Predictions:
    """The reports that a link gives, as 1, 0 (abstain) and -1, in the shape of the `scores` or the `point`.

    The first axis of `scores` runs over examples, unless `pool` makes them all one.
    With a `surrogate`, the array has a report's name for each example.
    The result's `answer` prints as the command line does.
    """
    keywords = {**locals(), "keep_arrays": True}
    _require_with("function", _READING, keywords)
    _require_with("surrogate", ["target"], keywords)
    _require_with("scores", ["scores_are", "pool", "columns", "score_columns", "header", "no_header"], keywords)
    request, reply = ask("link", "", keywords)
    is_whole = columns is None and score_columns is None
    return Predictions.of(LinkAnswer("link", request, reply), request.shapes.get("scores") if is_whole else None)


def score(
    function: Function,
    scores: Table,
    labels: Table,
    *,
    link: Link | Iterable[Link] | None = None,
    epsilon: Number | None = None,
    tight: bool = False,
    ignore: Number | None = None,
    pool: bool = False,
    scores_are: Literal["logits", "sigmoids"] | None = None,
    values: Table | None = None,
    gradients: Table | None = None,
    tolerance: Number | None = None,
    keep_arrays: bool = False,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    score_columns: Columns | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    per_row: File | None = None,
    kinks: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> ScoreAnswer:
    """Judges a trained model exactly: its hinge risk, and the links compared.

    The first axis of `scores` and `labels` runs over examples, unless `pool` makes them all one.
    A coordinate whose label is `ignore` is left out of its example.
    Your own hinge `values` and `gradients` are compared with ours, within the `tolerance`.
    `keep_arrays` keeps ours in the answer, and memory then grows with the input.
    """
    return _answer(ScoreAnswer, "score", locals())


def perceptron(
    points: Table,
    labels: Table,
    *,
    runs: int | None = None,
    max_updates: int | None = None,
    seed: int | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    plot: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> PerceptronAnswer:
    """The case k = 1: the binary, hinge and logistic loss of perceptrons. It is in floating point."""
    return _answer(PerceptronAnswer, "perceptron", locals())


def sweep(
    command: Literal["certify", "classify", "reports", "regions", "calibrate"],
    source: Function | Iterable[Any] | None = None,
    *,
    k: int | Iterable[int] | None = None,
    n: int | Iterable[int] | None = None,
    link: Link | Iterable[Link] | None = None,
    epsilon: Number | Iterable[Number] | None = None,
    surrogate: Surrogate | None = None,
    order: Order | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    seed: int | None = None,
    dist: Distribution | None = None,
    labels: Table | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    target: Target | None = None,
    tight: bool = False,
    bound_only: bool = False,
    given: str | Iterable[str] | None = None,
    worst: bool = False,
    list: bool = False,
    out: File | None = None,
    shard: str | tuple[int, int] | None = None,
    format: Literal["text", "json", "csv", "latex"] | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> SweepAnswer:
    """One command over many functions, surrogates, sizes or links. A bad row has its `error`, and spoils no other.

    The `source` is a file of numbers, an array with a row of values for each function, a list of callables,
    "random:N", one function, or a list of surrogates. `k`, `n`, `link` and `epsilon` may each have several values.
    """
    keywords = dict(locals())
    return _answer(SweepAnswer, "sweep", keywords, keywords.pop("command"))


def plot(
    kind: Literal["regions", "link", "property"],
    subject: Function | Link | None = None,
    *,
    function: Function | None = None,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    target: Target | None = None,
    link: Link | None = None,
    tight: bool = False,
    epsilon: Number | None = None,
    dist: Distribution | None = None,
    labels: Table | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    axes: Columns | None = None,
    point: Point | None = None,
    corners: str | Iterable[str | int | tuple[int, ...]] | None = None,
    bare: bool = False,
    output: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> Picture:
    """Draws the regions, a link or the optimal reports, as SVG.

    The `subject` is the function, but for the kind "link" it is the link. Either may go by its keyword instead.
    """
    keywords = dict(locals())
    role = "link" if kind == "link" else "function"
    if keywords.pop("subject") is not None:
        if keywords[role] is not None:
            raise BadInput(f"the {role} is given twice")
        keywords[role] = subject
    if kind == "link":
        _require_with("function", [*_READING, "tight"], keywords)
    return _answer(Picture, "plot", keywords, keywords.pop("kind"))


def export(
    kind: Literal["reports", "regions", "calibrate", "losses", "counterexample"],
    function: Function | None = None,
    *,
    k: int | None = None,
    order: Order | None = None,
    row: int | None = None,
    mobius: bool = False,
    snap: Number | None = None,
    surrogate: Surrogate | None = None,
    n: int | None = None,
    link: Link | None = None,
    target: Target | None = None,
    tight: bool = False,
    bound_only: bool = False,
    epsilon: Number | None = None,
    given: str | Iterable[str] | None = None,
    worst: bool = False,
    dist: Distribution | None = None,
    labels: Table | None = None,
    columns: Columns | None = None,
    label_columns: Columns | None = None,
    header: bool = False,
    no_header: bool = False,
    format: Literal["ine", "vlp", "smt2", "csv", "latex"] | None = None,
    output: File | None = None,
    threads: int | None = None,
    time_limit: Number | None = None,
) -> Export:
    """Writes the problem for lrslib, Bensolve, an SMT solver, a spreadsheet or a paper."""
    keywords = dict(locals())
    return _answer(Export, "export", keywords, keywords.pop("kind"))
