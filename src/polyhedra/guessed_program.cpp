// Any program becomes the dual of a covering program once it is made homogeneous. A further unknown τ ≤ 1 multiplies
// the bounds, so that 0 is feasible. With a reward for τ that outweighs the objective, τ = 1 is best if it is possible.
#include <algorithm>
#include <cmath>

#include "lovasz/polyhedra/covering.hpp"
#include "lovasz/polyhedra/linear_program.hpp"

namespace lovasz {

LinearSolution solve_by_guessing(const LinearProgram& program) {
  // The columns are the program's rows, then its equalities the other way round, and last τ ≤ 1.
  const std::size_t rows = program.rows.size();
  const std::size_t last = rows + program.equalities;
  const std::size_t tau = program.objective.size();
  Covering covering(last + 1, [&](std::size_t unknown, std::size_t column) -> Integer {
    if (column == last) return unknown == tau ? 1 : 0;
    const Integer entry = unknown == tau ? -program.bounds[column % rows] : program.rows[column % rows][unknown];
    return column < rows ? entry : -entry;
  });
  covering.make_free(0, last);

  // Both solutions over one denominator, the primal first.
  const auto read = [&](Cover cover) {
    std::vector<Rational> values(tau + rows);
    for (const auto& [unknown, price] : cover.prices) {
      if (unknown < tau && cover.cost > 0) values[unknown] = price / cover.prices.at(tau);
    }
    cover.alpha.erase(last);
    for (const auto& [column, weight] : cover.alpha)
      values[tau + column % rows] += column < rows ? weight : Rational(-weight);
    const auto [all, denominator] = scale(values);
    const auto middle = all.begin() + static_cast<std::ptrdiff_t>(tau);
    const auto status = cover.cost > 0 ? LinearSolution::Status::optimal : LinearSolution::Status::infeasible;
    return LinearSolution{status, {all.begin(), middle}, {middle, all.end()}, denominator};
  };

  std::vector<Integer> demand(tau + 1);
  demand[tau] = 1;
  LinearSolution feasible = read(covering.solve(demand));
  if (feasible.status == LinearSolution::Status::infeasible) return feasible;

  Integer value;
  double unit = 1;
  for (std::size_t j = 0; j < tau; ++j) {
    demand[j] = program.objective[j];
    value.add_product(demand[j], feasible.primal[j]);
    unit = std::max(unit, std::abs(demand[j].approximate()));
  }
  const mpz_class shortfall = -value.mpz() / feasible.denominator.mpz();
  demand[tau] = Integer(mpz_class(shortfall + 2));
  covering.guess(demand, unit);
  return read(covering.confirm(demand));
}

}  // namespace lovasz
