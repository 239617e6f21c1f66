"""The parts of answers whose JSON the core writes without a struct. findings.py has the rest."""

from __future__ import annotations

from fractions import Fraction

from ._records import Record, Status
from .findings import (
    Calibration,
    Classification,
    Design,
    Designed,
    Embedding,
    Everything,
    Optima,
    Paper,
    Regions,
    Reports,
    Subject,
    TargetOptimum,
)


class Region(Record):
    gradient: list[Fraction]
    offset: Fraction
    inequalities: list[list[Fraction]]
    """[b, a1, ..., ak] stands for b + a·u ≥ 0."""
    vertices: list[str]
    meets_cube: bool
    optimal: bool


class LinkRules(Record):
    rules: list[str]
    tops: list[str]


class Claim(Classification, Reports, Optima, Regions, Calibration, Paper, Design):
    """It has the fields of its `kind`."""

    kind: str
    embedding: Embedding | Designed  # type: ignore[assignment]
    link: str | LinkRules  # type: ignore[assignment]
    target: str | TargetOptimum  # type: ignore[assignment]
    left_out: list[str]


class Row(Subject, Classification, Reports, Regions, Calibration, Everything, Design):
    """It has the fields of the sweep's command, or else an `error`."""

    row: int
    status: Status
    settings: dict[str, str] | None
    embedding: Embedding | Designed  # type: ignore[assignment]
    error: str | None


class WorstConstant(Record):
    row: int
    constant: Fraction


class SmallestCounterexample(Record):
    row: int
    labels: int


class LinkSummary(Record):
    link: str
    calibrated: int
    worst_constant: WorstConstant | None
    constant_at_most: Fraction | None
    smallest_counterexample: SmallestCounterexample | None


class Stretch(Record):
    """Of the values of one setting, with the other settings fixed."""

    variable: str
    from_: Fraction
    to: Fraction
    settings: dict[str, str]


class Fit(Stretch):
    formula: str
    rows: int


class Change(Stretch):
    before: str
    after: str


class Summary(Record):
    rows: int
    hold: int
    refuted: int
    bad: int
    undecided: int
    internal_errors: int
    links: list[LinkSummary]
    fits: list[Fit]
    changes: list[Change]


class Cell(Record):
    reports: list[str]
    polygons: list[list[list[Fraction]]]


class DrawnRegion(Record):
    gradient: list[Fraction]
    offset: Fraction
    vertices: list[list[Fraction]]
