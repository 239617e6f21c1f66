"""Exact numbers, to and from the text in which the native core has them. They may have millions of digits."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, SupportsFloat, TypeAlias, cast

import numpy as np

from . import _native
from ._arrays import as_array
from .errors import BadInput

Number: TypeAlias = SupportsFloat | str
"""An int, a Fraction, a Decimal, a float, a scalar of NumPy or PyTorch, or text such as "1/3"."""

# The fewest digits at which Python may be set to refuse to parse or print an integer.
_SHORT = 640
# Past this, a Decimal is too costly to write out as a Fraction, and far past what the core reads.
_LARGEST_EXPONENT = 100_000


class LongFraction(Fraction):
    """A Fraction with too many digits to read, which Python might refuse to print. It prints as a decimal.

    Its arithmetic is exact, and gives such a fraction again wherever the result is long.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return _decimal_text(self)

    def __repr__(self) -> str:
        return f"Fraction(about {self})"

    def __format__(self, specification: str, /) -> str:
        return format(Decimal(_decimal_text(self, 40)), specification) if specification else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_fraction, (fraction_text(self),)


def _staying_printable(operation: Callable[..., Any]) -> Callable[..., Any]:
    def operate(*operands: Any) -> Any:
        x = operation(*operands)
        if not isinstance(x, Fraction) or max(x.numerator.bit_length(), x.denominator.bit_length()) < _SHORT:
            return x
        return LongFraction(cast(numbers.Rational, _LowestTerms(x.numerator, x.denominator)))

    return operate


for _name in "add radd sub rsub mul rmul truediv rtruediv mod rmod pow neg pos abs".split():
    setattr(LongFraction, f"__{_name}__", _staying_printable(getattr(Fraction, f"__{_name}__")))


def _decimal_text(x: Fraction, digits: int = 16) -> str:
    """At any size, and in time that grows with the digits as a product does."""
    size = math.floor((x.numerator.bit_length() - x.denominator.bit_length()) * math.log10(2))
    places = digits + 4 - size
    scaled = x.numerator * 10 ** max(places, 0) // (x.denominator * 10 ** max(-places, 0))
    return f"{Decimal(f'{scaled}e{-places}'):.{digits}g}"


@numbers.Rational.register
@dataclass
class _LowestTerms:
    """Fraction copies a Rational as it is. From two integers it would seek their common divisor, in quadratic time."""

    numerator: int
    denominator: int


def parse_integer(text: str) -> int:
    return int(text) if len(text) < _SHORT else int(_native.rebased(text, 10, 16), 16)


def parse_fraction(text: str) -> Fraction:
    """From the core's text, which is in lowest terms."""
    numerator, _, denominator = text.partition("/")
    terms = cast(numbers.Rational, _LowestTerms(parse_integer(numerator), parse_integer(denominator or "1")))
    return Fraction(terms) if len(text) < _SHORT else LongFraction(terms)


def integer_text(n: int) -> str:
    return str(n) if n.bit_length() < _SHORT else _native.rebased(f"{n:x}", 16, 10)


def fraction_text(x: Fraction) -> str:
    return integer_text(x.numerator) + ("" if x.denominator == 1 else "/" + integer_text(x.denominator))


def _meant_by(x: float | np.floating[Any]) -> Fraction:
    """The number that was rounded to this float: 1/10 for 0.1, and 1/3 for 1 / 3. Either way it rounds to x."""
    precision = np.finfo(type(x)).precision
    decimal = Decimal(np.format_float_scientific(x, unique=True, trim="-"))
    if len(decimal.as_tuple().digits) < precision:
        return Fraction(decimal)
    # Fractions this simple lie far apart, so one that rounds to x hardly does so by chance.
    simple = Fraction(*x.as_integer_ratio()).limit_denominator(10 ** (2 * precision // 5))
    is_a_quotient = simple.denominator > 1 and type(x)(simple.numerator) / type(x)(simple.denominator) == x
    return simple if is_a_quotient else Fraction(decimal)


def exact(value: object, place: str) -> Fraction:
    """BadInput, which starts with the place, for anything but a finite real number."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, np.bool_):
        return Fraction(bool(value))
    if isinstance(value, (float, np.floating)) and np.isfinite(value):
        return _meant_by(value if isinstance(value, np.floating) else float(value))
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < _LARGEST_EXPONENT:
        return Fraction(value)
    if getattr(value, "shape", None) == () and not isinstance(value, np.generic):
        return exact(as_array(value, place)[()], place)
    raise BadInput(f"{place}: {value!r:.60} is not a finite real number")


def number_text(value: object, place: str) -> str:
    """Text stays as it is, for the core to read."""
    if type(value) is int:
        return integer_text(value)
    return value if isinstance(value, str) else fraction_text(exact(value, place))
