// The claims about one distribution. The checker can find both answers from the chambers alone. If those are many and
// the surrogate is convex, the least risk comes from one linear program instead, and only the chambers that touch the
// optimum are looked at.
#include "convex.hpp"
#include "corners.hpp"
#include "lovasz/backends/formulas/prove.hpp"
#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"

namespace lovasz::piecewise {
namespace {

bool has_few_corners(const Optimum& optimum, const Surrogate& surrogate) {
  Cone around = fundamental_domain(surrogate, {});
  try {
    for (const Cone::Vector& wall : optimum.walls) {
      around.cut(wall, false);
      if (around.generators().size() > limit::optimal_corners) return false;
    }
    corners_in(around, surrogate, {.watcher = at_most(limit::optimal_corner_steps)});
    return true;
  } catch (const PastLimit&) {
    return false;
  }
}

}  // namespace

OptimumClaim prove_optimum(const Surrogate& surrogate, const general::Weights& p, Patience patience) {
  const Symmetry symmetry = reflections_of(surrogate);
  const auto by_chambers = [&](const Refiner::Watcher& watcher) {
    corners_in(fundamental_domain(surrogate, symmetry), surrogate, {.watcher = watcher});
    return OptimumClaim{p, symmetry};
  };
  const auto by_floor = [&] {
    const ConvexLoss loss(surrogate);
    loss.require_bounded_below();
    const Optimum optimum = loss.optimum_at(p).value();
    return OptimumClaim{p, OptimumClaim::ByFloor{optimum.floor, optimum.point, has_few_corners(optimum, surrogate)}};
  };
  const auto within_limits = [](const auto& prove) -> std::optional<OptimumClaim> {
    try {
      return prove();
    } catch (const PastLimit&) {
      return std::nullopt;
    }
  };

  if (!is_convex(surrogate)) return by_chambers({});
  std::optional<OptimumClaim> claim = within_limits([&] { return by_chambers(at_most(patience.steps)); });
  if (!claim) claim = within_limits(by_floor);
  return claim ? *claim : by_chambers({});
}

ChambersClaim prove_chambers(const Surrogate& surrogate, const general::Weights& p, bool list) {
  std::vector<Cone> slices = separate_slices(surrogate);
  if (slices.size() == 1) slices = {fundamental_domain(surrogate, symmetry_of(surrogate))};
  for (const Cone& slice : slices) corners_in(slice, surrogate);
  return {p, list};
}

}  // namespace lovasz::piecewise
