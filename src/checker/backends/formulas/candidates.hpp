// The distinct vectors of losses at the points of the chambers, closed under the symmetries. At every distribution one
// of them has the least risk (lemma `candidates`).
#pragma once

#include <cstddef>
#include <vector>

#include "core/integer.hpp"
#include "corners.hpp"
#include "label_classes.hpp"
#include "surrogate.hpp"
#include "symmetries.hpp"

namespace lovasz::checker::formulas {

class Candidates {
 public:
  struct Candidate {
    Scaled losses;
    Score point;
  };
  struct Orbit {
    Score point;
    Integer size;
  };

  /// `visit`, if there is one, is shown each chamber as it is found.
  Candidates(const Surrogate& surrogate, Symmetries symmetries, const Corners::Visitor& visit = {});
  Candidates(const Candidates&) = delete;

  std::size_t chambers() const { return chambers_; }
  const Corners& corners() const { return corners_; }
  const std::vector<Orbit>& orbits() const { return orbits_; }
  /// All the candidates of one orbit.
  std::vector<Candidate> members(std::size_t orbit) const;
  bool contains(const Scaled& losses) const { return orbit_of_.contains(classes_.rising(losses)); }
  /// Throws Invalid if the score's losses are no candidate.
  std::size_t orbit_of(const Score& u) const;

  Rational least_risk(const Scaled& p) const;
  /// Whether this candidate has a smaller risk than every other.
  bool is_alone_optimal(const Scaled& losses, const Scaled& p) const;
  /// The candidates of least risk.
  std::vector<Candidate> optimal(const Scaled& p) const;

 private:
  void add_orbit(const Score& u);
  void keep(Scaled losses);
  std::vector<const Scaled*> best_kept(const Scaled& p) const;

  const Surrogate& surrogate_;
  Symmetries symmetries_;
  LabelClasses classes_;
  Corners corners_;
  /// The candidates that are stored. With classes of labels, that is one of each orbit: the one whose losses rise
  /// within each class. Without classes it is all of them.
  std::vector<Scaled> kept_;
  std::unordered_map<Scaled, std::size_t, IntegersHash> orbit_of_;
  std::vector<Orbit> orbits_;
  std::size_t bits_ = 0;
  std::size_t chambers_ = 0;
};

/// Puts candidates in the order of their losses.
void sort_by_losses(std::vector<Candidates::Candidate>& some, Work& work);

}  // namespace lovasz::checker::formulas
