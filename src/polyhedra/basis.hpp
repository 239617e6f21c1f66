// The exact solution that belongs to a guessed basis of a linear program. It takes one elimination, where a simplex
// method would take as much for each of its pivots.
#pragma once

#include <optional>
#include <vector>

#include "lovasz/base/integer.hpp"

namespace lovasz {

/// With B·right = b and left·B = c. Both are times `denominator`, which is positive.
struct BothSolutions {
  std::vector<Integer> right, left;
  Integer denominator = 1;
};

/// `bordered` is a square matrix B, with b as one more column, and c as one more row. Nothing if B is singular.
std::optional<BothSolutions> solve_both_ways(std::vector<std::vector<Integer>> bordered);

}  // namespace lovasz
