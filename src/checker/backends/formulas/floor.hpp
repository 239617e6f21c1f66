// The least risk of a convex surrogate at one distribution, with no chambers (lemma `convex-floor`). A top is at least
// any mixture of its arguments in which none has more than its share. Putting a mixture in the place of each top gives
// an affine function that is nowhere above the risk. If the domain's conditions cancel its slope, it is a floor: no
// score has a smaller risk. A score that has just that risk is then optimal.
#pragma once

#include <vector>

#include "surrogate.hpp"

namespace lovasz::checker::formulas {

class Floor {
 public:
  /// Requires that the surrogate is convex, that the slope cancels, and that the score `optimal` meets the floor.
  Floor(const Json& value, const Scaled& p, const Score& optimal, const Surrogate& surrogate);

  const Rational& least_risk() const { return least_risk_; }
  /// A part of the domain that holds every optimal score.
  Cone around_the_optimum() const;

 private:
  /// An affine function: its constant, and then its slope in each coordinate.
  using Affine = Scaled;

  std::vector<Rational> shares_of(const Json* mixture, const Top& top) const;
  Affine below(const Expression& expression) const;
  std::vector<bool> tops_with_weight() const;

  const Surrogate& surrogate_;
  Scaled p_;
  /// For each top, the share of each argument. These lie from 0 to 1, and add up to K.
  std::vector<std::vector<Rational>> shares_;
  /// For each term, an affine function that is nowhere above it.
  std::vector<Affine> terms_;
  std::vector<Rational> on_conditions_;
  Rational least_risk_;
};

}  // namespace lovasz::checker::formulas
