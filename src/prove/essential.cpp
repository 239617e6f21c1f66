// One covering program, with a row for each label and a last one that asks for a total weight of 1.
#include "lovasz/prove/essential.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "lovasz/polyhedra/covering.hpp"

namespace lovasz::general {
namespace {

/// Winning is an open condition, so a good guess still wins when rounded, and small weights are easier to read.
std::optional<Weights> rounded_winner(const Matrix& advantages, const std::map<std::size_t, double>& guess) {
  double largest = 0;
  for (const auto& [y, weight] : guess) largest = std::max(largest, weight);
  if (largest == 0 || !std::isfinite(largest)) return std::nullopt;
  for (const double top : {1.0, 2.0, 3.0, 5.0, 10.0, 1e2, 1e3, 1e6, 1e12}) {
    std::vector<std::pair<std::size_t, long>> p;
    for (const auto& [y, weight] : guess) {
      if (const long whole = std::lround(weight / largest * top); whole > 0) p.emplace_back(y, whole);
    }
    bool wins = true;
    for (std::size_t w = 0; wins && w < advantages.reports; ++w) {
      Integer sum = 0;
      for (const auto& [y, weight] : p) sum.add_product(weight, advantages.loss(w, y));
      wins = sum < 0;
    }
    if (wins) return Weights(p.begin(), p.end());
  }
  return std::nullopt;
}

}  // namespace

Essentiality decide_essential(const Matrix& advantages) {
  if (advantages.reports == 0) return {.essential = true, .weights = {{0, 1}}};
  const std::size_t last = advantages.labels;
  Covering covering(
      advantages.reports, [&](std::size_t y, std::size_t w) { return y == last ? 1 : advantages.loss(w, y); },
      [&](std::size_t y) { return y == last ? Doubles(advantages.reports, 1) : roughly(advantages.at_label(y)); },
      [&](std::size_t w) { return roughly(advantages.of_report(w)); });
  std::vector<Integer> demand(last + 1);
  demand[last] = 1;

  std::map<std::size_t, double> guess = covering.guess(demand);
  guess.erase(last);
  if (std::optional<Weights> p = rounded_winner(advantages, guess))
    return {.essential = true, .weights = std::move(*p)};
  Cover cover = covering.confirm(demand);
  cover.prices.erase(last);
  return {.essential = !cover.feasible, .weights = cover.feasible ? cover.alpha : cover.prices};
}

}  // namespace lovasz::general
