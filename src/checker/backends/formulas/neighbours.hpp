// For a convex surrogate, a corner that beats the other corners of its own chambers beats every candidate (lemma
// `local-optimum`). The chambers at one corner are few, so this spares the comparison of each candidate with all.
#pragma once

#include <cstdint>
#include <vector>

#include "corners.hpp"
#include "symmetries.hpp"

namespace lovasz::checker::formulas {

class Neighbours {
 public:
  /// Requires that the surrogate is convex.
  Neighbours(const Surrogate& surrogate, const Symmetries& symmetries);

  /// Must be called for every chamber that is left after the symmetries' cuts, with the numbers of its corners.
  void add_chamber(const std::vector<std::uint32_t>& corners);

  /// Whether the lemma shows that these losses have a smaller risk at p than every other candidate. It does not apply
  /// if some label has no weight, or if the corner lies on one of the symmetries' cuts. Safe on threads.
  bool show_alone_optimal(const Scaled& losses, const Scaled& p, const Corners& corners) const;

 private:
  Work& work_;
  std::vector<Integers> cuts_;
  /// The corners of all the chambers, one chamber after another. Each chamber starts with the number of its corners.
  std::vector<std::uint32_t> chambers_;
  /// For each corner, where its chambers start.
  std::vector<std::vector<std::uint32_t>> starts_;
};

}  // namespace lovasz::checker::formulas
