// Many pieces share each point and ray, so each is looked at only when it is first met.
#include "corners.hpp"

#include <algorithm>

namespace lovasz::checker::formulas {

/// Gives the number of a point's corner. For a ray that is no point it gives 0, once no loss is found to fall along it.
std::uint32_t Corners::look_at(const Cone::Ray& ray) {
  const Scaled& losses = surrogate_.at(ray.x);
  if (!ray.is_point()) {
    require(std::ranges::min(losses.numerators) >= 0, "a loss falls along a ray, so it is not bounded below");
    return 0;
  }
  const auto [entry, is_new] = numbers_.try_emplace(losses, list_.size());
  if (is_new) list_.push_back({&losses, ray.x});
  return entry->second;
}

std::size_t Corners::for_each_piece(const Cone& whole, const Visitor& visit) {
  std::vector<std::uint32_t> corners;
  return refiner_.refine(whole, [&](const Cone& piece) {
    surrogate_.work.spend(4 * piece.rays().size() +
                          piece.lines().size() * (16 + surrogate_.dimension + surrogate_.labels.size()));
    for (const Integers& line : piece.lines()) {
      require(std::ranges::all_of(surrogate_.at(line).numerators, [](const Integer& slope) { return slope == 0; }),
              "a loss changes along a line, so it is not bounded below");
    }
    corners.clear();
    for (const auto& ray : piece.rays()) {
      known_.resize(std::max(known_.size(), ray->number + 1));
      std::optional<std::uint32_t>& known = known_[ray->number];
      if (!known) known = look_at(*ray);
      if (ray->is_point()) corners.push_back(*known);
    }
    visit(piece, corners);
  });
}

std::optional<std::uint32_t> Corners::number_of(const Scaled& losses) const {
  const auto entry = numbers_.find(losses);
  return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace lovasz::checker::formulas
