"""Exact verification for the Lovász hinge, and for any other piecewise-linear surrogate.

>>> import lovasz
>>> lovasz.calibrate("jaccard", k=3, link="best").regret.upper
Fraction(7, 2)
"""

from . import _native, findings
from ._records import Record, Status
from .answers import (
    Answer,
    CalibrateAnswer,
    Certified,
    CertifyAnswer,
    ClassifyAnswer,
    Document,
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
from .commands import (
    calibrate,
    certify,
    classify,
    export,
    link,
    paper,
    perceptron,
    plot,
    regions,
    reports,
    score,
    solve,
    sweep,
    verify,
)
from .errors import BadInput, InternalError, Undecided
from .symbolic import maximum, minimum, top

__version__ = _native.version

__all__ = [
    "Answer",
    "BadInput",
    "CalibrateAnswer",
    "Certified",
    "CertifyAnswer",
    "ClassifyAnswer",
    "Document",
    "Export",
    "InternalError",
    "LinkAnswer",
    "PaperAnswer",
    "PerceptronAnswer",
    "Picture",
    "Predictions",
    "Record",
    "RegionsAnswer",
    "ReportsAnswer",
    "ScoreAnswer",
    "SolveAnswer",
    "Status",
    "SweepAnswer",
    "Undecided",
    "VerifyAnswer",
    "calibrate",
    "certify",
    "classify",
    "export",
    "findings",
    "link",
    "maximum",
    "minimum",
    "paper",
    "perceptron",
    "plot",
    "regions",
    "reports",
    "score",
    "solve",
    "sweep",
    "top",
    "verify",
]
