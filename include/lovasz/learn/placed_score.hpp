// A score over one denominator, placed in its simplex once for all links. Sorting, and the links that are compared by
// default, then need no arithmetic on fractions. The reports are those of `Link::apply`, ties included.
#pragma once

#include <vector>

#include "lovasz/model/link.hpp"

namespace lovasz {

/// Sorts `coordinates` so that `values` falls. Equal values keep their order.
void sort_downwards(std::vector<int>& coordinates, const std::vector<Integer>& values);

class PlacedScore {
 public:
  explicit PlacedScore(const Scaled& u);

  const Label& signs() const { return simplex_.signs; }
  Report report(const Link& link);
  /// (a_j + a_{j+1})/2, where a is m stretched to 1 + ε at the top and to −ε at the bottom.
  Rational middle_of_gap(int j, const Rational& epsilon) const;

 private:
  int first_wide_gap(const Rational& epsilon, bool from_top) const;

  Simplex simplex_;
  std::vector<Integer> scaled_;  ///< m_0, ..., m_{k+1}, times the denominator.
  Magnitudes m_;                 ///< Empty until a link needs fractions.
};

}  // namespace lovasz
