// Bareiss's elimination. Each entry becomes a minor, and minors do not care whether a matrix is transposed. So what
// stands above the diagonal solves one system by back substitution, and what is left below it solves the other.
#include "basis.hpp"

#include <algorithm>
#include <numeric>

#include "lovasz/base/cancellation.hpp"

namespace lovasz {
namespace {

/// For the triangular system whose right side is in column `size`. The unknowns are times the last pivot.
template <class Entry>
std::vector<Integer> substituted_back(std::size_t size, const Integer& last_pivot, const Entry& entry) {
  std::vector<Integer> x(size);
  for (std::size_t k = size; k-- > 0;) {
    Integer known;
    for (std::size_t j = k + 1; j < size; ++j) known.add_product(entry(k, j), x[j]);
    x[k] = cross_quotient(last_pivot, entry(k, size), known, 1, entry(k, k));
  }
  return x;
}

}  // namespace

std::optional<BothSolutions> solve_both_ways(std::vector<std::vector<Integer>> bordered) {
  const std::size_t size = bordered.size() - 1;
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  Integer last_pivot = 1;
  for (std::size_t k = 0; k < size; ++k) {
    poll_cancellation();
    std::size_t found = k;
    while (found < size && bordered[found][k] == 0) ++found;
    if (found == size) return std::nullopt;
    std::swap(bordered[k], bordered[found]);
    std::swap(order[k], order[found]);
    const std::vector<Integer>& pivot = bordered[k];
    for (std::size_t i = k + 1; i <= size; ++i) {
      std::vector<Integer>& row = bordered[i];
      for (std::size_t j = k + 1; j <= size; ++j)
        row[j] = cross_quotient(row[j], pivot[k], row[k], pivot[j], last_pivot);
    }
    last_pivot = pivot[k];
  }

  BothSolutions both{{}, std::vector<Integer>(size), last_pivot * last_pivot.sign()};
  both.right = substituted_back(size, both.denominator,
                                [&](std::size_t i, std::size_t j) -> const Integer& { return bordered[i][j]; });
  std::vector<Integer> left = substituted_back(
      size, both.denominator, [&](std::size_t i, std::size_t j) -> const Integer& { return bordered[j][i]; });
  for (std::size_t k = 0; k < size; ++k) both.left[order[k]] = std::move(left[k]);
  return both;
}

}  // namespace lovasz
