// One example's score, in the two orders that judging it needs: by margin for the hinge, and by magnitude for a link.
// A double is a fraction whose denominator is a power of 2, so doubles are sorted as the machine compares them, with no
// loss, and only then become integers over one denominator. From there on all scores go the same way.
#pragma once

#include <variant>
#include <vector>

#include "lovasz/problem/simplex.hpp"

namespace lovasz {

/// The coordinates whose error 1 − u_i·y_i is not negative, from the largest error down. Ties go to the lower.
struct SortedErrors {
  std::vector<int> order;
  /// The margin u_i·y_i of each, in that order, and then 1.
  Scaled margins;
};

class Logits {
 public:
  explicit Logits(const Score& u) : values_(scale(u)) {}
  /// They are finite.
  explicit Logits(std::vector<double> u) : values_(std::move(u)) {}

  /// Null if they are fractions.
  const std::vector<double>* doubles() const { return std::get_if<std::vector<double>>(&values_); }

  // PastLimit if the integers would exceed `limit::table_bits`.
  SortedErrors errors(const Label& y) const;
  PlacedScore placed() const;

 private:
  std::variant<Scaled, std::vector<double>> values_;
};

}  // namespace lovasz
