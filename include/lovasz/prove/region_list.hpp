// The linearity regions of the expected hinge, one at a time (lemma `cells`).
#pragma once

#include <functional>
#include <vector>

#include "lovasz/model/distribution.hpp"
#include "lovasz/model/set_function.hpp"
#include "lovasz/model/simplex.hpp"

namespace lovasz {

struct Region {
  /// One of the region's cells: a signed order, whose first `outside` coordinates lie outside [-1,1].
  Simplex simplex;
  int outside = 0;
  /// On the region, L(u;p) = offset + gradient·u.
  std::vector<Rational> gradient;
  Rational offset;
  /// Its facets: [b, a_1..a_k] for b + a·u ≥ 0.
  std::vector<std::vector<int>> inequalities;
  /// The reports among its vertices, in order.
  std::vector<Report> vertices;
  bool meets_cube = false;
  /// It holds an optimal score.
  bool optimal = false;
};

/// PastLimit above `limit::regions_listed`.
void require_room_to_list_regions(int k);

/// Visits each region once, in a fixed order, in memory that does not follow the output. f is a polymatroid.
void for_each_region(const SetFunction& f, const Distribution& p, const std::function<void(const Region&)>& visit);

}  // namespace lovasz
