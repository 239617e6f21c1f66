// The risks of all reports, or of all labels, one for each orbit. Of two ways to work them out, it takes the cheaper.
#pragma once

#include <string>

#include "orbits.hpp"

namespace lovasz::checker {

/// The orbits must be those of a symmetry of f and p.
struct RiskQuestion {
  const Function& f;
  const LabelWeights& p;
  const ReportOrbits& orbits;
  /// About how long a risk is, for the budget.
  std::size_t bits;
  Work& work;
};

class RiskTables {
 public:
  explicit RiskTables(const RiskQuestion& question);

  /// For one of the two halves.
  const Integer& steps() const { return steps_; }
  std::vector<std::string> lemmas() const;
  /// E f_y(errors), by the orbit's number. For labels it is the binary risk.
  Integers of_errors() const;

  /// The two halves of the abstain risk: a is the above, and b is E f_y(errors ∪ abstentions).
  struct Halves {
    Integers a, b;
    Integer operator[](std::size_t v) const { return a[v] + b[v]; }
  };
  Halves halves() const;

 private:
  Integers half(bool with_abstentions) const;

  RiskQuestion question_;
  Integer steps_;
  bool transforms_ = false;
  std::vector<int> tail_;  // on which labels are merged, if it does not transform
};

/// Lemma `transform`, for a plain f.
Integers risks_by_transform(const RiskQuestion& question, bool with_abstentions);
Integer steps_by_transform(const ReportOrbits& orbits);

/// Lemma `merged-labels`, if there is a tail: some coordinates that no symmetry moves, for an f with permutations.
Integers risks_by_labels(const RiskQuestion& question, const std::vector<int>& tail, bool with_abstentions);
Integer steps_by_labels(const RiskQuestion& question, int tail_length);

}  // namespace lovasz::checker
