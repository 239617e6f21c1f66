// Rationals: read exactly as written, scaled to integers, simplified and printed.
#pragma once

#include <gmpxx.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lovasz/exact/integer.hpp"

namespace lovasz {

/// Always in lowest terms: make one with `ratio` or `parse_number`, as GMP's own constructors do not reduce.
using Rational = mpq_class;

Rational ratio(const Integer& numerator, const Integer& denominator = 1);

/// Reads `3`, `-0.25`, `.5`, `1e-3`, `5/2` or `010` (ten), with spaces around it. Anything else is BadInput, whose
/// message quotes the text and leaves the place to the caller.
Rational parse_number(std::string_view text);

/// The rational in [low, high] with the least denominator, and of those the nearest to 0.
Rational simplest_between(const Rational& low, const Rational& high);

/// A decimal for people, rounded to so many significant digits: `0.6843`, `1.5e-12`.
std::string decimal(const Rational& x, int digits = 4);

/// Rationals over their least common denominator.
struct Scaled {
  std::vector<Integer> numerators;
  Integer denominator = 1;
};
/// PastLimit if the numerators together would exceed `limit::table_bits`.
Scaled scale(std::span<const Rational> values);

/// The same direction in coprime integers.
std::vector<Integer> primitive(std::vector<Integer> values);

}  // namespace lovasz
