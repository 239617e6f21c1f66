// Corners are numbered by their losses, so two points with the same losses pool their chambers. That only adds rivals.
#include "neighbours.hpp"

#include <algorithm>
#include <span>

namespace lovasz::checker::formulas {

Neighbours::Neighbours(const Surrogate& surrogate, const Symmetries& symmetries) : work_(surrogate.work) {
  surrogate.require_convex();
  for (const Symmetry& symmetry : symmetries) cuts_.push_back(symmetry.scores.cut());
}

void Neighbours::add_chamber(const std::vector<std::uint32_t>& corners) {
  Work::hold(chambers_.size(), 32);
  for (const std::uint32_t corner : corners) {
    starts_.resize(std::max<std::size_t>(starts_.size(), corner + 1));
    starts_[corner].push_back(chambers_.size());
  }
  chambers_.push_back(corners.size());
  chambers_.insert(chambers_.end(), corners.begin(), corners.end());
}

bool Neighbours::show_alone_optimal(const Scaled& losses, const Scaled& p, const Corners& corners) const {
  const std::optional<std::uint32_t> own = corners.number_of(losses);
  if (!own || std::ranges::min(p.numerators) <= 0) return false;
  const auto is_inside = [&](const Integers& cut) { return inner(cut, corners.list()[*own].point) > 0; };
  if (!std::ranges::all_of(cuts_, is_inside)) return false;

  const Integer own_risk = inner(losses.numerators, p.numerators);
  const auto is_beaten = [&](std::uint32_t rival) {
    const Scaled& theirs = *corners.list()[rival].losses;
    return own_risk * theirs.denominator < inner(theirs.numerators, p.numerators) * losses.denominator;
  };
  std::vector<bool> met(starts_.size());
  met[*own] = true;
  std::size_t steps = starts_.size() / 256;
  bool beats_all = true;
  for (const std::uint32_t start : starts_[*own]) {
    for (const std::uint32_t rival : std::span(chambers_).subspan(start + 1, chambers_[start])) {
      steps += met[rival] ? 1 : 4 + p.numerators.size();
      beats_all = beats_all && (met[rival] || is_beaten(rival));
      met[rival] = true;
    }
  }
  work_.spend(steps, 2 * losses.bits() + p.bits());
  return beats_all;
}

}  // namespace lovasz::checker::formulas
