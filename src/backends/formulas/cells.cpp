// On each piece of the link's own tops its conditions are linear. Each rule takes its cell from every part that is
// still unmatched. A part that it takes nothing from stays whole.
#include "cells.hpp"

#include <algorithm>
#include <optional>

#include "chambers.hpp"
#include "lovasz/base/cancellation.hpp"
#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"

namespace lovasz::piecewise {
namespace {

/// The left sides of a link's conditions on one piece, handed out in their order.
class Walls {
 public:
  Walls(const LinkFormulas& link, const Forms& forms) : next_(link.circuit().outputs.begin()), forms_(forms) {}

  LinearSystem take(const Inequalities& conditions) {
    LinearSystem system;
    for (const Inequality& condition : conditions) system.emplace_back(forms_.of(*next_++), condition.strict);
    return system;
  }

 private:
  std::vector<Circuit::Sum>::const_iterator next_;
  const Forms& forms_;
};

std::optional<Cone> part_inside(const Cone& whole, const LinearSystem& system) {
  // Most rules miss most parts, which one condition shows with no cut.
  for (const auto& [form, strict] : system) {
    if (whole.misses(form, strict)) return std::nullopt;
  }
  Cone cone = whole;
  const bool left = std::ranges::all_of(system, [&](const auto& wall) { return cone.cut(wall.first, wall.second); });
  return left ? std::optional(std::move(cone)) : std::nullopt;
}

/// Takes out of the cones what lies inside the system, and gives that. What is left of each is a part for each
/// condition, where that is the first to fail.
std::vector<Cone> take_inside(std::vector<Cone>& cones, const LinearSystem& system) {
  std::vector<Cone> inside;
  std::vector<Cone> outside;
  for (Cone& cone : cones) {
    poll_cancellation();
    if (!part_inside(cone, system)) {
      outside.push_back(std::move(cone));
      continue;
    }
    for (const auto& [form, strict] : system) {
      if (Cone failing = cone; failing.cut(negated(form), !strict)) outside.push_back(std::move(failing));
      cone.cut(form, strict);
    }
    inside.push_back(std::move(cone));
    if (outside.size() > limit::cells) throw PastLimit("the link has more cells than the limit of {}", limit::cells);
  }
  cones = std::move(outside);
  return inside;
}

void require_none_left(const std::vector<Cone>& unmatched) {
  if (!unmatched.empty()) refuse_unmatched(affine(unmatched.front().centre()));
}

}  // namespace

bool LinkCell::is_tied_at(const Cone::Vector& at) const {
  const auto holds = [&](const auto& wall) { return dot(wall.first, at).sign() >= (wall.second ? 1 : 0); };
  return std::ranges::any_of(*options, [&](const auto& option) {
    return option.second != report && std::ranges::all_of(option.first, holds);
  });
}

void for_each_cell(const Cone& whole, const LinkFormulas& link, const std::function<void(const LinkCell&)>& visit) {
  refine(whole, link.circuit(), [&](const Cone& piece, const Forms& forms) {
    Walls walls(link, forms);
    std::vector<Cone> unmatched{piece};
    for (auto rule = link.rules().begin(); rule != link.rules().end() && !unmatched.empty(); ++rule) {
      const std::vector<Cone> matched = take_inside(unmatched, walls.take(rule->conditions));
      const auto options = std::make_shared<std::vector<std::pair<LinearSystem, std::string>>>();
      for (const Option& option : rule->options) options->emplace_back(walls.take(option.conditions), option.report);
      std::vector<Cone> without_option = matched;
      for (const auto& [own, report] : *options) {
        for (const Cone& cone : matched) {
          if (std::optional<Cone> cell = part_inside(cone, own)) visit({std::move(*cell), report, options});
        }
        take_inside(without_option, own);
      }
      require_none_left(without_option);
    }
    require_none_left(unmatched);
  });
}

}  // namespace lovasz::piecewise
