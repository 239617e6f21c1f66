// The points of the pieces on which a surrogate's tops are affine, told apart by their losses. No loss may fall along a
// ray of such a piece, or change along a line. Then no score of the piece has a smaller risk than the best of its
// points (lemma `candidates`).
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "refinement.hpp"
#include "surrogate.hpp"

namespace lovasz::checker::formulas {

class Corners {
 public:
  /// A vector of losses, and the first point that was found to have it.
  struct Corner {
    const Scaled* losses;
    Score point;
  };
  /// Takes a piece, and the number of the corner at each of its points.
  using Visitor = std::function<void(const Cone& piece, const std::vector<std::uint32_t>& corners)>;

  explicit Corners(const Surrogate& surrogate) : surrogate_(surrogate), refiner_(surrogate.tops, surrogate.work) {}

  /// Refines `whole`, and returns the number of pieces.
  std::size_t for_each_piece(const Cone& whole, const Visitor& visit);
  /// On the piece that is being visited.
  const Terms& forms() { return refiner_.forms(); }

  /// All that have been met, by their numbers.
  const std::vector<Corner>& list() const { return list_; }
  std::optional<std::uint32_t> number_of(const Scaled& losses) const;

 private:
  std::uint32_t look_at(const Cone::Ray& ray);

  const Surrogate& surrogate_;
  Refiner refiner_;
  std::vector<Corner> list_;
  std::unordered_map<Scaled, std::uint32_t, IntegersHash> numbers_;
  /// What `look_at` gave for each ray of the refiner's pool that has been met.
  std::vector<std::optional<std::uint32_t>> known_;
};

}  // namespace lovasz::checker::formulas
