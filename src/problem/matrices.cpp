// A target's risks at one distribution, and the reports that can be optimal where one label dominates.
#include "lovasz/problem/matrices.hpp"

#include <algorithm>

#include "lovasz/base/cancellation.hpp"

namespace lovasz::general {

Matrix Matrix::of_columns(std::size_t reports, Scaled entries) {
  const auto held = std::make_shared<const std::vector<Integer>>(std::move(entries.numerators));
  return {reports, held->size() / reports, entries.denominator,
          [=](std::size_t r, std::size_t y) { return (*held)[y * reports + r]; }};
}

std::vector<Integer> Matrix::risks(const Weights& p) const {
  std::vector<Rational> weights;
  for (const auto& entry : p) weights.push_back(entry.second);
  const Scaled scaled = scale(weights);
  auto weight = scaled.numerators.begin();
  std::vector<Integer> sums(reports);
  for (const auto& entry : p) {
    const std::vector<Integer> column = at_label(entry.first);
    for (std::size_t r = 0; r < reports; ++r) sums[r].add_product(*weight, column[r]);
    ++weight;
  }
  return sums;
}

std::size_t Matrix::best(const Weights& p) const {
  const std::vector<Integer> sums = risks(p);
  return std::min_element(sums.begin(), sums.end()) - sums.begin();
}

RoughColumns::Column RoughColumns::at_label(const Matrix& matrix, std::size_t y) {
  constexpr std::size_t most_entries = std::size_t{1} << 23;
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(y); found != known_.end()) return found->second;
  lock.unlock();
  std::vector<double> entries(matrix.reports);
  std::ranges::transform(matrix.at_label(y), entries.begin(), &Integer::approximate);
  Column column = std::make_shared<const std::vector<double>>(std::move(entries));
  lock.lock();
  if (known_.size() * matrix.reports < most_entries) known_.emplace(y, column);
  return column;
}

/// Where d dominates, the first report with the least loss at d often beats all others throughout.
void Problem::assume(Given condition) {
  given = std::move(condition);
  contenders.clear();
  if (given.empty()) return;
  for (const Given::Case& d : given.cases()) {
    const std::size_t leader = target.best({{d.value_or(0), 1}});
    const std::vector<Integer> led = target.of_report(leader);
    for (std::size_t r = 0; r < target.reports; ++r) {
      poll_cancellation();
      const auto gain = [&](std::size_t y) { return led[y] - target.loss(r, y); };
      bool contends = !d || r == leader;
      for (std::size_t y = 0; !contends && y < target.labels; ++y) contends = given.at_corner(d, y, gain) > 0;
      if (contends) contenders[d].push_back(r);
    }
  }
}

}  // namespace lovasz::general
