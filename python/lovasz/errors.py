"""The ways in which a question can go unanswered. A refutation is an answer, and raises nothing."""


class BadInput(ValueError):
    """The input is wrong. The message names the place and the cause."""


class Undecided(RuntimeError):
    """The work is past one of the stated limits, or past the `time_limit`."""


class UndecidedPart(Undecided, AttributeError):
    """A field was read from a part of an answer that is undecided."""


class InternalError(RuntimeError):
    """A fault in lovasz, such as the checker rejecting the prover's work."""
