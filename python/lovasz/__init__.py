"""Exact verification for the Lovász hinge, and for any other piecewise-linear surrogate.

>>> import lovasz
>>> lovasz.calibrate("jaccard", k=3, link="best").regret.upper
Fraction(7, 2)
"""

from . import _native, findings as findings
from ._records import Record as Record, Status as Status
from .answers import (
    Answer as Answer,
    CalibrateAnswer as CalibrateAnswer,
    Certified as Certified,
    CertifyAnswer as CertifyAnswer,
    ClassifyAnswer as ClassifyAnswer,
    DesignAnswer as DesignAnswer,
    Document as Document,
    Export as Export,
    LinkAnswer as LinkAnswer,
    PaperAnswer as PaperAnswer,
    PerceptronAnswer as PerceptronAnswer,
    Picture as Picture,
    Predictions as Predictions,
    RegionsAnswer as RegionsAnswer,
    ReportsAnswer as ReportsAnswer,
    ScoreAnswer as ScoreAnswer,
    SolveAnswer as SolveAnswer,
    SweepAnswer as SweepAnswer,
    VerifyAnswer as VerifyAnswer,
)
from .checking import CheckAnswer as CheckAnswer, check as check
from .commands import *
from .errors import BadInput as BadInput, InternalError as InternalError, Undecided as Undecided
from .symbolic import maximum as maximum, minimum as minimum, top as top

__version__ = _native.version
