// A surrogate given by formulas. It has a loss for each label, which is a piecewise-linear function of the score, and a
// domain, which is the polyhedron that scores must lie in. It need not be convex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/cone.hpp"
#include "core/names.hpp"
#include "core/reading.hpp"
#include "core/work.hpp"
#include "formulas.hpp"

namespace lovasz::checker::formulas {

/// A score in homogeneous coordinates: u_i is entry i over entry 0.
using Score = Integers;

Score homogeneous(const Scaled& u);
inline Scaled as_fractions(const Score& u) { return {{u.begin() + 1, u.end()}, u[0]}; }
inline Json written_score(const Score& u) { return written(as_fractions(u)); }

class Surrogate {
 public:
  Surrogate(const Json& value, Work& budget);

  Work& work;
  const std::size_t dimension;
  const Names labels;
  const Tops tops;
  const Formulas losses;
  const Formulas domain;

  /// The domain, as a cone.
  const Cone& scores() const { return scores_; }
  /// The vector of losses at a score, in lowest terms, or their slopes along a direction of a piece. Safe on threads.
  const Scaled& at(const Score& u) const;
  /// Requires that no top has a negative weight, in a loss or in another top. Every loss is then convex.
  void require_convex() const;

  /// Reads an array of coordinates, or the same in one string with commas. The score must lie in the domain.
  Score as_score(const Json& point) const;
  Score score_named(const std::string& name) const { return as_score(split_at_commas(name)); }

 private:
  Cone scores_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<Score, Scaled, IntegersHash> known_;
};

}  // namespace lovasz::checker::formulas
