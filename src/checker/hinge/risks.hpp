// Expected losses at a distribution p, and their minimum. A risk is an integer in units of f's denominator times p's
// total.
#pragma once

#include <optional>

#include "claims.hpp"
#include "orbits.hpp"
#include "target.hpp"

namespace lovasz::checker {

/// A problem together with a distribution on labels.
class Risks {
 public:
  Risks(const Problem& about, const Json& distribution);

  Rational value(const Integer& risk) const { return ratio(risk, f.denominator() * p.total); }
  /// About how long a risk is, for the budget.
  std::size_t bits() const { return f.bits() + p.total.bits(); }

  Integer abstain(const Signs& v) const;
  Rational hinge(const Scaled& u) const;
  Rational of(const Target& target, const Signs& r) const;

  /// For k < 32.
  LabelWeights packed() const;

  const Function& f;
  Work& work;
  const Weights p;
};

/// A checked `floor`: a report whose risk meets the bound from an average of gradients (lemma `gradient-bound`).
struct Floor {
  Signs report;
  Integer risk;
  Integer at_origin;
  std::vector<Integers> gradients;
  Integers average;  // up to a positive factor
};

Floor check_floor(const Json& floor, const Risks& risks);
/// Every optimal report in the order of lists, unless the floor leaves too many to try.
std::optional<std::vector<Signs>> optima_on(const Floor& floor, const Risks& risks);

/// The reports that are right wherever all labels of p agree, among which is an optimum (lemma `certain-labels`).
class Candidates {
 public:
  explicit Candidates(const Risks& risks);

  static std::vector<int> uncertain(const Weights& p);
  Integer least_risk() const;
  /// Each with its risk, in the order of lists.
  Json written() const;

 private:
  const Risks& risks_;
  std::vector<int> uncertain_;
  std::vector<Report> reports_;  // on the uncertain coordinates
  Integers values_;
};

}  // namespace lovasz::checker
