// The corners of a surrogate's chambers, and which of them lie in one chamber.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chambers.hpp"

namespace lovasz::piecewise {

/// Many short lists of numbers, held one after another.
struct Lists {
  std::vector<std::uint32_t> members;
  /// Where each starts, and then where the last ends.
  std::vector<std::uint32_t> starts{0};

  std::size_t size() const { return starts.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t i) const {
    return std::span(members).subspan(starts[i], starts[i + 1] - starts[i]);
  }
};

struct Corners {
  std::vector<Cone::Vector> points;
  /// The points of each chamber, if that was asked for and is within `limit::chamber_entries`.
  std::optional<Lists> chambers = {};
};

struct CornerOptions {
  bool lists_chambers = false;
  Refiner::Watcher watcher = {};
};

/// The distinct points of the chambers in `scores`. BadInput if a loss is not bounded below there.
Corners corners_in(const Cone& scores, const Surrogate& surrogate, const CornerOptions& options = {});

[[noreturn]] void refuse_falling(const std::string& label, const Score& direction);

/// The corners that share a chamber with a given one.
class Neighbours {
 public:
  /// `names` gives the number, below `count`, by which each point is to be known.
  Neighbours(Lists chambers, const std::vector<std::size_t>& names, std::size_t count);

  /// Without v itself. Threads may call this at once.
  std::vector<std::size_t> of(std::size_t v) const;

 private:
  Lists chambers_;
  Lists chambers_at_;
};

/// If no top and no condition of the domain joins two groups of coordinates, every loss is a sum over the groups, and
/// the chambers are products. This gives a slice of the domain for each group, on which the others are fixed.
std::vector<Cone> separate_slices(const Surrogate& surrogate);

}  // namespace lovasz::piecewise
