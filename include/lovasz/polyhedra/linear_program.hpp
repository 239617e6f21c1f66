// Small dense linear programs, solved exactly by CGAL.
#pragma once

#include <vector>

#include "lovasz/base/integer.hpp"

namespace lovasz {

/// Maximise objective·x over x ≥ 0 with rows[i]·x ≤ bounds[i], or = for the first `equalities` rows.
struct LinearProgram {
  std::vector<Integer> objective;
  std::vector<std::vector<Integer>> rows;
  std::vector<Integer> bounds;
  int equalities = 0;
};

struct LinearSolution {
  enum class Status { optimal, unbounded, infeasible };

  Status status = Status::optimal;
  /// Optimal: a best x, times `denominator`. Unbounded: a direction along which the objective grows.
  std::vector<Integer> primal;
  /// A multiplier for each row, not negative for an inequality. Optimal: the dual solution, times `denominator`.
  /// Infeasible: Farkas's combination, with no negative coefficient and a negative bound.
  std::vector<Integer> dual;
  Integer denominator = 1;  ///< Positive.
};

LinearSolution solve(const LinearProgram& program);
/// The same for a program that is known not to be unbounded, by way of a guess in doubles. It is much faster on a large
/// one.
LinearSolution solve_by_guessing(const LinearProgram& program);

}  // namespace lovasz
