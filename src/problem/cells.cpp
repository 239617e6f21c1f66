// The built-in links' cells, row for row as in the table of docs/certificate.md.
#include "lovasz/problem/cells.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace lovasz {
namespace {

/// Writes conditions on a_0, ..., a_{k+1}: the magnitudes, with the two ends moved out by ε.
class Gaps {
 public:
  explicit Gaps(const Link& link) : link_(link) {}

  /// constant + Σ coefficient·a_j ≥ 0.
  Condition at_least_zero(const Rational& constant, std::initializer_list<std::pair<int, int>> terms) const {
    Condition condition{constant, {}, {}, false};
    for (const auto& [coefficient, j] : terms) {
      if (j == 0) {
        condition.constant += coefficient * (1 + link_.epsilon());
      } else if (j > link_.k()) {
        condition.constant -= coefficient * link_.epsilon();
      } else if ((condition.m[j] += coefficient) == 0) {
        condition.m.erase(j);
      }
    }
    return condition;
  }

  Condition wide(int j) const { return at_least_zero(-2 * link_.epsilon(), {{1, j}, {-1, j + 1}}); }
  Condition no_smaller(int j, int i) const { return at_least_zero(0, {{1, j}, {-1, j + 1}, {-1, i}, {1, i + 1}}); }
  /// Gap j's midpoint is at least as near to τ as gap i's.
  Condition no_further(int j, int i) const {
    const int side = i < j ? 1 : -1;
    return at_least_zero(-4 * side * link_.tau(), {{side, i}, {side, i + 1}, {side, j}, {side, j + 1}});
  }

  /// Gap j is wide, and the others strictly between `before` and `after` are not.
  Cell only_wide(int before, int j, int after) const {
    Cell cell{{wide(j)}, j};
    for (int i = before + 1; i < after; ++i) {
      if (i != j) cell.conditions.push_back(wide(i).negated());
    }
    return cell;
  }

  Cell largest(int j) const {
    Cell cell{{}, j};
    for (int i = 0; i <= link_.k(); ++i) {
      if (i != j) cell.conditions.push_back(no_smaller(j, i));
    }
    return cell;
  }

  /// Twice the share of v_j is 2(m_j − m_{j+1}), or m_{k−1} + m_k for j = k. This link has no ε.
  Cell largest_share(int j) const {
    const int k = link_.k();
    const auto twice_share = [k](int i, int sign) {
      return i < k ? std::array{std::pair(2 * sign, i), std::pair(-2 * sign, i + 1)}
                   : std::array{std::pair(sign, k - 1), std::pair(sign, k)};
    };
    Cell cell{{}, j};
    const auto own = twice_share(j, 1);
    for (int i = 0; i <= k; ++i) {
      const auto other = twice_share(i, -1);
      if (i != j) cell.conditions.push_back(at_least_zero(0, {own[0], own[1], other[0], other[1]}));
    }
    return cell;
  }

  std::vector<Cell> nearest(int j) const {
    std::vector<Cell> cells;
    for (int before = -1; before < j; ++before) {
      for (int after = link_.k() + 1; after > j; --after) {
        Cell& cell = cells.emplace_back(only_wide(before, j, after));
        if (before >= 0) cell.conditions.push_back(no_further(j, before));
        if (after <= link_.k()) cell.conditions.push_back(no_further(j, after));
      }
    }
    return cells;
  }

 private:
  const Link& link_;
};

}  // namespace

std::vector<Cell> cells_keeping(const Link& link, int j) {
  const Gaps gaps(link);
  const int k = link.k();
  const auto reaches_tau = [&](int i) { return gaps.at_least_zero(-link.tau(), {{1, i}}); };
  switch (link.kind()) {
    case Link::Kind::least_abstain:
      return {gaps.only_wide(j - 1, j, k + 1)};
    case Link::Kind::most_abstain:
      return {gaps.only_wide(-1, j, j + 1)};
    case Link::Kind::envelope:
      return {gaps.only_wide(j - 1, j, j + 1)};
    case Link::Kind::largest_gap:
      return {gaps.largest(j)};
    case Link::Kind::largest_share:
      return {gaps.largest_share(j)};
    case Link::Kind::gap_near:
      return gaps.nearest(j);
    case Link::Kind::threshold:
      return {{{reaches_tau(j), reaches_tau(j + 1).negated()}, j}};
    case Link::Kind::bep: {
      const Condition within_tau = gaps.at_least_zero(link.tau(), {{-1, k}});
      if (j == 0 || j == k) return {{{j == 0 ? within_tau : within_tau.negated()}, j}};
      return {};
    }
    case Link::Kind::sign:
      if (j == k) return {{{}, k}};
      return {};
    case Link::Kind::argmax:
    case Link::Kind::top:
      if (j == link.tau()) return {{{}, Largest{j}}};
      return {};
    case Link::Kind::sort:
      if (j == k) return {{{}, Largest{k, true}}};
      return {};
    case Link::Kind::rules:
      break;
  }
  return {};
}

std::vector<Cell> cells_or_rules(const Link& link) {
  std::vector<Cell> cells = link.rules();
  for (int j = 0; j <= link.k(); ++j) std::ranges::move(cells_keeping(link, j), std::back_inserter(cells));
  return cells;
}

}  // namespace lovasz
